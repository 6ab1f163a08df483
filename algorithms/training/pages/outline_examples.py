"""An endless supply of outlines to name."""

import cmath
import math
from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from algorithms.geometry import (
    Points,
    box_center,
    box_size,
    evenly_spaced,
    mean_of_three,
    spread_along,
)
from algorithms.pages.network import OUTLINE_NAMES, UNNAMED
from algorithms.training.pages.examples import warped
from algorithms.training.pages.hand import Hand
from algorithms.training.pages.outlines import RINGS, drawn_figure
from algorithms.training.pages.stock import Outline, Stock

MAY_BE_THIN = ("rectangle", "triangle", "ellipse", "rounded-rectangle")
ANY_WAY_UP = ("triangle", "ellipse", "pentagon", "hexagon", UNNAMED)
TILT = math.radians(30)  # a square that is turned much further is a diamond


def any_outline(stock: Stock, rng: Generator) -> Outline:
    hand = Hand(stock, rng)
    paths, names = _real(hand) if stock.outlines and hand.chance(0.55) else _drawn(hand)
    if names != (UNNAMED,) and hand.chance(0.04):
        return _unfinished(hand, paths), (UNNAMED,)
    if hand.chance(0.03):
        return _with_another(hand, paths), (UNNAMED,)
    turn: complex = hand.pick((1, 1, 1, 1, -1, 1j, -1j))
    if names[0] in ANY_WAY_UP and hand.chance(0.4):
        turn = hand.heading()
    elif names[0] == "rectangle" and hand.chance(0.15):
        turn = cmath.rect(1, hand.within(-TILT, TILT))
    ink = warped(hand, np.concatenate(paths), hand.pick((0.4, 0.7, 1))) * turn
    ink = (-ink.conj() if hand.chance(0.5) else ink) * hand.between(0.6, 1.5)
    paths = np.split(ink, np.cumsum([len(path) for path in paths])[:-1])
    return (_hasty(hand, paths) if hand.chance(0.25) else paths), names


def _real(hand: Hand) -> Outline:
    outlines = hand.stock.outlines
    odds = np.sqrt([len(examples) for examples in outlines.values()]).cumsum()
    names = list(outlines)[int(np.searchsorted(odds, hand.rng.random() * odds[-1]))]
    paths = hand.pick(outlines[names])
    size = abs(box_size(np.concatenate(paths)))
    slip = size * hand.pick((0, 0.005, 0.012))
    if names[0] != UNNAMED and hand.chance(0.3):  # lumpier than its writer made it
        ink = np.concatenate(paths)
        lumps = [(ink.item(hand.count(0, len(ink) - 1)), hand.shake(size / 35)) for _ in "ab"]
        for place, push in lumps:
            paths = [p + push * np.exp(-((np.abs(p - place) * 4 / (size + 1)) ** 2)) for p in paths]
    return [path + hand.shake(slip) for path in paths], tuple(
        n for n in names if n in OUTLINE_NAMES
    )


def _drawn(hand: Hand) -> Outline:
    name = hand.pick((*RINGS, "cylinder", "ellipse", UNNAMED, UNNAMED))
    thin = 7 if name in MAY_BE_THIN else 2.2
    aspect = hand.pick((hand.between(0.7, 1.5), hand.between(1, 3), hand.between(1 / thin, thin)))
    if name not in OUTLINE_NAMES[1:]:  # drawn small or badly, it would pass for a named figure
        hand.sloppiness = min(hand.sloppiness, 0.5)
    size = hand.between(25 if name in OUTLINE_NAMES[1:] else 70, 400)
    is_dashed = name != "cylinder" and size > 60 and hand.chance(0.04)
    paths = drawn_figure(hand, name, size * complex(aspect**0.5, aspect**-0.5), is_dashed)
    if name == "ellipse" and hand.chance(0.15):  # the pen went round again
        lap = evenly_spaced(np.concatenate(paths[:1]), 60)[: hand.count(10, 60)]
        paths.append(lap * hand.within(0.85, 1.1) + hand.shake(size / 40))
    if name in MAY_BE_THIN and abs(math.log(aspect)) > 0.4 and hand.chance(0.25):
        turn = hand.heading()
        paths = [path * turn for path in paths]
    return paths, (name if name in OUTLINE_NAMES else UNNAMED,)


def _hasty(hand: Hand, paths: Sequence[Points]) -> list[Points]:
    """A small figure as a slow digitiser samples it, or a large one with its corners rounded."""
    if (size := abs(box_size(np.concatenate(paths)))) < 90:
        return spread_along(paths, hand.count(int(8 + size / 8), 24))
    return [mean_of_three(run) for run in spread_along(paths, hand.count(45, 90))]


def _with_another(hand: Hand, paths: list[Points]) -> list[Points]:
    """Two figures side by side are not one."""
    extent = box_size(np.concatenate(paths))
    other = drawn_figure(hand, hand.pick(MAY_BE_THIN), extent + (8 + 8j))
    step = hand.pick((extent.real, 1j * extent.imag)) * hand.within(1, 1.5)
    return [*paths, *(path + box_center(np.concatenate(paths)) + step for path in other)]


def _unfinished(hand: Hand, paths: Sequence[Points]) -> list[Points]:
    """Without its ink on one side."""
    even = [evenly_spaced(path, 60) for path in paths]
    middle, extent, way = (
        box_center(np.concatenate(even)),
        box_size(np.concatenate(even)),
        hand.heading(),
    )
    runs = []
    for path in even:
        offsets = (path - middle).real / (extent.real + 1) + 1j * (path - middle).imag / (
            extent.imag + 1
        )
        kept = np.flatnonzero(np.abs(np.angle(offsets / way)) > 0.85)
        runs += np.split(path[kept], np.flatnonzero(np.diff(kept) > 1) + 1)
    return [run for run in runs if len(run) > 1] or [paths[0][:2]]
