"""The fit of each closed figure that the page reader can name."""

from collections.abc import Callable
from functools import partial

from algorithms.figures.cylinder import fit_cylinder
from algorithms.figures.ellipse import fit_round
from algorithms.figures.paths import Path
from algorithms.figures.polygon import fit_polygon
from algorithms.figures.rounded import fit_rounded
from algorithms.geometry import Points

SIDES = {
    "triangle": 3,
    "rectangle": 4,
    "diamond": 4,
    "quadrilateral": 4,
    "pentagon": 5,
    "hexagon": 6,
}

# A fit takes evenly spaced ink in any order. It gives the figure's forms by name, such as a square
# and a rectangle, with the likelier first.
OUTLINE_FITS: dict[str, Callable[[Points], list[tuple[str, Path]]]] = {
    "ellipse": fit_round,
    "rounded-rectangle": fit_rounded,
    "cylinder": fit_cylinder,
    **{name: partial(fit_polygon, name, sides) for name, sides in SIDES.items()},
}
FAMILY = {"square": "rectangle", "circle": "ellipse"} | {name: name for name in OUTLINE_FITS}
