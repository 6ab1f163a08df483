"""Circles and ellipses."""

from algorithms import fitting
from algorithms.figures.paths import Path
from algorithms.geometry import Points


def fit_round(points: Points) -> list[tuple[str, Path]]:
    ellipse = fitting.fit_ellipse(points).shape
    both: list[tuple[str, Path]] = [
        ("circle", (fitting.fit_circle(points).shape,)),
        ("ellipse", (ellipse,)),
    ]
    return both if ellipse.radius_y > fitting.CIRCLE_RATIO * ellipse.radius_x else both[::-1]
