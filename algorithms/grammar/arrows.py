"""Arrows of several strokes: finds the heads at the ends of a page's open strokes."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from algorithms.geometry import Points, evenly_spaced, unit
from algorithms.grammar.boxes import Box
from algorithms.grammar.chains import End, Joints
from algorithms.grammar.heads import Head, fit_heads
from algorithms.grammar.paths import (
    Path,
    backwards,
    ending_at,
    ends_of,
    final_heading,
    lines_through,
)
from algorithms.grammar.sheet import POINTS, Sheet
from algorithms.grammar.single import page_shape, with_parts
from algorithms.results import PageShape, ShapeReading

MAX_HEAD = 1.5  # the size of a head's stroke, in lengths of the shaft
LEAST_HEAD = 5.0  # pixels
REACH = 0.75  # from the shaft's end to a head's stroke, in sizes of that stroke
MAX_HEAD_STROKES = 3
CANDIDATES = 4  # strokes that are tried in one head
BARB_TURN = 1.9  # radians
UNMISTAKABLE = 0.3  # the misfit of a head that counts although it looks like a letter
MAX_STRAY = 0.3  # of an arrow's size, from its ink to its geometry
STROKE_BONUS = 0.2  # a head that accounts for more ink wins


@dataclass(frozen=True)
class Tip:
    """A head at one end of a shaft."""

    end: End
    strokes: tuple[int, ...]
    head: Head
    origin: complex
    heading: complex
    shaft: Path  # of that stroke, without any barb that it ends in
    shares_shaft: bool = False  # part of the head is in the shaft's stroke

    def placed(self, point: complex) -> complex:
        return self.origin + point * self.heading


@dataclass(frozen=True)
class Heads:
    """The strokes that may be in a head."""

    bundles: Mapping[int, tuple[int, ...]]  # each with the strokes that must then go with it
    doubtful: set[int]  # those that look like writing
    triangles: set[int]  # those that are known to form triangles

    def allow(self, tip: Tip) -> bool:
        if not self.triangles.isdisjoint(tip.strokes):
            one_triangle = tip.strokes == self.bundles[tip.strokes[0]]
            return one_triangle and tip.head.kind == "triangular" and not tip.shares_shaft
        return self.doubtful.isdisjoint(tip.strokes) or _is_unmistakable(tip)


def find_arrows(sheet: Sheet, shafts: Mapping[int, Path], heads: Heads) -> list[list[PageShape]]:
    """Each arrow, and then its triangular heads."""
    return [family for family in _arrows(sheet, shafts, heads) if _covers_ink(sheet, family[0])]


def _covers_ink(sheet: Sheet, arrow: PageShape) -> bool:
    """False where a bend was taken for a barb, so that tidying would lose part of the shaft."""
    drawn = np.concatenate([piece.at(np.linspace(0, 1, POINTS)) for piece in arrow.geometry])
    ink = sheet.points[list(arrow.strokes)].reshape(-1, 1)
    return bool(
        np.abs(ink - drawn).min(axis=1).max() < MAX_STRAY * sheet.box_of(arrow.strokes).size
    )


def _arrows(sheet: Sheet, shafts: Mapping[int, Path], heads: Heads) -> Iterator[list[PageShape]]:
    found = [
        tip
        for end, near in _near_ends(sheet, shafts, heads.bundles)
        for tip in _tips(sheet, end, shafts[end[0]], near)
        if heads.allow(tip)
    ]
    tips = _chosen(sheet, found)
    paths = dict(shafts)
    for tip in tips.values():
        paths[tip.end[0]] = min(paths[tip.end[0]], tip.shaft, key=len)
    free = paths.keys() - {stroke for tip in tips.values() for stroke in tip.strokes}
    joints = Joints(sheet, {stroke: paths[stroke] for stroke in free}, tips.keys())
    for end, tip in tips.items():
        if end[0] in free:
            chain = joints.leading_to(end, free)
            free.difference_update(chain.strokes)
            tail = tips.get(chain.start)
            strokes = (*chain.strokes, *tip.strokes, *(tail.strokes if tail else ()))
            reading = _reading(chain.path, tip, tail)
            yield with_parts(page_shape(strokes, [reading]), _triangles(reading, (tip, tail)))


def _reading(shaft: Path, tip: Tip, tail: Tip | None) -> ShapeReading:
    shaft, head = _fitted(shaft, tip)
    if tail:
        reverse, other = _fitted(backwards(shaft), tail)
        shaft, head = backwards(reverse), head + other
    return ShapeReading("arrow", 1 - tip.head.misfit / 2, shaft + head, tip.head.kind, len(shaft))


def _triangles(arrow: ShapeReading, tips: Iterable[Tip | None]) -> list[PageShape]:
    """The heads that are whole triangles in strokes of their own."""
    triangles, rest = [], arrow.geometry[arrow.shaft_segments :]
    for tip in filter(None, tips):
        lines, rest = rest[: len(tip.head.outline) - 1], rest[len(tip.head.outline) - 1 :]
        if tip.head.kind == "triangular" and not tip.shares_shaft:
            reading = ShapeReading("triangle", arrow.confidence, lines)
            triangles.append(page_shape(tip.strokes, [reading]))
    return triangles


def _fitted(shaft: Path, tip: Tip) -> tuple[Path, Path]:
    """The shaft up to the head's neck, and the head set true to it."""
    neck = tip.placed(tip.head.neck)
    if (
        abs(neck - ends_of(shaft[-1])[1]) < 0.8 * abs(neck - ends_of(shaft[-1])[0])
        or tip.head.neck.real > 0
    ):
        shaft = ending_at(shaft, neck)
    neck, heading = ends_of(shaft[-1])[1], final_heading(shaft)
    return shaft, lines_through([neck + (p - tip.head.neck) * heading for p in tip.head.outline])


