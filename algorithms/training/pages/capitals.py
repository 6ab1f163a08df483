"""Block capitals, whose every stroke is a good line, a good arc or a good circle."""

import math

import numpy as np

from algorithms.geometry import Points

# Each stroke runs through the keys of a telephone's pad. O is a circle, and C and D are bows.
LETTERS = (
    "729 46",
    "17 13 45 79",
    "17 13 45",
    "17 39 46",
    "28",
    "28 13 79",
    "17 349",
    "179",
    "71539",
    "7193",
    "17 19 39",
    "13 28",
    "183",
    "17593",
    "19 37",
    "15 358",
    "1379",
    "O",
    "O",
    "O",
    "O 59",
    "C",
    "17 D",
)
_KEYS = {str(key + 1): complex(key % 3 * 0.35, key // 3 * 0.5) for key in range(9)}


def capital(letter: str, start: float, way: int) -> list[Points]:
    """One unit high. `start` and `way` say how the pen goes round an O."""
    turned = np.linspace(0, math.tau, 30)
    bows = {
        "O": 0.45 + 0.5j + 0.47 * np.exp(1j * (start + 1.02 * way * turned)),
        "C": 0.45 + 0.5j + 0.47 * np.exp(-1j * (0.8 + 0.75 * turned)),
        "D": 0.5j + 0.65 * np.sin(turned / 2) - 0.5j * np.cos(turned / 2),
    }
    return [
        bows[run] if run in bows else np.array([_KEYS[key] for key in run])
        for run in letter.split()
    ]
