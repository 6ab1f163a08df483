"""From a decision about a stroke to tidy geometry. Every recogniser builds its readings here."""

from algorithms.readings.chain import chain_segments
from algorithms.readings.naming import name_polyline
from algorithms.readings.whole import WHOLE_FITS, whole_segment

__all__ = ["WHOLE_FITS", "chain_segments", "name_polyline", "whole_segment"]
