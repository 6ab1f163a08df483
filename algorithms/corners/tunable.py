"""A method's constant, with what a page needs to offer it as a slider."""

from dataclasses import field
from typing import TypeVar

Number = TypeVar("Number", int, float)


def tunable(default: Number, low: Number, high: Number, description: str, origin: str) -> Number:
    """A dataclass field whose `metadata` holds its range, its meaning and where it comes from."""
    metadata = {"low": low, "high": high, "description": description, "origin": origin}
    return field(default=default, metadata=metadata)
