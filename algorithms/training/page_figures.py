"""New shapes, connectors and words, put together from real strokes."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import TypeVar

import numpy as np
from numpy.random import Generator

from algorithms.geometry import Points, box_size, evenly_spaced, unit
from algorithms.training.page_stock import DRAWING, SPLIT_FORMS, Item, Stock, joined

Thing = TypeVar("Thing")
COMMON_FORMS = ("ellipse", *SPLIT_FORMS)
FORM_BY_SIDES = {3: "triangle", 4: "quadrilateral", 5: "pentagon", 6: "hexagon"}


class Hand:
    def __init__(self, stock: Stock, rng: Generator) -> None:
        self.stock, self.rng = stock, rng

    def pick(self, things: Sequence[Thing]) -> Thing:
        return things[int(self.rng.integers(len(things)))]

    def chance(self, odds: float) -> bool:
        return bool(self.rng.random() < odds)

    def between(self, low: float, high: float) -> float:
        """Evenly on a scale of ratios."""
        return math.exp(self.rng.uniform(math.log(low), math.log(high)))

    def shake(self, amount: float) -> complex:
        return complex(*self.rng.normal(0, amount, 2))

    def heading(self) -> complex:
        return cmath.rect(1, self.rng.uniform(0, math.tau))

    def polyline(self, vertices: Sequence[complex]) -> Points:
        sides = []
        for start, end in pairwise(vertices):
            line = self.pick(self.stock.lines)
            sides.append(
                start + (end - start) * (line.real + 1j * line.imag * self.rng.uniform(-1, 1))
            )
        return np.concatenate(sides)

    def closed_shape(self) -> Item:
        style = self.rng.random()
        if style < 0.35:
            shape = self._warped(self.pick(self.stock.split_shapes[self.pick(SPLIT_FORMS)]))
            return self.roughened(shape) if self.chance(0.6) else shape
        if style < 0.7:
            shape = self._warped(self.pick(self.stock.shapes[self.pick(COMMON_FORMS)]))
            shape = self.roughened(shape) if self.chance(0.15) else shape
            return self.broken_up(shape) if self.chance(0.35) else shape
        form, ring = self._ring()
        shape = self.polygon(ring, form)
        return self.roughened(shape) if len(ring) < 5 and self.chance(0.3) else shape

    def polygon(self, ring: list[complex], form: str | None) -> Item:
        """A ring of vertices in one stroke or several, with gaps, overshoots and retraced sides."""
        count, lifting, rough = len(ring), self.pick((0.15, 0.5, 1, 1)), self.between(0.01, 0.075)
        start = int(self.rng.integers(count))
        lap = ring[start:] + ring[: start + 1]
        lifts = [0, *(i for i in range(1, count) if self.chance(lifting)), count]
        runs = [lap[first : last + 1] for first, last in pairwise(lifts)]
        if len(runs) < 7 and self.chance(0.12):
            runs.append([lap[0], lap[0] + (lap[1] - lap[0]) * self.rng.uniform(0.4, 1)])
        paths = []
        for run in runs:
            for end, inner in ((0, 1), (-1, -2)):
                run[end] += (run[end] - run[inner]) * (
                    self.shake(rough / 2) + self.rng.normal(0, 1.4 * rough)
                )
            paths.append(self.polyline(run))
        return self._reordered(Item.of(paths, DRAWING, form))

    def roughened(self, shape: Item) -> Item:
        """Its strokes a little astray, stopping short, running on, or ending in a hook."""
        size, rough = abs(shape.extent), self.between(0.025, 0.13)
        breadth = min(size, 2.5 * min(shape.extent.real, shape.extent.imag))
        paths = []
        for path in shape.paths:
            for _ in range(2):
                path = self._rough_end(path, rough * breadth)[::-1]
            paths.append(path + self.shake(0.25 * rough * breadth))
        return replace(shape, paths=tuple(paths))

    def _rough_end(self, path: Points, amount: float) -> Points:
        path = evenly_spaced(path, 48)
        step, change = abs(path[1] - path[0]) + 1e-9, self.rng.normal(0, amount)
        path = path[: 48 - int(np.clip(-change / step, 0, 9))]
        ahead = unit(complex(path[-1] - path[-4]))
        path = np.append(path, path[-1] + ahead * max(change, 0))
        hook = ahead * cmath.rect(amount * self.chance(0.25), self.rng.normal(np.pi, 0.8))
        return np.append(path, path[-1] + hook)

    def broken_up(self, shape: Item) -> Item:
        """The same ink, with the pen lifted at random places."""
        if len(shape.paths) > 1:
            return shape
        path = evenly_spaced(shape.paths[0], 96)
        cuts = np.sort(
            self.rng.choice(np.arange(12, 90, 12), self.rng.integers(1, 4), replace=False)
        )
        rough = abs(box_size(path)) * self.between(0.003, 0.02)
        paths = [
            path[max(start + self.rng.integers(-3, 4), 0) : stop] + self.shake(rough)
            for start, stop in pairwise([0, *cuts, 96])
        ]
        return self._reordered(
            Item.of(paths, DRAWING, shape.outlines[0][0] if shape.outlines else None)
        )

    def dented_polygon(self) -> Item:
        """Closed, but not convex."""
        count = int(self.rng.integers(5, 9))
        ring = [cmath.rect(1, math.tau * i / count) + self.shake(0.1) for i in range(count)]
        ring[0] *= self.rng.uniform(-0.1, 0.15)
        a, b = self.rng.uniform(0.3, 0.65, 2)
        elbow = [0j, 1, 1 + 1j * b, a + 1j * b, a + 1j, 1j]
        star = [cmath.rect(1, 0.4 * math.tau * i) + self.shake(0.06) for i in range(5)]
        return self.polygon(self.pick((ring, elbow, star)), None).moved(1j ** self.rng.integers(4))

    def bowl(self) -> Item:
        """A stem and half an ellipse, as in a D or a P: closed and convex, but no named form."""
        stem = self.polyline([0j, 1j * self.pick((1, 1, self.rng.uniform(1.4, 2.2)))])
        angles = np.linspace(0, np.pi, 40)
        bulge = self.rng.uniform(0.45, 0.9) * np.abs(np.sin(angles)) ** self.rng.uniform(0.8, 1.1)
        bowl = bulge * (1 + self.shake(0.1)) + 0.5j * (1 - np.cos(angles))
        return self.roughened(self._reordered(Item.of([stem, bowl], DRAWING))).moved(
            1j ** self.pick((0, 0, 1, 2, 3))
        )

    def connector(self, start: complex, end: complex, head_size: float) -> Item:
        """A straight, bent or curved line, with a head unless its size is zero."""
        style, span = self.rng.random(), end - start
        path = self.polyline([start, end])
        if style < 0.15 and min(abs(span.real), abs(span.imag)) > 2 * head_size:
            path = self.polyline([start, start + span.real, end])
        elif style < 0.35:
            path = path + span * 1j * self.rng.normal(0, 0.2) * np.sin(
                np.linspace(0, np.pi, len(path))
            )
        shaft = Item.of([path], DRAWING)
        if not head_size:
            return shaft
        ahead = unit(complex(path[-1] - path[-4])) * min(head_size, 0.9 * abs(span))
        head = self._head(end + ahead * self.rng.uniform(0, 0.7) * self.chance(0.35), ahead)
        if self.chance(0.15):
            return Item.of([np.concatenate([path, *head.paths])], DRAWING)
        return joined([shaft, head])

    def word(self, height: float) -> Item:
        """A real word, or letters in a row, whose typical stroke is about this size."""
        if self.chance(0.65):
            word = self.pick(self.stock.words)
            typical = np.median([abs(box_size(path)) for path in word.paths])
            return word.moved(height / max(float(typical), 10.0))
        letters, pen = [], 0.0
        for _ in range(self.rng.integers(2, 8)):
            letter = self.letter(height * self.between(0.8, 1.5))
            letters.append(letter.moved(1, pen + letter.extent.real / 2 + self.shake(height / 14)))
            pen += letter.extent.real + height * self.rng.uniform(0.05, 0.45)
        return joined(letters).moved()

    def letter(self, size: float) -> Item:
        return self.pick(self.stock.letters).sized(size)

    def _head(self, tip: complex, ahead: complex) -> Item:
        spread = self.rng.uniform(0.35, 0.9)
        left, right = (
            tip - ahead * (cmath.rect(1, s) + self.shake(0.1)) for s in (spread, -spread)
        )
        tip += abs(ahead) * self.shake(0.1)
        style = self.rng.random()
        if style < 0.2:
            shift = ahead * math.cos(spread) * self.chance(0.6)
            head = self.polygon([point + shift for point in (left, tip, right)], "triangle")
            return self.roughened(head) if self.chance(0.4) else head
        runs = [[left, tip, right]] if style < 0.8 else [[tip, left], [tip, right]]
        if style < 0.27:  # outlined
            runs = [[left, tip, right, tip - ahead * self.rng.uniform(0.3, 0.55), left]]
        if style > 0.95:  # filled
            shading = [
                tip + (side - tip) * k for k in (0.9, 0.7, 0.5, 0.3) for side in (left, right)
            ]
            runs = [[left, tip, right, *shading]]
        paths = [self._rounded(self.polyline(run))[:: self.pick((1, -1))] for run in runs]
        return Item.of(paths, DRAWING)

    def _rounded(self, path: Points) -> Points:
        width = self.pick((1, 1, 5, 9))
        padded = np.pad(path, width // 2, "edge")
        return np.convolve(padded, np.ones(width) / width, "valid").astype(np.complex128)

    def _ring(self) -> tuple[str, list[complex]]:
        style, wide = self.rng.random(), self.between(0.6, 2.2)
        if style < 0.22:
            turn = self.heading() if abs(math.log(wide)) > 0.45 and self.chance(0.4) else 1
            form, ring = "rectangle", [turn * p for p in (0j, wide, wide + 1j, 1j)]
        elif style < 0.32:
            form, ring = "diamond", [-0.5j, wide / 2, 0.5j, -wide / 2]
        elif style < 0.47:
            lean = self.rng.uniform(0.4, 0.7) * self.pick((-1, 1))
            back = self.pick((lean, -lean))
            form, ring = "quadrilateral", [lean + 0j, 1.5 + wide + back, 1.5 + wide + 1j, 1j]
        else:
            sides = self.pick((3, 3, 3, 5, 5, 6, 6, 7, 8))
            turn, stretch = self.heading(), wide ** (0.6 if sides < 7 else 0.2)
            corners = [turn * cmath.rect(0.6, math.tau * i / sides) for i in range(sides)]
            ring = [
                complex(p.real * stretch, p.imag) + self.shake(0.2 / sides**1.5) for p in corners
            ]
            form = FORM_BY_SIDES.get(sides, "polygon")
        return form, [vertex + self.shake(0.018) for vertex in ring]

    def _warped(self, shape: Item) -> Item:
        stretch = self.between(0.75, 1.33) * self.pick((1, 1, -1))
        paths = tuple(path.real * stretch + 1j * path.imag for path in shape.paths)
        turn = cmath.rect(1, self.rng.normal(0, 0.04)) * 1j ** self.pick((0, 0, 0, 1, 2, 3))
        if shape.outlines[0][0] in ("triangle", "ellipse") and self.chance(0.4):
            turn = self.heading()
        return replace(shape, paths=paths).moved(turn)

    def _reordered(self, item: Item) -> Item:
        paths = tuple(path[:: self.pick((1, -1))] for path in item.paths)
        return replace(item, paths=paths).picked(self.rng.permutation(len(paths)).tolist())
