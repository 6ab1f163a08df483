"""What some ink may be, judged by that ink alone. Only readings that pass the check come out."""

from collections.abc import Iterable, Iterator, Sequence

from algorithms.figures.arrow import fit_arrow
from algorithms.figures.check import PLAIN, Ink
from algorithms.figures.outlines import FAMILY, OUTLINE_FITS
from algorithms.figures.paths import Path, is_closed, is_open
from algorithms.figures.traced import Traced
from algorithms.fitting import fit_line
from algorithms.geometry import Points
from algorithms.ink import Stroke
from algorithms.learned import recognizer
from algorithms.pages.network import UNNAMED
from algorithms.readings import chain_segments
from algorithms.results import Reading, ShapeReading, StrokeResult
from algorithms.signals import Trace

WORTH_TRYING = 0.03  # a probability
STRAIGHT = 0.15  # tolerances; a shaft that is this near a line needs no closer look


def outline_readings(ink: Ink, names: dict[str, float]) -> Iterator[ShapeReading]:
    """The closed figures that the network thinks likely."""
    for name in sorted(OUTLINE_FITS, key=names.__getitem__, reverse=True):
        if names[name] < max(WORTH_TRYING, names[UNNAMED] / 4):
            return
        forms = (one for one in OUTLINE_FITS[name](ink.points) if ink.misfit(Traced(one[1])) <= 1)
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
        if ink.misfit(Traced(geometry)) <= (1 if reading.shape or name in FAMILY else PLAIN):
            head = ("outlined", 1) if is_block_arrow else ()
            yield ShapeReading(name, reading.confidence, geometry, *head)


def path_readings(ink: Ink, path: Points) -> Iterator[ShapeReading]:
    """Several strokes, read as if the pen had drawn `path` without lifting."""
    return stroke_readings(ink, recognizer.read(_trace(path)))


def arrow_reading(ink: Ink, shaft: Points, heads: Sequence[Points]) -> ShapeReading | None:
    arrows = fit_arrow(shaft, heads, _open_path)
    return next((arrow for arrow in arrows if ink.misfit(Traced(arrow.geometry)) <= 1), None)


def _open_path(points: Points) -> Path:
    ink, line = Ink([points]), fit_line(points)
    if line.error < STRAIGHT * ink.tolerance and ink.misfit(Traced([line.shape])) <= PLAIN:
        return (line.shape,)
    trace = _trace(points)
    paths = [
        tuple(s.geometry for s in one.segments) for one in recognizer.read(trace) if not one.shape
    ]
    paths.append(tuple(s.geometry for s in chain_segments(trace, [0, len(trace) - 1], ["bend"])))
    best: tuple[float, Path] = (1.0, ())
    for path in filter(is_open, paths):
        if (misfit := ink.misfit(Traced(path))) <= PLAIN:
            return path
        best = min(best, (misfit, path), key=lambda pair: pair[0])
    return best[1]


def _trace(points: Points) -> Trace:
    return Trace.of(Stroke(points.real, points.imag))
