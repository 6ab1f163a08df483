"""Open strokes that join end to end: a long shaft, or a figure that is not convex."""

from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass

from algorithms.grammar.boxes import Box, BoxIndex
from algorithms.grammar.paths import Path, backwards, ends_of, spliced
from algorithms.grammar.sheet import Sheet
from algorithms.grammar.single import page_shape
from algorithms.readings import plain_figure
from algorithms.results import PageShape, Segment, ShapeReading

JOINT_GAP, LEAST_GAP = 0.14, 3.0  # of the smaller stroke, and pixels more
MAX_STROKES = 16
CONSIDERED = 8

End = tuple[int, int]  # a stroke, and 0 for its start or 1 for its end


@dataclass(frozen=True)
class Chain:
    strokes: tuple[int, ...]
    path: Path
    start: End
    closed: bool


class Joints:
    """Pairs of ends that meet each other and no third, among the open strokes in `paths`.

    A `capped` end has an arrow's head on it, and joins nothing.
    """

    def __init__(
        self, sheet: Sheet, paths: Mapping[int, Path], capped: Container[End] = ()
    ) -> None:
        self._paths, self._sheet = paths, sheet
        places = {
            2 * s + side: sheet.ends.item(s, side)
            for s in paths
            for side in (0, 1)
            if (s, side) not in capped
        }
        index = BoxIndex((key, _spot(place)) for key, place in places.items())
        met = {key: self._met(key, places, index) for key in places}
        self._partners: dict[End, End] = {
            divmod(key, 2): divmod(others[0], 2)
            for key, others in met.items()
            if len(others) == 1 and met[others[0]] == [key]
        }

    def leading_to(self, end: End, free: set[int]) -> Chain:
        """The chain of free strokes that finishes at this end."""
        stroke, side = end
        strokes, path = [stroke], self._towards(end)
        while (partner := self._partners.get((stroke, 1 - side))) and len(strokes) < MAX_STROKES:
            if partner[0] in strokes or partner[0] not in free:
                break
            stroke, side = partner
            strokes.append(stroke)
            path = spliced(self._towards(partner), path)
        return Chain(tuple(strokes), path, (stroke, 1 - side), closed=partner == end)

    def _towards(self, end: End) -> Path:
        return self._paths[end[0]] if end[1] else backwards(self._paths[end[0]])

    def _met(self, key: int, places: Mapping[int, complex], index: BoxIndex) -> list[int]:
        def reach(end: int) -> float:
            return JOINT_GAP * self._sheet.sizes.item(end // 2) + LEAST_GAP

        return [
            other
            for other in index.meeting(_spot(places[key]).grown(reach(key)), key, CONSIDERED)
            if other // 2 != key // 2
            and abs(places[other] - places[key]) < min(reach(key), reach(other))
        ]


def chained_figures(joints: Joints, free: set[int]) -> Iterator[PageShape]:
    """Stars, block arrows and dented polygons of several strokes."""
    seen: set[int] = set()
    for stroke in sorted(free):
        if stroke in seen:
            continue
        chain = joints.leading_to((stroke, 1), free)
        seen.update(chain.strokes)
        if chain.closed and (reading := _figure(chain.path)):
            yield page_shape(chain.strokes, [reading])


def _figure(path: Path) -> ShapeReading | None:
    figure = plain_figure([Segment(piece.type, 0, 0, piece) for piece in path])
    if figure is None:
        return None
    ring = tuple(segment.geometry for segment in figure.segments)
    if abs(ends_of(ring[0])[0] - ends_of(ring[-1])[1]) > 1e-6:
        return None
    confidence = figure.certainty * (1 - figure.misfit)
    if figure.shape == "arrow":
        return ShapeReading("arrow", confidence, ring, "outlined", 1)
    return ShapeReading(figure.shape, confidence, ring)


def _spot(place: complex) -> Box:
    return Box(place.real, place.imag, place.real, place.imag)
