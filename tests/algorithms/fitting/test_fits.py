"""Each fit recovers a shape from noisy points on it, and reports that noise as its error."""

import numpy as np
import pytest

from algorithms import fitting
from algorithms.geometry import evenly_spaced
from algorithms.shapes import Arc, Circle, Curve, Ellipse, Helix, Line, Spiral
from tests.algorithms.strokes import SHARES, jittered

NOISE = 0.2
CASES = [
    (fitting.fit_line, Line((10, 20), (210, 90))),
    (fitting.fit_line, Line((0, 200), (0, 0))),
    (fitting.fit_arc, Arc((30, 40), 100, 1.0, 2.0)),
    (fitting.fit_arc, Arc((30, 40), 100, -2.0, -5.0)),
    (fitting.fit_arc, Arc((30, 40), 400, 3.0, 0.4)),
    (fitting.fit_circle, Circle((30, 40), 80)),
    (fitting.fit_ellipse, Ellipse((30, 40), 120, 60, 0.6)),
    (fitting.fit_ellipse, Ellipse((30, 40), 150, 12, -1.2)),
    (fitting.fit_curve, Curve(((0, 0), (70, 120), (140, -120), (210, 0)))),
    (fitting.fit_spiral, Spiral((30, 40), 15, 120, 0.5, 19.0)),
    (fitting.fit_spiral, Spiral((30, 40), 120, 10, 2.0, -12.0)),
    (fitting.fit_helix, Helix((0, 0), (200, 50), (40, 0), (0, 40), 25.0)),
    (fitting.fit_helix, Helix((0, 0), (0, 220), (60, 0), (0, -25), 19.0)),
]
FITS = list(dict.fromkeys(fit for fit, _ in CASES))
DEGENERATE = {
    "one place": np.full(9, 3 + 4j),
    "two points": np.array([0, 10 + 5j]),
    "level line": np.arange(30) + 0j,
    "slanted line": np.arange(30) * (1 + 2j),
    "there and back": np.array([0, 5, 10, 5, 0j]),
    "huge": np.array([0, 1, 1 + 1j, 2j]) * 1e14,
}


def furthest_apart(a, b):
    """The Hausdorff distance between two shapes."""
    gaps = np.abs(a.at(SHARES)[:, None] - b.at(np.linspace(0, 1, 1500)))
    return max(gaps.min(axis=0).max(), gaps.min(axis=1).max())


def points_on(shape, seed=0):
    return jittered(evenly_spaced(shape.at(SHARES), 120), NOISE, seed)


@pytest.mark.parametrize(("fit", "shape"), CASES)
@pytest.mark.parametrize("seed", range(3))
def test_recovers_the_shape(fit, shape, seed):
    result = fit(points_on(shape, seed))
    assert furthest_apart(result.shape, shape) < 2.5
    assert NOISE / 2 < result.error < 6 * NOISE


@pytest.mark.parametrize(("fit", "shape"), CASES)
def test_the_error_ignores_place_and_angle_and_follows_size(fit, shape):
    points = points_on(shape)
    moved = points * 7 * np.exp(2j) + 1e9
    assert fit(moved).error == pytest.approx(7 * fit(points).error, rel=1e-3)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("fit", FITS)
@pytest.mark.parametrize("name", DEGENERATE)
def test_degenerate_points_give_a_finite_fit(fit, name):
    result = fit(DEGENERATE[name])
    assert np.isfinite([result.error, *result.shape.at(SHARES)]).all()


@pytest.mark.parametrize("sweep", [0.05, -0.5, 3.1, -3.2, 5.5, -6.0])
def test_an_arc_between_two_points_meets_both(sweep):
    shape = Arc((30, 40), 100, 1.0, sweep)
    start, end = shape.at(SHARES)[[0, -1]]
    fitted = fitting.fit_arc_between(points_on(shape), start, end).shape
    assert fitted.at(SHARES)[[0, -1]] == pytest.approx([start, end])
    assert furthest_apart(fitted, shape) < 1.5


@pytest.mark.parametrize("seed", range(20))
def test_an_arc_between_the_ends_of_straight_ink_stays_on_it(seed):
    line = Line((0, 0), (100, 0))
    fitted = fitting.fit_arc_between(points_on(line, seed), 0, 100).shape
    assert furthest_apart(fitted, line) < 1


def test_a_curve_keeps_its_ends_and_improves_with_refinement():
    points = points_on(Curve(((0, 0), (10, 150), (40, 150), (200, 0))))
    rough, fine = (fitting.fit_curve(points, 3, (0j, 200 + 0j), rounds) for rounds in (0, 6))
    assert (fine.shape.controls[0], fine.shape.controls[-1]) == ((0, 0), (200, 0))
    assert fine.error < rough.error / 2


def test_line_sums_fit_any_stretch():
    points = jittered(np.zeros(50), 3).cumsum()
    center, direction, error = fitting.LineSums(points).axis(10, 30)
    stretch = points[10:31]
    assert center == pytest.approx(stretch.mean())
    assert error == pytest.approx(((stretch - center) / direction).imag.std())
    assert error**2 == pytest.approx(
        np.linalg.eigvalsh(np.cov(stretch.real, stretch.imag, bias=True))[0]
    )
