"""Labelled ink as scenes, and taken apart into the things that new scenes are made of."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np
from msgspec import UNSET

from algorithms.errors import InputError
from algorithms.figures.outlines import FAMILY
from algorithms.geometry import Points, box_size, evenly_spaced, path_distances
from algorithms.ink import Sample
from algorithms.page_labels import LabelledPage, LabelledShape, LabelledText, labelled_pages
from algorithms.pages.network import HEAD, OTHER, OUTLINE, SHAFT, UNNAMED, WRITING
from algorithms.training.pages.scene import (
    ANY_ROLE,
    DRAWN,
    NOTHING,
    UNKNOWN,
    UNNAMED_DRAWING,
    Mark,
    Scene,
    apart,
    extent_of,
    new_group,
    together,
)

MAX_POINTS = 120
# A drawing without labels may well hold a box of four strokes, but most of its strokes stand alone.
PROBABLY_APART = 0.1
LARGEST_LETTER = 85.0  # pixels; a file of handwriting holds a few giants
LARGEST_HEAD = 70.0
LARGEST_BUBBLE = 32.0  # a smaller symbol may be a plain circle

Outline = tuple[list[Points], tuple[str, ...]]  # with the names that would be right


class Stock:
    """What a sample is good for follows from the labels that it has."""

    def __init__(self, samples: Iterable[Sample], handwriting: Iterable[Sample]) -> None:
        self.diagrams: list[Scene] = []  # every stroke is labelled
        self.partly_labelled: list[Scene] = []
        self.schematics: list[Scene] = []
        self.formulas: list[Scene] = []
        self.doodles: list[Scene] = []
        self.figures: list[Scene] = []
        self.words: list[Scene] = []
        self.arrows: list[Scene] = []  # straight ones, from 0 along the x axis
        self.outlines: dict[tuple[str, ...], list[list[Points]]] = defaultdict(list)
        letters = (together(_paths(sample), WRITING) for sample in handwriting if sample.strokes)
        self.letters = [letter for letter in letters if abs(extent_of(letter)) < LARGEST_LETTER]
        for page in labelled_pages(samples):
            if not page.sample.strokes:
                continue
            if page.labels.shapes is None:
                self._add_symbol(page.sample)
            else:
                self._add_page(page)
        if not (self.diagrams and self.words):
            message = "no page has labelled `shapes` and `texts`, so there is nothing to learn"
            raise InputError("unlabelled", message)

    def _add_symbol(self, sample: Sample) -> None:
        paths = _paths(sample)
        labels = sample.labels[0] if len(paths) == 1 and sample.labels else None
        name = sample.shape or (labels and labels.primitive) or ""
        if name in FAMILY or name == "star":
            self.outlines[FAMILY.get(name, UNNAMED),].append(paths)
            self.figures.append(together(paths, OUTLINE))
        elif name == "arrow":
            self.figures.append(together(paths, SHAFT))
        elif name:
            self.outlines[UNNAMED,].append(paths)
            self.figures.append(apart(paths, *UNNAMED_DRAWING))
        else:
            self.doodles.append(apart(paths, *DRAWN, sureness=0))

    def _add_page(self, page: LabelledPage) -> None:
        paths, labels = _paths(page.sample), page.labels
        shapes, texts = labels.shapes or (), labels.texts or ()
        if not shapes and not texts:
            self.doodles.append(apart(paths, *UNNAMED_DRAWING, sureness=PROBABLY_APART))
            if page.names_every_shape:
                self.outlines[UNNAMED, "figure"].append(paths)
            return
        scene = apart(paths, *ANY_ROLE, sureness=0)
        for stroke in labels.wires.strokes if labels.wires else ():
            scene[stroke] = Mark(paths[stroke], (OTHER,), new_group())
        for stroke in labels.writing or ():
            scene[stroke] = scene[stroke]._replace(roles=(WRITING,))
        groups = [self._add_shape(scene, shape, shapes) for shape in shapes]
        for text in texts:
            self._add_text(scene, text, groups)
        if labels.wires is not None:
            self.schematics.append(scene)
        elif labels.writing is not None:
            self.partly_labelled.append(scene)
        elif not shapes:
            self.formulas.append(scene)
        else:
            (self.diagrams if len(shapes) > 1 else self.figures).append(scene)

    def _add_text(self, scene: Scene, text: LabelledText, groups: Sequence[int]) -> None:
        owner = text.of if groups else None
        labels = NOTHING if owner is None else UNKNOWN if owner is UNSET else groups[owner]
        group = new_group()
        for stroke in text.strokes:
            scene[stroke] = Mark(scene[stroke].points, (WRITING,), group, labels=labels)
        if labels >= 0 and text.strokes:
            self.words.append([scene[stroke] for stroke in text.strokes])

    def _add_shape(
        self, scene: Scene, shape: LabelledShape, shapes: Sequence[LabelledShape]
    ) -> int:
        name, group = shape.shape, new_group()
        paths = [scene[stroke].points for stroke in shape.strokes]
        if not paths:
            return group
        if name in FAMILY:
            self.outlines[FAMILY[name], *(shape.also or ())].append(paths)
            may_be_head = name == "triangle" and abs(box_size(np.concatenate(paths))) < LARGEST_HEAD
            roles = (OUTLINE, HEAD) if may_be_head else (OUTLINE,)
            marks = [Mark(path, roles, group, float(not may_be_head)) for path in paths]
        elif name == "arrow":
            source = shapes[shape.source].strokes if isinstance(shape.source, int) else ()
            marks = self._arrow(paths, group, [scene[stroke].points for stroke in source])
        elif name in ("line", "arrow head"):
            marks = apart(paths, *((SHAFT, OTHER) if name == "line" else (HEAD,)), sureness=0)
        else:  # a symbol of some field, which this reader is to leave as its separate strokes
            marks = apart(paths, *UNNAMED_DRAWING, sureness=3 * PROBABLY_APART)
            if not shape.spans and abs(box_size(np.concatenate(paths))) > LARGEST_BUBBLE:
                self.outlines[UNNAMED, "symbol"].append(paths)
        for stroke, mark in zip(shape.strokes, marks, strict=True):
            scene[stroke] = mark
        return group

    def _arrow(self, paths: list[Points], group: int, source: list[Points]) -> Scene:
        """Labels do not say which strokes are the head, but most of them are plain to see."""
        start = np.concatenate(source) if source else paths[0][:1]
        gaps = np.array([np.abs(path[[0, -1], None] - start).min(axis=1) for path in paths])
        first, end = divmod(int(gaps.argmin()), 2)
        marks = [
            Mark(path, (SHAFT,) if index == first else _arrow_roles(path), group)
            for index, path in enumerate(paths)
        ]
        tail, ink = paths[first][-end], np.concatenate(paths)
        span = ink[np.abs(ink - tail).argmax()] - tail
        if abs(span) > 20:
            level = [m._replace(points=(m.points - tail) * (abs(span) / span)) for m in marks]
            if extent_of(level).imag < min(45, 0.8 * abs(span)):
                self.arrows.append(level)
        return marks


def _arrow_roles(path: Points) -> tuple[int, ...]:
    size = abs(box_size(path))
    if size > LARGEST_HEAD * 1.2:
        return (SHAFT,)
    is_bent = abs(path[-1] - path[0]) < 0.7 * path_distances(path)[-1]
    return (HEAD,) if is_bent and size < LARGEST_HEAD else (SHAFT, HEAD)


def _paths(sample: Sample) -> list[Points]:
    paths = [stroke.points for stroke in sample.strokes]
    return [evenly_spaced(path, MAX_POINTS) if len(path) > MAX_POINTS else path for path in paths]
