"""Chains the stages that read a page."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property

from algorithms.figures.check import Ink
from algorithms.figures.paths import lines_through, vertices
from algorithms.figures.traced import Traced
from algorithms.geometry import squared_gaps
from algorithms.grammar import Library
from algorithms.grammar.matching import find_compounds
from algorithms.grammar.parts import CLOSED
from algorithms.grammar.taught import find_taught
from algorithms.ink import Stroke
from algorithms.pages.graph import Graph
from algorithms.pages.grouping import groups_of
from algorithms.pages.groups import Group, GroupReader
from algorithms.pages.model import PageModel, shipped
from algorithms.pages.network import HEAD, WRITING
from algorithms.pages.sheet import Sheet
from algorithms.pages.texts import text_blocks
from algorithms.results import PageShape, StrokeResult, TextBlock

Family = list[PageShape]  # a shape, and then its closed parts


@dataclass(frozen=True)
class PageReading:
    shapes: tuple[PageShape, ...] = ()
    texts: tuple[TextBlock, ...] = ()


def read_page(
    strokes: Sequence[Stroke],
    result_of: Callable[[int], StrokeResult],
    library: Library | None = None,
    model: PageModel | None = None,
) -> PageReading:
    """`result_of` reads the stroke with an index. It is asked only about those that need it."""
    return PageReader(strokes, result_of, library, model).reading() if strokes else PageReading()


class PageReader:
    def __init__(
        self,
        strokes: Sequence[Stroke],
        result_of: Callable[[int], StrokeResult],
        library: Library | None = None,
        model: PageModel | None = None,
    ) -> None:
        self._strokes, self._library = strokes, library or Library.shipped()
        self.sheet, model = Sheet([stroke.points for stroke in strokes]), model or shipped()
        self._beliefs = model.beliefs(self.sheet)
        self.groups = GroupReader(self.sheet, self._beliefs, model, cache(result_of))
        self.writing: list[Group] = []
        self._drawing: list[Group] = []
        for group in groups_of(self._beliefs):
            (self.writing if self.groups.is_writing(group) else self._drawing).append(group)

    @cached_property
    def shapes(self) -> list[PageShape]:
        """Everything that tidying would replace, in drawing order."""
        plain = [shape for group in self._drawing for shape in self.groups.shapes(group)]
        families = self._with_taught(self._with_compounds(plain))
        return [
            shape for family in sorted(families, key=lambda f: f[0].strokes) for shape in family
        ]

    def reading(self) -> PageReading:
        graph, taken = Graph(self.shapes), _strokes_of(self.shapes)
        writing = [
            left for group in self.writing if (left := tuple(s for s in group if s not in taken))
        ]
        return PageReading(
            tuple(graph.linked()), text_blocks(self.sheet, self._beliefs, writing, graph)
        )

    def touching(self, strokes: Sequence[int]) -> list[Group]:
        """These strokes in clusters, each of strokes whose ink meets, or nearly."""
        clusters = {stroke: {stroke} for stroke in strokes}
        points, sizes = self.sheet.points, self.sheet.sizes
        for stroke in strokes:
            for other in clusters.keys() & self._beliefs.neighbours[stroke].tolist():
                reach = 3 + 0.1 * max(sizes[stroke], sizes[other])
                if (
                    other not in clusters[stroke]
                    and squared_gaps(points[stroke], points[other]).min() < reach**2
                ):
                    both = clusters[stroke] | clusters[other]
                    clusters |= dict.fromkeys(both, both)
        return sorted({tuple(sorted(cluster)) for cluster in clusters.values()})

    def _with_compounds(self, shapes: list[PageShape]) -> list[Family]:
        whole = [shape for shape in shapes if not (shape.dashed or shape.spans)]
        compounds = find_compounds(self.sheet.paths, whole, self._library.definitions)
        taken = _strokes_of(compound.shape for compound in compounds)
        return [
            *(
                [shape, *self._closed_head(shape)]
                for shape in shapes
                if shape.strokes[0] not in taken
            ),
            *(
                [
                    one.shape,
                    *(
                        replace(m, part_of=one.shape.shape)
                        for m in one.members
                        if m.shape in CLOSED
                    ),
                ]
                for one in compounds
            ),
        ]

    def _closed_head(self, arrow: PageShape) -> list[PageShape]:
        """A triangular head that has strokes of its own is a triangle too."""
        if arrow.head not in ("triangular", "filled"):
            return []
        strokes = tuple(s for s in arrow.strokes if self._beliefs.roles[s, HEAD] > 0.5)
        sides = lines_through(vertices(arrow.geometry[arrow.shaft_segments :][:3]))
        if not strokes or Ink([self.sheet.paths[s] for s in strokes]).misfit(Traced(sides)) > 1:
            return []
        return [PageShape("triangle", strokes, arrow.confidence, sides, part_of="arrow")]

    def _with_taught(self, families: list[Family]) -> list[Family]:
        """A taught symbol replaces the shapes within it, but never takes a piece out of one."""
        if not self._library.matchers:
            return families
        writing = self._beliefs.roles[:, WRITING]
        owners = {stroke: family[0] for family in families for stroke in family[0].strokes}
        whole = [
            symbol
            for symbol in find_taught(
                self._strokes, self.groups.result_of, writing, self._library.matchers
            )
            if _strokes_of(owners[s] for s in symbol.strokes if s in owners) <= set(symbol.strokes)
        ]
        taken = _strokes_of(whole)
        return [
            *(f for f in families if f[0].strokes[0] not in taken),
            *([symbol] for symbol in whole),
        ]


def _strokes_of(shapes: Iterable[PageShape]) -> set[int]:
    return {stroke for shape in shapes for stroke in shape.strokes}
