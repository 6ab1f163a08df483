"""Pictures of the pages that were misread, for the `page_gallery` macro."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from markupsafe import Markup

from algorithms.evaluation.cases import UNNAMED
from algorithms.evaluation.pages.measures import PageScore
from algorithms.figures.paths import moved
from algorithms.formats.svg_geometry import elements
from algorithms.geometry import Points, box_center, box_size, path_distances, spread_along

FRAME = 400 + 400j
MARGIN = 14
MOST_ZOOM = 2.0
SPACING = 2.5  # in the picture, between the points of the ink
MOST_POINTS = 4000
MOST_FAULTS = 4  # in a caption


@dataclass(frozen=True)
class PagePicture:
    caption: str
    detail: str
    ink: str  # path data, as is `wrong`
    wrong: str
    shapes: Markup  # numbers alone, with no text from a file


def page_picture(score: PageScore) -> PagePicture:
    """The ink, with the strokes at fault picked out, under the shapes that tidying gave."""
    paths = [stroke.points for stroke in score.page.sample.strokes]
    points = np.concatenate(paths)
    size, room = box_size(points), FRAME.real - 2 * MARGIN
    scale = room / max(size.real, size.imag, room / MOST_ZOOM)
    shift = FRAME / 2 - scale * box_center(points)
    length = scale * sum(path_distances(path).item(-1) for path in paths)
    paths = spread_along(paths, min(1 + int(length / SPACING), MOST_POINTS))
    paths = [path * scale + shift for path in paths]
    wrong = {stroke for fault in score.faults for stroke in fault.strokes}
    drawn = (moved(shape.geometry, scale, shift) for shape in score.shapes if not shape.part_of)
    return PagePicture(
        _caption(score),
        f"{score.page.source or UNNAMED} · {score.page.name}",
        _path_data(path for index, path in enumerate(paths) if index not in wrong),
        _path_data(paths[index] for index in sorted(wrong)),
        Markup("".join(map(elements, drawn))),
    )


def _caption(score: PageScore) -> str:
    faults = list(Counter(verdict.fault for verdict in score.faults).items())
    told = [fault if count == 1 else f"{fault} ({count})" for fault, count in faults[:MOST_FAULTS]]
    others = sum(count for _, count in faults[MOST_FAULTS:])
    return "; ".join([*told, f"{others} more"] if others else told)


def _path_data(paths: Iterable[Points]) -> str:
    return "".join(
        "M" + " ".join(f"{point.real:g} {point.imag:g}" for point in path.round(1).tolist())
        for path in paths
    )
