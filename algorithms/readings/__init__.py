"""From a decision about a stroke to tidy geometry. Every recogniser builds its readings here."""

from algorithms.readings.chain import chain_segments
from algorithms.readings.figure import Figure, vertices_of
from algorithms.readings.naming import figures, plain_figure
from algorithms.readings.whole import WHOLE_FITS, whole_segment

__all__ = [
    "WHOLE_FITS",
    "Figure",
    "chain_segments",
    "figures",
    "plain_figure",
    "vertices_of",
    "whole_segment",
]
