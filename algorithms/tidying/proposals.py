"""What to put in the place of some of a board's ink, among shapes that are already there."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from algorithms.errors import InputError
from algorithms.figures.paths import Path
from algorithms.grammar import Library
from algorithms.grammar.parts import CLOSED
from algorithms.ink import Stroke
from algorithms.pages import PageReader
from algorithms.pages.groups import Group
from algorithms.results import PageShape, StrokeResult
from algorithms.tidying.page import rejoined, tidy

# Why the ink is being read: it has been drawn, the pen is held at its end, or it was picked out.
Occasion = Literal["drawn", "held", "selected"]

# A pen also rests while its owner thinks of the next word, so holding it overrules the reader only
# from this size in pixels, which letters seldom reach.
LEAST_HELD = 72.0
LIKE_WRITING = ("complex", "curve", "helix", "polyline")  # what joined-up words are read as
MOST_IN_A_SMALL_SHAPE = 6  # strokes
SURE = 0.9


@dataclass(frozen=True)
class Proposal:
    shapes: tuple[PageShape, ...] = ()
    dissolved: tuple[int, ...] = ()  # neighbours that these replace, or that turn out to be writing
    # Neighbours that now reach one of these, with their new geometry.
    rejoined: dict[int, Path] = field(default_factory=dict)


def propose(
    strokes: Sequence[Stroke],
    result_of: Callable[[int], StrokeResult],
    focus: frozenset[int],
    neighbours: Sequence[PageShape] = (),
    occasion: Occasion = "drawn",
    library: Library | None = None,
) -> Proposal:
    """The strokes in `focus` are to be tidied, and the rest are context.

    A neighbour goes only if a new shape takes in all its ink, or if all of it is in focus and has
    proved to be writing.
    """
    if not all(
        0 <= stroke < len(strokes) for stroke in focus.union(*(n.strokes for n in neighbours))
    ):
        raise InputError("invalid_request", "focus and neighbours must hold indices of strokes")
    if not focus:
        return Proposal()
    reader = PageReader(strokes, result_of, library)
    owners = {stroke: index for index, one in enumerate(neighbours) for stroke in one.strokes}
    new = _new_shapes(
        reader, focus, [neighbours[owners[s]] if s in owners else None for s in range(len(strokes))]
    )
    if not new and occasion != "drawn" and focus.isdisjoint(owners):
        new = _held(reader, focus) if occasion == "held" else _selected(reader, focus)
    writing = focus.intersection(stroke for group in reader.writing for stroke in group)
    dissolved = {owners[s] for shape in new for s in shape.strokes if s in owners}
    dissolved |= {
        owners[s]
        for s in writing
        if s in owners and writing.issuperset(neighbours[owners[s]].strokes)
    }
    places = [index for index in range(len(neighbours)) if index not in dissolved]
    staying = [neighbours[index] for index in places]
    shapes = tidy(new, staying, strokes) if new else ()
    paths = rejoined(staying, shapes, strokes) if shapes and occasion != "held" else {}
    # These indices would refer to the shapes that were read, most of which are not sent back.
    shapes = tuple(replace(shape, source=None, target=None) for shape in shapes)
    return Proposal(
        shapes, tuple(sorted(dissolved)), {places[i]: path for i, path in paths.items()}
    )


def _new_shapes(
    reader: PageReader, focus: frozenset[int], owners: Sequence[PageShape | None]
) -> list[PageShape]:
    """A shape may take in a neighbour whole, but never a part of one."""
    found = []
    for shape in reader.shapes:
        if shape.part_of or focus.isdisjoint(shape.strokes):
            continue
        taken = [owner.strokes for stroke in shape.strokes if (owner := owners[stroke])]
        if not all(set(strokes) <= set(shape.strokes) for strokes in taken):
            free = tuple(s for s in shape.strokes if s in focus and not owners[s])
            found += reader.groups.shapes(free)
        elif shape.strokes not in taken:
            found.append(shape)
    return found


def _held(reader: PageReader, focus: frozenset[int]) -> list[PageShape]:
    large = (stroke for stroke in focus if reader.sheet.sizes[stroke] >= LEAST_HELD)
    return [
        shape
        for shape in map(reader.groups.alone, large)
        if shape and shape.shape not in LIKE_WRITING
    ]


def _selected(reader: PageReader, focus: frozenset[int]) -> list[PageShape]:
    """One stroke becomes whatever it is. Among more, the o of a word stays a letter."""
    if len(focus) == 1:
        return list(filter(None, map(reader.groups.alone, focus)))
    figures = [_small_figure(reader, cluster) for cluster in reader.touching(sorted(focus))]
    if all(figures):
        return list(filter(None, figures))
    return [
        one
        for one in figures
        if one and one.shape in ("square", "rectangle") and one.confidence > SURE
    ]


def _small_figure(reader: PageReader, cluster: Group) -> PageShape | None:
    if len(cluster) > MOST_IN_A_SMALL_SHAPE:
        return None
    groups = reader.groups
    shape = (
        groups.alone(cluster[0])
        if len(cluster) == 1
        else groups.outline(cluster) or groups.arrow(cluster)
    )
    return shape if shape and (shape.shape in CLOSED or shape.shape == "arrow") else None