def _is_unmistakable(tip: Tip) -> bool:
    in_turn = len(tip.strokes) == 1 and abs(tip.strokes[0] - tip.end[0]) == 1
    return in_turn and tip.head.misfit < UNMISTAKABLE


def _chosen(sheet: Sheet, found: list[Tip]) -> dict[End, Tip]:
    """The best heads that share no stroke, and none of whose shafts is in a head."""
    tips: dict[End, Tip] = {}
    in_heads, in_shafts = set[int](), set[int]()
    for tip in sorted(found, key=lambda tip: _cost(sheet, tip)):
        shaft = tip.end[0]
        clashes = any(s in in_heads or s in in_shafts for s in tip.strokes) or shaft in in_heads
        if tip.end not in tips and not clashes:
            tips[tip.end] = tip
            in_heads.update(tip.strokes)
            in_shafts.add(shaft)
    return tips


def _cost(sheet: Sheet, tip: Tip) -> float:
    bulk = sheet.sizes[list(tip.strokes)].max() / sheet.lengths[tip.end[0]]
    return float(tip.head.misfit - STROKE_BONUS * len(tip.strokes) + 0.2 * bulk)


def _near_ends(
    sheet: Sheet, shafts: Mapping[int, Path], heads: Mapping[int, tuple[int, ...]]
) -> Iterator[tuple[End, list[tuple[int, ...]]]]:
    """Each end of a shaft, with the nearest bundles of strokes that could be in its head."""
    index = sheet.index_of([stroke for stroke in heads if sheet.sizes[stroke] >= LEAST_HEAD])
    for shaft in shafts:
        for side in (0, 1):
            ink, limit = _ink_towards(sheet, (shaft, side)), MAX_HEAD * sheet.lengths.item(shaft)
            places = ink[[-1, _apex(ink)]]
            spot = Box.around(places.real, places.imag)
            near = [s for s in index.meeting(spot.grown(limit / 4), shaft, 12) if s != shaft]
            sizes = sheet.sizes[near]
            gaps = np.abs(sheet.points[near][..., None] - places).min(axis=(1, 2)) / sizes
            ranked = [
                near[i] for i in gaps.argsort(kind="stable") if gaps[i] < REACH and sizes[i] < limit
            ]
            if ranked:
                yield (shaft, side), list(dict.fromkeys(heads[s] for s in ranked))[:CANDIDATES]


def _tips(sheet: Sheet, end: End, path: Path, bundles: list[tuple[int, ...]]) -> Iterator[Tip]:
    stroke, ink = end[0], _ink_towards(sheet, end)
    for count in range(1, MAX_HEAD_STROKES + 1):
        for chosen in combinations(bundles, count):
            strokes = [s for bundle in chosen for s in bundle]
            size = float(sheet.sizes[strokes].max())
            if stroke in strokes or sheet.sizes[strokes].min() < 0.2 * size:
                continue
            if count > 1 and size > 0.8 * sheet.lengths[stroke]:
                continue  # three lines that meet are a junction
            if size > 0.45 * sheet.sizes[stroke] and sheet.lengths[stroke] > max(
                1.3 * sheet.sizes[stroke], 1.8 * size
            ):
                continue  # a long wavy stroke beside one of its own size is no shaft
            origin, heading = _arrival(ink, size)
            for head in fit_heads((sheet.points[strokes] - origin) / heading):
                yield Tip(end, tuple(strokes), head, origin, heading, path)
    yield from _half_drawn(sheet, end, path, bundles[0])


def _half_drawn(sheet: Sheet, end: End, path: Path, other: tuple[int, ...]) -> Iterator[Tip]:
    """A shaft that turns back into one barb, with the other barb in a stroke of its own."""
    ink = _ink_towards(sheet, end)
    if (apex := _apex(ink)) == POINTS - 1 or end[0] in other:
        return
    origin, heading = _arrival(ink[: apex + 1], abs(ink[-1] - ink[apex]))
    barbs = np.vstack([sheet.points[list(other)], evenly_spaced(ink[apex:], POINTS)])
    for head in fit_heads((barbs - origin) / heading)[:1]:
        towards = path if end[1] else backwards(path)
        # The recogniser may have dropped the barb already, as a hook.
        if len(towards) > 1 and abs(ends_of(towards[-1])[0] - origin) < abs(ink[-1] - origin):
            path = path[:-1] if end[1] else path[1:]
        yield Tip(end, other, head, origin, heading, path, shares_shaft=True)


def _ink_towards(sheet: Sheet, end: End) -> Points:
    return np.asarray(sheet.points[end[0], :: 1 if end[1] else -1])


def _apex(ink: Points) -> int:
    """Where the last part of the ink turns sharply back, or else its end."""
    first = 2 * POINTS // 3
    turns = np.abs(
        np.angle((ink[first + 2 :] - ink[first:-2]) * (ink[first:-2] - ink[first - 2 : -4]).conj())
    )
    return first + int(turns.argmax()) if turns.max() > BARB_TURN else POINTS - 1


def _arrival(ink: Points, head_size: float) -> tuple[complex, complex]:
    """Where a shaft ends, and its heading over a stretch that is long enough to ignore a hook."""
    behind = np.flatnonzero(np.abs(ink - ink[-1]) > 0.9 * head_size)
    return ink.item(-1), unit(ink.item(-1) - ink.item(behind[-1] if len(behind) else 0))
