"""Chains the stages that read a page. Each stage takes its strokes from those still free."""

from collections.abc import Iterable, Sequence

import numpy as np

from algorithms.grammar import networks
from algorithms.grammar.arrows import Heads, find_arrows
from algorithms.grammar.chains import Joints, chained_figures
from algorithms.grammar.closed import closed_shape, follows_ink
from algorithms.grammar.library import Library
from algorithms.grammar.matching import find_compounds
from algorithms.grammar.outlines import Outline
from algorithms.grammar.parts import CLOSED
from algorithms.grammar.paths import OPEN_PIECES, Path
from algorithms.grammar.sheet import Sheet
from algorithms.grammar.single import is_legible, is_lone_shape, own_shape, with_parts
from algorithms.grammar.survey import DOUBT_IN_FIGURE, Survey, begins_a_word, survey
from algorithms.grammar.taught import find_taught
from algorithms.ink import Stroke
from algorithms.results import PageShape, StrokeResult

Family = list[PageShape]  # a shape, and then its closed parts


def read_page(
    strokes: Sequence[Stroke], results: Sequence[StrokeResult], library: Library | None = None
) -> tuple[PageShape, ...]:
    """Everything on a page that tidying would replace, in drawing order."""
    if not strokes:
        return ()
    if len(strokes) == 1 and library is None:  # no shipped definition is one stroke's
        return (own_shape(0, results[0]),) if is_lone_shape(strokes[0], results[0]) else ()
    library = library or Library.shipped()
    sheet = Sheet([stroke.x + 1j * stroke.y for stroke in strokes])
    if len(strokes) == 1:
        plain = [[shape] for shape in read_page(strokes, results)]
        found = Survey(np.array([float(not plain)]), [], set())
    else:
        found = survey(sheet, networks.shipped())
        plain = _plain_shapes(sheet, found, results)
    shapes = _with_compounds(sheet, plain, library)
    if library.matchers:
        taught = list(find_taught(strokes, results, sheet, found.writing, library.matchers))
        shapes = _with_taught(shapes, taught)
    return tuple(shape for family in sorted(shapes, key=_first_stroke) for shape in family)


def _plain_shapes(sheet: Sheet, found: Survey, results: Sequence[StrokeResult]) -> list[Family]:
    free = set(np.flatnonzero(found.writing < DOUBT_IN_FIGURE).tolist())
    paths = {s: path for s in sorted(free) if (path := _open_path(results[s]))}
    closed = _closed_shapes(sheet, found.outlines, paths, results)
    free -= _strokes_of(closed)
    shafts = {stroke: path for stroke, path in paths.items() if stroke in free}
    doubtful = {s + 1 for s in shafts if s + 1 < len(sheet)} - free - _strokes_of(closed)
    heads = {stroke: (stroke,) for stroke in free | doubtful} | _closed_heads(sheet, closed)
    triangles = _strokes_of(shape for shape in closed if shape.shape == "triangle")
    arrows = find_arrows(sheet, shafts, Heads(heads, doubtful, triangles))
    in_arrows = _strokes_of(arrow for arrow, *_ in arrows)
    alone = sorted(found.drawing & free - in_arrows)
    return [
        *([shape] for shape in closed if shape.strokes[0] not in in_arrows),
        *arrows,
        *([own_shape(s, results[s])] for s in alone if _stands_alone(sheet, found, s, results[s])),
    ]


def _stands_alone(sheet: Sheet, found: Survey, stroke: int, result: StrokeResult) -> bool:
    is_initial = result.shape is None and begins_a_word(sheet, found.writing, stroke)
    return is_legible(result) and not is_initial


def _closed_shapes(
    sheet: Sheet, outlines: list[Outline], paths: dict[int, Path], results: Sequence[StrokeResult]
) -> list[PageShape]:
    """A star or a block arrow holds convex outlines, so it comes first. Other chains come last."""
    outlined = {stroke for outline in outlines for stroke in outline.strokes}
    figures = [
        figure
        for figure in chained_figures(Joints(sheet, paths), set(paths))
        if figure.shape in ("star", "arrow") or outlined.isdisjoint(figure.strokes)
    ]
    taken = _strokes_of(figures)
    convex = (closed_shape(sheet, o, results) for o in outlines if taken.isdisjoint(o.strokes))
    return figures + [shape for shape in convex if follows_ink(sheet, shape)]


def _open_path(result: StrokeResult) -> Path:
    """The stroke's pieces, if it could be a side or a shaft."""
    path = tuple(segment.geometry for segment in result.segments)
    is_open = result.shape not in CLOSED and all(isinstance(piece, OPEN_PIECES) for piece in path)
    return path if is_open and result.shape != "arrow" else ()


def _closed_heads(sheet: Sheet, closed: Sequence[PageShape]) -> dict[int, tuple[int, ...]]:
    """The strokes of each closed shape that could be a head: pointed, and with nothing in it."""
    heads: dict[int, tuple[int, ...]] = {}
    for shape in closed:
        if shape.shape in ("triangle", "quadrilateral", "hexagon", "polygon"):
            box = sheet.box_of(shape.strokes)
            near = sheet.index.meeting(box, shape.strokes[0], 16)
            if not any(s not in shape.strokes and box.holds(sheet.boxes[s]) for s in near):
                heads |= dict.fromkeys(shape.strokes, shape.strokes)
    return heads


def _with_compounds(sheet: Sheet, families: list[Family], library: Library) -> list[Family]:
    compounds = find_compounds(sheet, [family[0] for family in families], library.definitions)
    taken = _strokes_of(compound.shape for compound in compounds)
    return [
        *(family for family in families if family[0].strokes[0] not in taken),
        *(with_parts(compound.shape, compound.members) for compound in compounds),
    ]


def _with_taught(families: list[Family], taught: Sequence[PageShape]) -> list[Family]:
    """A taught symbol replaces the shapes within it, but never takes a piece out of one."""
    owners = {stroke: family[0] for family in families for stroke in family[0].strokes}
    whole = [
        symbol
        for symbol in taught
        if _strokes_of(owners[s] for s in symbol.strokes if s in owners) <= set(symbol.strokes)
    ]
    taken = _strokes_of(whole)
    return [*(f for f in families if f[0].strokes[0] not in taken), *([symbol] for symbol in whole)]


def _strokes_of(shapes: Iterable[PageShape]) -> set[int]:
    return {stroke for shape in shapes for stroke in shape.strokes}


def _first_stroke(family: Family) -> int:
    return family[0].strokes[0]
