"""Lecture figures, drawn with other means than the trainer's, and what each should be read as."""

import numpy as np

from algorithms import Stroke
from tests.algorithms.pages.drawings import word
from tests.algorithms.strokes import arc


class Lecturer:
    """Draws with a slow drift and a little shake, and never quite hits a vertex."""

    def __init__(self, seed, shakiness=1.0):
        self.rng, self.shakiness = np.random.default_rng(seed), shakiness

    def pen(self, *vertices):
        path = np.array(vertices, dtype=complex)
        along = np.r_[0, np.cumsum(np.abs(np.diff(path)))]
        places = np.linspace(0, along[-1], 4 + int(along[-1] / 3))
        phases, amounts = self.rng.uniform(0, 7, 2), self.rng.normal(0, 1, 2)
        drift = sum(
            way * a * np.sin(places / 45 + p)
            for way, a, p in zip((1, 1j), amounts, phases, strict=True)
        )
        shake = self.rng.normal(0, 0.3, 2 * len(places)).view(complex)
        points = np.interp(places, along, path) + self.shakiness * (drift + shake)
        return Stroke(points.real, points.imag, places * 3)

    def arrow(self, *route, size=16):
        back = (route[-2] - route[-1]) / abs(route[-2] - route[-1]) * size
        barbs = route[-1] + back * np.exp(0.5j), route[-1] + back * np.exp(-0.5j)
        return [self.pen(*route), self.pen(barbs[0], route[-1], barbs[1])]

    def box(self, at, width, height):
        return self.pen(at, at + width, at + width + 1j * height, at + 1j * height, at)

    def ring(self, center, radius):
        return self.pen(*arc(center, radius, 0.7, -1.02))

    def rounded(self, at, width, height, radius):
        inner = [width - radius + 1j * (height - radius), radius + 1j * (height - radius)]
        inner += [radius + 1j * radius, width - radius + 1j * radius]
        lap = np.concatenate([arc(at + c, radius, i / 4, 0.25) for i, c in enumerate(inner)])
        return self.pen(*lap, lap[0])

    def cylinder(self, at, width, height):
        half = np.exp(1j * np.linspace(np.pi, 0, 20))
        lap = np.exp(1j * np.linspace(0, 6.4, 40))
        lid, base = (width / 2 * z.real + 0.15j * width * z.imag for z in (lap, half))
        return [
            self.pen(*(at + lid)),
            self.pen(at - width / 2, *(at + 1j * height + base), at + width / 2),
        ]

    def dashes(self, *route, dash=16, gap=12):
        path = np.array(route, dtype=complex)
        along = np.r_[0, np.cumsum(np.abs(np.diff(path)))]
        starts = np.arange(0, along[-1] - dash / 2, dash + gap)
        return [self.pen(*np.interp(np.linspace(s, s + dash, 4), along, path)) for s in starts]

    def axes(self):
        return [*self.arrow(-30, 380), *self.arrow(30j, -290j)]

    def plot(self, function, start=10, stop=340):
        x = np.linspace(start, stop, 120)
        return self.pen(*(x - 1j * function(x)))


def spring(start, length, turns=7):
    teeth = np.linspace(30, length - 30, 2 * turns) + 18j * (-1) ** np.arange(2 * turns)
    return start + np.array([0, 20, *teeth, length - 20, length])


CURVE = {"curve", "arc", "complex"}

