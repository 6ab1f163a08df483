"""Ink files, a module per format."""

from algorithms.formats.native import decode_sample, read_samples

__all__ = ["decode_sample", "read_samples"]
