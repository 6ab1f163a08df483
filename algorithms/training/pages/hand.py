"""A writer with habits of their own, who draws ideal paths and borrows real handwriting."""

import cmath
import math
from collections.abc import Sequence
from itertools import pairwise
from typing import TypeVar

import numpy as np
from numpy.random import Generator

from algorithms.geometry import Points, box_size, evenly_spaced, path_distances, unit
from algorithms.pages.network import OTHER, WRITING
from algorithms.training.pages.capitals import LETTERS, capital
from algorithms.training.pages.scene import (
    NOTHING,
    Scene,
    apart,
    extent_of,
    ink_of,
    labelling,
    placed,
    together,
)
from algorithms.training.pages.stock import Stock
from algorithms.training.synthesis.plan import log_uniform, wander

Thing = TypeVar("Thing")
Route = Sequence[complex] | Points


class Hand:
    def __init__(self, stock: Stock, rng: Generator) -> None:
        self.stock, self.rng = stock, rng
        self.sloppiness = 0.0 if self.chance(0.08) else self.between(0.15, 1.2)
        self.jitter = self.pick((0, 0, 0.3, 0.7, 1.1))  # pixels
        self.writes_capitals = self.chance(0.15 if self.sloppiness else 0.6)
        self.letter_size, self.dash = self.between(13, 38), self.between(6, 34)

    def pick(self, things: Sequence[Thing]) -> Thing:
        return things[int(self.rng.random() * len(things))]

    def chance(self, odds: float) -> bool:
        return self.rng.random() < odds

    def between(self, low: float, high: float) -> float:
        """Evenly on a scale of ratios."""
        return log_uniform(self.rng, low, high)

    def within(self, low: float, high: float) -> float:
        return low + (high - low) * self.rng.random()

    def count(self, least: int, most: int) -> int:
        return self.pick(range(least, most + 1))

    def shake(self, amount: float) -> complex:
        return complex(self.rng.normal(0, amount), self.rng.normal(0, amount))

    def heading(self) -> complex:
        return cmath.rect(1, self.within(0, math.tau))

    def stroke(self, path: Route, care: float = 1.0) -> Points:
        """The path with drift, rounded corners, and ends that stop short, run on or hook."""
        ideal = np.asarray(path, dtype=np.complex128)
        length, size = path_distances(ideal).item(-1), abs(box_size(ideal)) + 1e-6
        points = evenly_spaced(ideal, int(min(110, 6 + length / 3)))
        if slop := self.sloppiness / care:
            if len(points) > 24 and self.chance(0.6 * slop):
                points[1:-1] = (points[:-2] + points[1:-1] + points[2:]) / 3
            waves = 1 + length / size * self.within(0.4, 1.6)
            points += wander(self.rng, len(points), waves) * (0.06 * slop * size**0.75)
            slip = 0.13 * slop * size**0.7
            points = self._ended(self._ended(points, slip)[::-1], slip)[::-1]
        if self.jitter:
            noise = self.rng.normal(0, min(self.jitter, 0.3 + size / 200), 2 * len(points))
            points = points + noise.view(np.complex128)
        return points

    def _ended(self, points: Points, slip: float) -> Points:
        change, ahead = self.rng.normal(0, slip), unit(complex(points[-1] - points[-3]))
        step = abs(points[-2] - points[-3]) + 1e-6
        points = points[: len(points) - min(int(max(-change, 0) / step), len(points) // 8)]
        extra = [points[-1] + ahead * max(change, 0)]
        if self.chance(0.15):
            extra.append(extra[0] + ahead * cmath.rect(1.3 * slip, self.rng.normal(math.pi, 0.9)))
        return np.concatenate((points, extra))

    def strokes(self, path: Route, lifting: float) -> list[Points]:
        """A path of straight pieces. The pen lifts at each vertex with the odds `lifting`."""
        lifts = [0, *(i for i in range(1, len(path) - 1) if self.chance(lifting)), len(path) - 1]
        runs = [self.stroke(path[first : last + 1]) for first, last in pairwise(lifts)]
        return [run[::-1] if len(runs) > 1 and self.chance(0.3) else run for run in runs]

    def dashes(self, path: Route) -> list[Points]:
        ideal = self.stroke(path, care=2)
        along = path_distances(ideal)
        dash = max(min(self.dash * self.between(0.85, 1.2), along[-1] / 7), along[-1] / 60)
        gap, place, runs = dash * self.between(0.4, 1.3), 0.0, []
        unevenness = 1.02 + 0.3 * self.sloppiness
        while place < along[-1] - dash / 3:
            end = min(place + dash * self.between(1 / unevenness, unevenness), along[-1])
            run = np.interp(np.linspace(place, end, 5), along, ideal)
            runs.append(
                run + np.linspace(self.shake(self.sloppiness), self.shake(self.sloppiness), 5)
            )
            place = end + gap * self.between(1 / unevenness, unevenness)
        return runs

    def line(self, *path: complex, dashed: float = 0.0) -> Scene:
        """A stroke that is no part of any shape. It is in dashes with the odds `dashed`."""
        if self.chance(dashed) and abs(path[-1] - path[0]) > 50:
            return together(self.dashes(path), OTHER, is_dash=True)
        return apart([self.stroke(path)], OTHER)

    def small_mark(self, *path: complex) -> Scene:
        """A tick or the like, which may as well stay ink."""
        return apart([self.stroke(path)], OTHER, WRITING)

    def word(self, center: complex, room: complex = 400 + 200j, labels: int = NOTHING) -> Scene:
        """Real writing, made small enough for the room."""
        stock = self.stock
        word = self.pick(stock.formulas if stock.formulas and self.chance(0.25) else stock.words)
        if len(word) > 14 or (stock.letters and self.chance(0.2)):
            word = self._letters(self.count(1, 6)) if stock.letters else word[:14]
        if self.writes_capitals and self.chance(0.8):
            word = self._capitals()
        typical = np.percentile([abs(box_size(mark.points)) for mark in word], 70)
        extent = extent_of(word)
        scale = self.letter_size * 1.2 / max(float(typical), 10)
        scale = min(scale, room.real / extent.real, room.imag / extent.imag)
        return labelling(placed(word, center, scale), labels)

    def letter(self, center: complex, labels: int = NOTHING) -> Scene:
        if not self.stock.letters:
            return self.word(center, (1.5 + 1.5j) * self.letter_size, labels)
        return labelling(placed(self._letters(1), center), labels)

    def _capitals(self) -> Scene:
        paths, pen = [], 0.0
        for _ in range(self.count(2, 6)):
            letter = capital(self.pick(LETTERS), self.within(0, math.tau), self.pick((1, -1)))
            paths += [self.stroke((path + pen) * 28, care=1.5) for path in letter]
            pen += max(path.real.max() for path in letter) + self.within(0.12, 0.4)
        return together(paths, WRITING)

    def _letters(self, count: int) -> Scene:
        marks: Scene = []
        for _ in range(count):
            letter = self.pick(self.stock.letters)
            scale = self.letter_size * self.between(0.9, 1.5) / abs(extent_of(letter))
            pen = ink_of(marks).real.max() + self.letter_size * self.within(0, 0.4) if marks else 0
            marks += placed(letter, pen + scale * extent_of(letter).real / 2 + self.shake(2), scale)
        return together((mark.points for mark in marks), WRITING)
