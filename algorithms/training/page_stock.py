"""Labelled ink taken apart into the things that pages are made of."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from algorithms.errors import InputError
from algorithms.geometry import Points, box_center, box_size, evenly_spaced, path_distances
from algorithms.grammar.outlines import FORMS
from algorithms.ink import Sample

DRAWING, WRITING, UNKNOWN = 0, 1, -1
FORM_OF = {"square": "rectangle", "circle": "ellipse"} | {form: form for form in FORMS}
SPLIT_FORMS = ("rectangle", "diamond", "triangle")
MAX_POINTS = 96
LETTER_SIZE = 85.0  # pixels; a file of handwriting holds a few giants


@dataclass(frozen=True)
class Item:
    """Strokes that belong together, such as a word or a shape, or a whole page of them."""

    paths: tuple[Points, ...]
    roles: tuple[int, ...]
    outlines: tuple[tuple[str, tuple[int, ...]], ...] = ()  # each one's form and strokes

    @classmethod
    def of(cls, paths: Sequence[Points], role: int, form: str | None = None) -> "Item":
        outlines = ((form, tuple(range(len(paths)))),) if form else ()
        return cls(tuple(paths), (role,) * len(paths), outlines)

    @property
    def extent(self) -> complex:
        return box_size(np.concatenate(self.paths))

    def moved(self, scale: complex = 1, to: complex = 0) -> "Item":
        """Scaled and turned about its middle, which then goes to `to`."""
        center = box_center(np.concatenate(self.paths))
        return replace(self, paths=tuple((path - center) * scale + to for path in self.paths))

    def sized(self, size: complex, to: complex = 0) -> "Item":
        return self.moved(size / (abs(self.extent) + 1e-6), to)

    def picked(self, strokes: Sequence[int]) -> "Item":
        """These strokes in this order. What is left of a broken outline has no known role."""
        place = {stroke: i for i, stroke in enumerate(strokes)}
        whole = [(form, own) for form, own in self.outlines if all(s in place for s in own)]
        broken = {s for outline in self.outlines if outline not in whole for s in outline[1]}
        return Item(
            tuple(self.paths[s] for s in strokes),
            tuple(UNKNOWN if s in broken else self.roles[s] for s in strokes),
            tuple((form, tuple(sorted(place[s] for s in own))) for form, own in whole),
        )


def joined(items: Iterable[Item]) -> Item:
    paths: list[Points] = []
    roles: list[int] = []
    outlines: list[tuple[str, tuple[int, ...]]] = []
    for item in items:
        outlines += [(form, tuple(s + len(paths) for s in own)) for form, own in item.outlines]
        paths += item.paths
        roles += item.roles
    return Item(tuple(paths), tuple(roles), tuple(outlines))


@dataclass
class Stock:
    pages: list[Item] = field(default_factory=list)
    words: list[Item] = field(default_factory=list)
    letters: list[Item] = field(default_factory=list)
    shapes: dict[str, list[Item]] = field(default_factory=lambda: defaultdict(list))  # by form
    split_shapes: dict[str, list[Item]] = field(default_factory=lambda: defaultdict(list))
    doodles: list[Item] = field(default_factory=list)  # drawings that are no convex outline
    lines: list[Points] = field(default_factory=list)  # each runs from 0 to 1

    def add_handwriting(self, sample: Sample) -> None:
        letter = Item.of(_paths(sample), WRITING)
        if abs(letter.extent) < LETTER_SIZE:
            self.letters.append(letter)

    def add_drawing(self, sample: Sample) -> None:
        paths = _paths(sample)
        primitive = sample.labels[0].primitive if len(paths) == 1 and sample.labels else None
        if "shapes" in sample.extra:
            self._add_page(sample, paths)
        elif form := FORM_OF.get(sample.shape or primitive or ""):
            self._add_shape(Item.of(paths, DRAWING, form))
        elif primitive == "line":
            self._add_line(paths[0])
        elif primitive:
            self.doodles.append(Item.of(paths, DRAWING))

    def check(self) -> None:
        needs = {"diagram with words in its nodes": self.words, "letter": self.letters}
        needs |= {"ellipse": self.shapes["ellipse"], "open stroke": self.doodles}
        needs |= {f"{form} of several strokes": self.split_shapes[form] for form in SPLIT_FORMS}
        missing = [name for name, items in needs.items() if not items] + ["line"] * (not self.lines)
        if missing:
            raise InputError("too_few_examples", f"the ink has no labelled {', no '.join(missing)}")

    def _add_shape(self, shape: Item) -> None:
        self.shapes[shape.outlines[0][0]].append(shape)
        if len(shape.paths) > 1:
            self.split_shapes[shape.outlines[0][0]].append(shape)

    def _add_line(self, path: Points) -> None:
        chord = path[-1] - path[0]
        if abs(chord) > max(30, 0.93 * path_distances(path)[-1]):
            self.lines.append(evenly_spaced((path - path[0]) / chord, 16))

    def _add_page(self, sample: Sample, paths: list[Points]) -> None:
        drawn = [
            (shape["shape"], tuple(sorted(shape["strokes"]))) for shape in sample.extra["shapes"]
        ]
        writing = sample.extra["writing"]
        sizes = np.array([abs(box_size(path)) for path in paths])
        # Unlabelled strokes are connectors or words, and no letter is this much above the rest.
        large = sizes > 3.5 * np.median(sizes[writing]) if writing else sizes < 0
        roles = np.where(large, DRAWING, UNKNOWN)
        roles[[stroke for _, own in drawn for stroke in own]] = DRAWING
        roles[writing] = WRITING
        outlines = tuple((FORM_OF[name], own) for name, own in drawn if name in FORM_OF)
        labelled = {stroke for _, own in drawn for stroke in own}
        for stroke in np.flatnonzero(large).tolist():
            ends_apart = abs(paths[stroke][-1] - paths[stroke][0]) > 0.8 * sizes[stroke]
            if stroke not in labelled and roles[stroke] == DRAWING and not ends_apart:
                roles[stroke] = UNKNOWN  # it may be a shape that nobody labelled
        page = Item(tuple(paths), tuple(roles.tolist()), outlines)
        self.pages.append(page)
        for _, own in outlines:
            shape = page.picked(own)
            self._add_shape(shape)
            if word := [stroke for stroke in sorted(writing) if _holds(shape, paths[stroke])]:
                self.words.append(page.picked(word))


def _paths(sample: Sample) -> list[Points]:
    paths = [stroke.x + 1j * stroke.y for stroke in sample.strokes]
    return [evenly_spaced(path, MAX_POINTS) if len(path) > MAX_POINTS else path for path in paths]


def _holds(shape: Item, path: Points) -> bool:
    offset = box_center(path) - box_center(np.concatenate(shape.paths))
    return 2 * abs(offset.real) < shape.extent.real and 2 * abs(offset.imag) < shape.extent.imag
