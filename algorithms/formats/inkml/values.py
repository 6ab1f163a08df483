"""The text of a <trace>, as a row of numbers for each point."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from algorithms.errors import InputError
from algorithms.formats import limits
from algorithms.formats.faults import quoted
from algorithms.ink import MAX_POINTS

# Values need no space between them where they cannot be confused: 3-5 and '2'4 are each two.
VALUE = re.compile(
    r"""\s*+(?:([!'"]?)\s*+"""
    r"((?:[-+]\s*+)?(?:#[0-9A-Fa-f]{1,16}|(?:\d++\.?\d*+|\.\d++)(?:[eE][-+]?\d++)?)|[TF*?])|(.+))",
    re.DOTALL,
)
NOT_PLAIN = re.compile(r"[^-+0-9.eE,\s]")
WORDS = {"T": 1.0, "F": 0.0}


@dataclass(slots=True)
class _Decoder:
    """One channel's state. A prefix holds until the next: ! explicit, ' and " differences."""

    value: float = 0.0
    velocity: float = 0.0
    acceleration: float = 0.0
    order: str = "!"

    def step(self, prefix: str, text: str) -> float:
        self.order = prefix or self.order
        if text == "?":
            return math.nan
        if self.order == "!":
            value = self.value if text == "*" else _number(text)
            self.velocity, self.value = value - self.value, value
            return value
        if self.order == '"':
            self.acceleration = self.acceleration if text == "*" else _number(text)
            self.velocity += self.acceleration
        elif text != "*":
            self.velocity = _number(text)
        self.value += self.velocity
        return self.value


def decode(text: str, regular: int, defaults: Sequence[float]) -> NDArray[np.float64]:
    """`defaults` are those of the intermittent channels, which follow. Unknown values are NaN."""
    limits.check(len(text), limits.MAX_TRACE, "characters in one trace")
    text = text.rstrip(", \t\r\n")
    limits.check(text.count(",") + 1, MAX_POINTS, "points in one stroke")
    points = text.split(",")
    if not defaults and not NOT_PLAIN.search(text):
        try:
            return np.array([point.split(None, limits.MAX_COLUMNS) for point in points], np.float64)
        except ValueError:
            pass  # Values are packed together, or some are missing.
    return np.array(_decode_in_full(points, regular, defaults))


def _decode_in_full(
    points: list[str], regular: int, defaults: Sequence[float]
) -> list[list[float]]:
    # Data sets often declare more or fewer channels than they record: the first point decides.
    required = regular if defaults else len(_tokens(points[0]))
    decoders = [_Decoder() for _ in range(required)] + [_Decoder(value) for value in defaults]
    limits.check(len(points) * len(decoders), limits.MAX_SAMPLE_POINTS, "values in one trace")
    rows = []
    for number, point in enumerate(points, start=1):
        tokens = _tokens(point)
        if not required <= len(tokens) <= len(decoders):
            cause = f"point {number} of the trace has {len(tokens)} values, not {required}"
            raise InputError("invalid_xml", cause)
        row = [decoder.step(*token) for decoder, token in zip(decoders, tokens, strict=False)]
        rows.append(row + [decoder.value for decoder in decoders[len(row) :]])
        if number == 1:
            for decoder in decoders:
                decoder.velocity = 0.0  # The pen did not come from the origin.
    return rows


def _tokens(point: str) -> list[tuple[str, str]]:
    tokens = []
    for prefix, value, rest in (match.groups() for match in VALUE.finditer(point.strip())):
        if rest:
            raise InputError("invalid_xml", f"the trace has {quoted(rest)} where a value belongs")
        tokens.append((prefix, value))
        limits.check(len(tokens), limits.MAX_COLUMNS, "values in one point; commas part points")
    return tokens


def _number(text: str) -> float:
    if text in WORDS:
        return WORDS[text]
    text = "".join(text.split())
    return float(int(text.replace("#", ""), 16)) if "#" in text else float(text)
