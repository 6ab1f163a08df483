"""W3C InkML (https://www.w3.org/TR/InkML/)."""

from algorithms.formats.inkml.reader import read
from algorithms.formats.inkml.writer import write

__all__ = ["read", "write"]
