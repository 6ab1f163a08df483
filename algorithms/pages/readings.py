"""What some ink may be, judged by that ink alone. Only readings that pass the check come out."""

from collections.abc import Iterable, Iterator, Sequence

from algorithms.figures.arrow import fit_arrow
from algorithms.figures.check import Ink
from algorithms.figures.outlines import FAMILY, OUTLINE_FITS
from algorithms.figures.paths import is_closed
from algorithms.figures.traced import Traced
from algorithms.geometry import TINY, Points
from algorithms.learned import recognizer
from algorithms.pages.network import UNNAMED
from algorithms.pages.shafts import fit_shaft, trace_of
from algorithms.results import Reading, ShapeReading, StrokeResult

WORTH_TRYING = 0.03  # a probability
PLAINLY = 0.35  # a misfit that half of people's figures stay within


def outline_readings(ink: Ink, names: dict[str, float]) -> Iterator[ShapeReading]:
    """The closed figures that the network thinks likely."""
    for name in sorted(OUTLINE_FITS, key=names.__getitem__, reverse=True):
        if names[name] < WORTH_TRYING:
            return
        # The likelier it is that the figure has no name, the closer the fit that must outweigh that.
        limit = min(1.0, PLAINLY + names[name] / (names[UNNAMED] + TINY))
        forms = (
            one for one in OUTLINE_FITS[name](ink.points) if ink.misfit(Traced(one[1])) <= limit
        )
        for rank, (form, geometry) in enumerate(forms):
            yield ShapeReading(form, round(names[name] / 4**rank, 4), geometry)


def stroke_readings(ink: Ink, readings: Iterable[Reading | StrokeResult]) -> Iterator[ShapeReading]:
    """A stroke recogniser's readings. Its arrows are left to `arrow_readings`."""
    for reading in readings:
        name = reading.shape or reading.primitive
        geometry = tuple([segment.geometry for segment in reading.segments])
        is_block_arrow = name == "arrow" and len(geometry) == 7 and is_closed(geometry)
        if name == "dot" or (name == "arrow" and not is_block_arrow):
            continue
        if ink.misfit(Traced(geometry)) <= (
            1 if reading.shape or name in FAMILY else ink.plain_limit
        ):
            head = ("outlined", 1) if is_block_arrow else ()
            yield ShapeReading(name, reading.confidence, geometry, *head)


def path_readings(ink: Ink, path: Points) -> Iterator[ShapeReading]:
    """Several strokes, read as if the pen had drawn `path` without lifting."""
    return stroke_readings(ink, recognizer.read(trace_of(path)))


def arrow_reading(
    ink: Ink, shaft: Points, heads: Sequence[Points]
) -> tuple[ShapeReading, float] | None:
    """With how odd an arrow it is."""
    arrows = fit_arrow(shaft, heads, fit_shaft)
    return next((one for one in arrows if ink.misfit(Traced(one[0].geometry)) <= 1), None)
