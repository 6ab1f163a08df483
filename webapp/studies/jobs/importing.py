"""Reads a file into a study. Its samples are stored unseen, and appear when the job finishes."""

from collections.abc import Callable
from dataclasses import replace
from itertools import islice
from typing import IO

from algorithms.errors import InputError
from algorithms.formats import read_stream
from algorithms.ink import Sample, StrokeLabels
from webapp.storage import Database
from webapp.storage.studies import drawings
from webapp.studies.screening import screened

MAX_UPLOAD_BYTES = 2**29
MAX_SAMPLES = 100_000
MAX_NAME = 200
BATCH = 50


def import_stream(
    database: Database, job_id: int, stream: IO[bytes], name: str, on_batch: Callable[[], None]
) -> int:
    """How many samples the file holds."""
    numbered = enumerate(read_stream(stream, name, 4 * MAX_UPLOAD_BYTES), start=1)
    entries = (_entry(_checked_sample(sample, number, name)) for number, sample in numbered)
    count = 0
    while batch := list(islice(entries, BATCH)):
        drawings.stage(database, job_id, batch)
        count += len(batch)
        on_batch()
    if count == 0:
        raise InputError("no_samples", f"{name} holds no samples")
    return count


def _entry(sample: Sample) -> drawings.Entry:
    """What a study's export marked as practice or as excluded stays out of use."""
    status = sample.extra.get("status")
    if status not in ("practice", "excluded"):
        return screened(sample)
    extra = {name: value for name, value in sample.extra.items() if name != "status"}
    entry = screened(replace(sample, extra=extra))
    return entry._replace(practice=status == "practice", excluded=status == "excluded")


def _checked_sample(sample: Sample, number: int, name: str) -> Sample:
    place = f"{name}, sample {number:,}"
    if number > MAX_SAMPLES:
        raise InputError("too_large", f"{name}: one import takes {MAX_SAMPLES:,} samples")
    if any(
        len(text or "") > MAX_NAME or "\0" in (text or "") for text in (sample.writer, sample.label)
    ):
        message = f"{place}: a writer or a label is text of up to {MAX_NAME} characters"
        raise InputError("invalid_sample", message)
    for stroke, labels in sample.labelled():
        if stray := [index for index in labels.corners or () if not 0 <= index < len(stroke)]:
            message = (
                f"{place}: corner {stray[0]} is not one of the stroke's {len(stroke):,} points"
            )
            raise InputError("invalid_sample", message)
    return replace(sample, labels=tuple(map(_with_sources, sample.labels)))


def _with_sources(labels: StrokeLabels) -> StrokeLabels:
    """A label that does not say where it came from came from the file."""
    given = [name for name in ("corners", "primitive") if getattr(labels, name) is not None]
    return replace(labels, extra={**{f"{name}_source": "file" for name in given}, **labels.extra})
