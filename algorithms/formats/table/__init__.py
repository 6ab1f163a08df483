"""CSV, with a row for each point."""

from algorithms.formats.table.header import has_header
from algorithms.formats.table.reader import read
from algorithms.formats.table.writer import write

__all__ = ["has_header", "read", "write"]
