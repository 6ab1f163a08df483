"""PaleoSketch (Paulson and Hammond, 2008)."""

from algorithms.readings import WHOLE_FITS, whole_segment
from algorithms.results import Reading
from algorithms.signals import Trace


def read(trace: Trace) -> list[Reading]:
    """The simplest fits that follow the ink, then the others."""
    path = trace.resampled(trace.diagonal / 60)
    fits = [fit(path.points) for fit in WHOLE_FITS.values()]
    fits.sort(key=lambda fit: max(fit.error / trace.diagonal, 0.025))
    return [
        Reading(fit.shape.type, None, 0.6 * 0.4**place, (whole_segment(path, fit.shape),))
        for place, fit in enumerate(fits[:3])
    ]
