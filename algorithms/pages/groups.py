"""Makes a shape of each group of strokes that the network proposes, where its ink bears that out."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np

from algorithms.figures.check import Ink
from algorithms.figures.joining import joined
from algorithms.figures.outlines import FAMILY
from algorithms.figures.paths import is_closed, is_open
from algorithms.geometry import Points, path_distances, squared_gaps
from algorithms.pages import readings
from algorithms.pages.model import Beliefs, PageModel
from algorithms.pages.network import HEAD, OTHER, OUTLINE, SHAFT, UNNAMED, WRITING
from algorithms.pages.shared_sides import shared_side
from algorithms.pages.sheet import Sheet
from algorithms.results import PageShape, ShapeReading, StrokeResult

Group = tuple[int, ...]

MOST_ALTERNATIVES = 3
LEAST_SIZE = 20.0  # pixels; a tick or a speck gains nothing by being tidied
LIKELY = 0.2  # a probability: of being writing, for ink to be left alone, or of being an arrow
MOST_RETRIED = 8  # strokes in a group that is tried again without each of them
ORDINARY_ARROW = 0.8  # an odder one is tried with other strokes as its head
ODDEST_ARROW = 2.4
OVERRULING = 0.45  # and must be this much better so, for the network to be overruled
LEAST_DASHES = 3
WIDEST_GAP = 3.0  # dashes
LEAST_LAP = 1.5  # diagonals; a stroke that is shorter encloses nothing


@dataclass(frozen=True)
class GroupReader:
    sheet: Sheet
    beliefs: Beliefs
    model: PageModel
    result_of: Callable[[int], StrokeResult]

    def is_writing(self, group: Group) -> bool:
        strokes = list(group)
        doubt = np.average(self.beliefs.roles[strokes, WRITING], weights=self.sheet.sizes[strokes])
        return bool(doubt > LIKELY)

    def shapes(self, group: Group) -> list[PageShape]:
        """The group as one shape, or all of it but a stray stroke, or else stroke by stroke."""
        trials = [group]
        if 2 < len(group) <= MOST_RETRIED:
            strays = sorted(group, key=self.sheet.sizes.item)
            trials += [tuple(s for s in group if s != stray) for stray in strays]
        shape = next(filter(None, map(self.together, trials)), None) if len(group) > 1 else None
        rest = [
            s
            for s in group
            if not (shape and s in shape.strokes) and self._may_stand_alone(s, group)
        ]
        return list(filter(None, [shape, *map(self.alone, rest)]))

    def together(self, group: Group) -> PageShape | None:
        roles = self.beliefs.roles[list(group)].mean(axis=0)
        ways = {self.arrow: roles[SHAFT] + roles[HEAD], self.outline: roles[OUTLINE] + roles[OTHER]}
        likely = sorted(
            (way for way in ways if ways[way] > 0.1), key=ways.__getitem__, reverse=True
        )
        return next(filter(None, (way(group) for way in likely)), None)

    def alone(self, stroke: int) -> PageShape | None:
        """A closed stroke's name owes nothing to its neighbours, unless it shares a side with one."""
        ink, result = Ink([self.sheet.paths[stroke]]), self.result_of(stroke)
        own = [result, *result.alternatives]
        named: list[ShapeReading] = []
        if self.sheet.lengths[stroke] > LEAST_LAP * ink.size:
            names = self.model.names(ink.paths)
            if (agreed := FAMILY.get(result.shape or result.primitive)) is not None:
                names[agreed] *= 1 + 2 * result.confidence
            total = sum(names.values())
            named = list(readings.outline_readings(ink, {k: v / total for k, v in names.items()}))
            if names[UNNAMED] > total / 2:  # a heart is no circle, though a dented polygon is one
                own = [one for one in own if one.primitive not in ("circle", "ellipse")]
        if not named and (shape := self._open_alone(stroke, result)):
            named = [as_reading(shape)]
        else:
            shape = None
        found = _page_shape((stroke,), chain(named, readings.stroke_readings(ink, own)))
        return found and replace(found, spans=shape.spans if shape else ())

    def outline(self, group: Group) -> PageShape | None:
        """A closed figure, or a line in dashes."""
        paths = self._paths(group)
        course = self._course_of_dashes(group)
        ink = Ink(paths, [] if course is None else [course])
        names = self.model.names(paths if course is None else [course])
        shape = _page_shape(group, readings.outline_readings(ink, names))
        if shape is None:
            found = readings.path_readings(ink, joined(paths) if course is None else course)
            shape = _page_shape(group, (r for r in found if course is not None or _is_polygon(r)))
        return (shape and replace(shape, dashed=course is not None)) or self._adjoining_box(group)

    def _open_alone(self, stroke: int, result: StrokeResult) -> PageShape | None:
        roles = self.beliefs.roles[stroke]
        may_be_arrow = result.shape == "arrow" or roles[SHAFT] > LIKELY
        if may_be_arrow and not is_closed([segment.geometry for segment in result.segments]):
            return self.arrow((stroke,))
        return self._adjoining_box((stroke,)) if roles[OUTLINE] > LIKELY else None

    def arrow(self, group: Group) -> PageShape | None:
        roles = self.beliefs.roles
        by_role = sorted(group, key=lambda s: -roles[s, SHAFT])
        likeliest = max(1, sum(roles[s, SHAFT] > 0.5 for s in group))
        shafts = [by_role[:count] for count in (likeliest, likeliest - 1, likeliest + 1)]
        shafts.append([max(group, key=self._chord)])  # a stubby shaft is the straightest stroke
        best, least = None, ODDEST_ARROW
        for rank, shaft in enumerate(dict.fromkeys(tuple(sorted(one)) for one in shafts if one)):
            if least < ORDINARY_ARROW:
                break
            heads = self._paths([stroke for stroke in group if stroke not in shaft])
            dashes = self._course_of_dashes(shaft)
            path = joined(self._paths(shaft)) if dashes is None else dashes
            ink = Ink(self._paths(group), [] if dashes is None else [dashes])
            found = readings.arrow_reading(ink, path, heads)
            if found and (oddness := found[1] + OVERRULING * bool(rank)) < least:
                sure = float(roles[list(group)][:, [SHAFT, HEAD]].sum(axis=1).mean())
                if len(group) == 1 and (result := self.result_of(group[0])).shape == "arrow":
                    sure = max(sure, result.confidence)
                shape = _page_shape(group, [replace(found[0], confidence=round(min(sure, 1), 4))])
                best, least = shape and replace(shape, dashed=dashes is not None), oddness
        return best

    def _adjoining_box(self, group: Group) -> PageShape | None:
        near = set(self.beliefs.neighbours[list(group)].ravel().tolist()) - set(group)
        drawn = {
            s: self.sheet.paths[s] for s in sorted(near) if self.beliefs.roles[s, WRITING] < LIKELY
        }
        if not (spans := shared_side(joined(self._paths(group)), drawn)):
            return None
        paths = [*self._paths(group), *(drawn[s][first : last + 1] for s, first, last in spans)]
        found = readings.outline_readings(Ink(paths), self.model.names(paths))
        shape = _page_shape(group, (one for one in found if FAMILY[one.shape] == "rectangle"))
        return shape and replace(shape, spans=spans)

    def _course_of_dashes(self, group: Group) -> Points | None:
        if len(group) < LEAST_DASHES or self.beliefs.is_dash[list(group)].mean() < 0:
            return None
        course = joined(self._paths(group))
        dash = float(np.median(self.sheet.lengths[list(group)]))
        ink = Ink(self._paths(group))
        bare = np.sqrt(squared_gaps(course, ink.points).min(axis=1).max())
        is_broken = path_distances(course)[-1] > 1.1 * self.sheet.lengths[list(group)].sum()
        is_even = bare < min(WIDEST_GAP * max(dash, 5) / 2, 12 + ink.size / 10)
        return course if is_broken and is_even else None

    def _may_stand_alone(self, stroke: int, group: Group) -> bool:
        """Half an arrowhead, or one dash of many, would look wrong tidied by itself."""
        is_part = self.beliefs.roles[stroke, HEAD] > 0.5 or self.beliefs.is_dash[stroke] > 0
        is_small = self.sheet.sizes[stroke] < LEAST_SIZE * (3 if is_part else 1)
        return not is_small and not (len(group) > 1 and self.is_writing((stroke,)))

    def _chord(self, stroke: int) -> float:
        """Its length from end to end, less twice what it adds by bending."""
        ends = self.sheet.points[stroke, [0, -1]]
        return float(3 * abs(ends[1] - ends[0]) - 2 * self.sheet.lengths[stroke])

    def _paths(self, strokes: Sequence[int]) -> list[Points]:
        return [self.sheet.paths[stroke] for stroke in strokes]


def as_reading(shape: PageShape) -> ShapeReading:
    return ShapeReading(
        shape.shape, shape.confidence, shape.geometry, shape.head, shape.shaft_segments
    )


def _is_polygon(reading: ShapeReading) -> bool:
    return not is_open(reading.geometry) and all(piece.type == "line" for piece in reading.geometry)


def _page_shape(strokes: Group, found: Iterable[ShapeReading]) -> PageShape | None:
    """The first reading, with the best of each other name as its alternatives."""
    by_name: dict[str, ShapeReading] = {}
    for reading in found:
        by_name.setdefault(reading.shape, reading)
        if len(by_name) > MOST_ALTERNATIVES:
            break
    if not by_name:
        return None
    best, *others = by_name.values()
    others = [replace(one, confidence=min(one.confidence, best.confidence)) for one in others]
    others.sort(key=lambda one: -one.confidence)
    return PageShape(
        best.shape,
        strokes,
        best.confidence,
        best.geometry,
        tuple(others),
        best.head,
        best.shaft_segments,
    )