# Each gives its strokes, and the names of its shapes. A set holds several fair names.
FIGURES = {
    "parabola on axes": lambda h: (
        [*h.axes(), h.plot(lambda x: 20 + (x - 170) ** 2 / 110)],
        ["arrow", "arrow", CURVE],
    ),
    "sine on axes": lambda h: (
        [*h.axes(), h.plot(lambda x: 70 * np.sin(x / 26), 0)],
        ["arrow", "arrow", CURVE],
    ),
    "tangent on plain axes": lambda h: (
        [h.pen(0, 380), h.pen(0, -290j), h.plot(lambda x: x**2 / 450), h.pen(110 - 9j, 320 - 195j)],
        ["line", "line", CURVE, "line"],
    ),
    "spring and mass": lambda h: (
        [h.pen(-70j, 70j), h.pen(*spring(0, 300)), h.box(300 - 45j, 130, 90), *h.arrow(430, 540)],
        ["line", {"polyline", "complex"}, "rectangle", "arrow"],
    ),
    "narrow angle": lambda h: ([h.pen(0, 280), h.pen(0, 277 - 39j)], ["line", "line"]),
    "thin wedge": lambda h: ([h.pen(0, 230, 230 - 32j, 0)], ["triangle"]),
    "bars": lambda h: (
        [
            h.pen(-30, 330),
            *(h.box(110 * i - 1j * top, 70, top) for i, top in enumerate((180, 195, 165))),
        ],
        ["line", "rectangle", "rectangle", "rectangle"],
    ),
    "venn": lambda h: (
        [h.box(-170 - 140j, 440, 280), h.ring(0, 100), h.ring(110, 100), *word(-80 - 10j, 16)],
        ["rectangle", "circle", "circle"],
    ),
    "circle, radius and tangent": lambda h: (
        [h.ring(0, 110), h.pen(0, 78 - 78j), h.pen(-2 - 158j, 158 + 2j)],
        ["circle", "line", "line"],
    ),
    "block on a slope": lambda h: (
        [
            h.pen(0, 400, 400 - 200j, 0),
            h.pen(*(180 - 92j + np.array([0, 100, 100 - 60j, -60j, 0]) * np.exp(-0.464j))),
            *h.arrow(211 - 141j, 211 - 20j),
        ],
        ["triangle", "rectangle", "arrow"],
    ),
    "vectors": lambda h: (
        [*h.arrow(0, 240), *h.arrow(0, 90 - 170j), *h.arrow(0, 330 - 170j)],
        ["arrow"] * 3,
    ),
    "triangle with its altitude": lambda h: (
        [h.pen(0, 320, 120 - 220j, 0), *h.dashes(120 - 212j, 120)],
        ["triangle", "line"],
    ),
    "store": lambda h: (
        [
            h.rounded(-45j, 170, 90, 22),
            *word(40 - 10j),
            *h.arrow(174, 296),
            *h.cylinder(360 - 60j, 120, 120),
        ],
        ["rounded-rectangle", "arrow", "cylinder"],
    ),
    "pill": lambda h: ([h.rounded(0, 220, 70, 35)], ["rounded-rectangle"]),
    "states": lambda h: (
        [
            h.ring(0, 45),
            h.ring(260, 45),
            *h.arrow(*arc(130 + 120j, 175, 0.66, 0.18)),
            *h.arrow(*arc(130 - 120j, 175, 0.16, 0.18)),
        ],
        ["circle", "circle", "arrow", "arrow"],
    ),
    "array": lambda h: (
        [h.box(0, 110, 70), *(h.pen(x, x + 110, x + 110 + 70j, x + 70j) for x in (110, 220))],
        ["rectangle"] * 3,
    ),
    "table": lambda h: (
        [
            h.box(0, 360, 180),
            h.pen(60j, 360 + 60j),
            h.pen(120j, 360 + 120j),
            h.pen(140, 140 + 180j),
            *word(25 + 18j),
        ],
        ["rectangle", "line", "line", "line"],
    ),
    "dashed frame": lambda h: (
        [h.box(40 + 40j, 170, 80), *h.dashes(0, 260, 260 + 170j, 170j, 0, dash=20, gap=14)],
        ["rectangle", "rectangle"],
    ),
    "dashed arrow": lambda h: ([*h.dashes(0, 296), h.arrow(0, 300)[1]], ["arrow"]),
    "lens": lambda h: (
        [
            h.pen(-260, 260),
            h.pen(*(18 * (z := arc(0, 1, 0, 1.02)).real + 110j * z.imag)),
            *h.arrow(-180, -180 - 80j),
            h.pen(-180 - 80j, -80j, 220 + 95j),
        ],
        ["line", "ellipse", "arrow", "polyline"],
    ),
    "pendulum": lambda h: (
        [h.pen(-90, 90), *h.dashes(8j, 250j), h.pen(0, 100 + 200j), h.ring(114 + 228j, 31)],
        ["line", "line", "line", "circle"],
    ),
    "tree": lambda h: (
        [
            h.ring(0, 34),
            h.ring(-120 + 140j, 34),
            h.ring(120 + 140j, 34),
            h.pen(-24 + 28j, -96 + 112j),
            h.pen(24 + 28j, 96 + 112j),
        ],
        ["circle"] * 3 + ["line"] * 2,
    ),
    "cube": lambda h: (
        [
            h.box(0, 160, 160),
            h.pen(0, 60 - 50j, 220 - 50j, 160),
            h.pen(220 - 50j, 220 + 110j, 160 + 160j),
        ],
        ["square", "polyline", "polyline"],
    ),
    "number line": lambda h: (
        [*h.arrow(0, 460), *(h.pen(x - 7j, x + 7j) for x in range(40, 420, 70))],
        ["arrow"],
    ),
}
