"""The native format's fields, and the step from parsed JSON to checked ink."""

from typing import Any, TypeVar

import msgspec

from algorithms.errors import InputError
from algorithms.ink import CHANNELS, Sample, Stroke, StrokeLabels

MAX_STROKES = 20_000

Record = TypeVar("Record")


class StrokeRecord(msgspec.Struct):
    x: list[float]
    y: list[float]
    t: list[float] | None = None
    pressure: list[float] | None = None
    tilt_x: list[float] | None = None
    tilt_y: list[float] | None = None
    corners: tuple[int, ...] | None = None
    primitive: str | None = None
    also: tuple[str, ...] | None = None
    pieces: str | None = None


class SampleRecord(msgspec.Struct):
    strokes: list[StrokeRecord]
    id: str | int | None = None
    # Participants and digits are often named by bare numbers.
    writer: str | int | None = None
    label: str | int | None = None
    shape: str | None = None


def checked(fields: object, record: type[Record], code: str) -> Record:
    """Parsed JSON as a `record`, or an error that names the field at fault."""
    try:
        return msgspec.convert(fields, record)
    except msgspec.ValidationError as error:
        raise InputError(code, str(error).replace("`$.", "`")) from None


def sample_of(fields: Any) -> Sample:
    record = checked(fields, SampleRecord, "invalid_sample")
    if len(record.strokes) > MAX_STROKES:
        message = f"the sample has {len(record.strokes):,} strokes, and may have {MAX_STROKES:,}"
        raise InputError("too_large", message)
    return Sample(
        strokes=tuple(_stroke(stroke, index) for index, stroke in enumerate(record.strokes)),
        labels=tuple(map(_labels, record.strokes, fields["strokes"])),
        id=record.id,
        writer=None if record.writer is None else str(record.writer),
        label=None if record.label is None else str(record.label),
        shape=record.shape,
        extra=_unknown(fields, record),
    )


def _stroke(record: StrokeRecord, index: int) -> Stroke:
    try:
        return Stroke(*(getattr(record, name) for name in CHANNELS))
    except InputError as error:
        raise InputError(error.code, f"strokes[{index}]: {error.message}") from None


def _labels(record: StrokeRecord, fields: dict[str, Any]) -> StrokeLabels:
    also = record.also or ()
    extra = _unknown(fields, record)
    return StrokeLabels(record.corners, record.primitive, also, record.pieces, extra)


def _unknown(fields: dict[str, Any], record: msgspec.Struct) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if name not in record.__struct_fields__}


def fields_of(sample: Sample) -> dict[str, Any]:
    """A sample as the native format's JSON object."""
    strokes = [
        {name: values.tolist() for name, values in stroke.channels().items()} | stroke_notes(labels)
        for stroke, labels in labelled(sample)
    ]
    return sample_notes(sample) | {"strokes": strokes}


def labelled(sample: Sample) -> list[tuple[Stroke, StrokeLabels]]:
    labels = sample.labels or [StrokeLabels()] * len(sample.strokes)
    return list(zip(sample.strokes, labels, strict=True))


def sample_notes(sample: Sample) -> dict[str, Any]:
    """Every field of a sample but its strokes."""
    known = {name: getattr(sample, name) for name in ("id", "writer", "label", "shape")}
    return {name: value for name, value in known.items() if value is not None} | dict(sample.extra)


def stroke_notes(labels: StrokeLabels) -> dict[str, Any]:
    """Every field of a stroke but its points."""
    known = {
        "corners": labels.corners,
        "primitive": labels.primitive,
        "also": labels.also or None,
        "pieces": labels.pieces,
    }
    return {name: value for name, value in known.items() if value is not None} | dict(labels.extra)
