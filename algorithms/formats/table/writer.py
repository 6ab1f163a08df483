"""A tidy table. What no column can hold exactly is JSON, on the first row of its owner."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence

import msgspec

from algorithms.formats.records import Notes, numerals, sample_notes, stroke_notes
from algorithms.formats.table.cells import guarded, text_of
from algorithms.formats.table.reader import SAMPLE_TEXTS, STROKE_TEXTS
from algorithms.ink import CHANNELS, Sample, Stroke

POINT_COLUMNS = ("stroke", *CHANNELS, "corner", *STROKE_TEXTS, "stroke_extra")
COLUMNS = ("sample", *SAMPLE_TEXTS, *POINT_COLUMNS, "sample_extra")


def write(samples: Iterable[Sample]) -> Iterator[bytes]:
    yield _text([COLUMNS]).encode("utf-8-sig")  # Without the mark, Excel misreads accents.
    for number, sample in enumerate(samples, start=1):
        yield _text(_sample_rows(sample, number)).encode()


def _text(rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def _sample_rows(sample: Sample, number: int) -> Iterator[Sequence[object]]:
    texts, extra = _cells(sample_notes(sample), SAMPLE_TEXTS)
    if not sample.strokes:
        yield (number, *texts, *[""] * len(POINT_COLUMNS), extra)
    for index, (stroke, labels) in enumerate(sample.labelled()):
        for row in _stroke_rows(stroke, stroke_notes(labels)):
            yield (number, *texts, index, *row, extra)
            extra = ""


def _stroke_rows(stroke: Stroke, notes: Notes) -> Iterator[Sequence[object]]:
    flags = blank = [""] * len(stroke)
    if "corners" in notes:
        corners = set(notes["corners"])
        flags = ["1" if index in corners else "0" for index in range(len(stroke))]
        if list(notes["corners"]) == [index for index, flag in enumerate(flags) if flag == "1"]:
            del notes["corners"]
    texts, extra = _cells(notes, STROKE_TEXTS)
    channels = numerals(stroke)
    for point in zip(*(channels.get(name, blank) for name in CHANNELS), flags, strict=True):
        yield (*point, *texts, extra)
        extra = ""


def _cells(notes: Notes, names: tuple[str, ...]) -> tuple[list[str], str]:
    """A cell for each name, and the JSON of the notes that those cells do not give back."""
    cells = {name: guarded(str(notes.get(name, ""))) for name in names}
    held = {name for name, cell in cells.items() if (text_of(cell) or None) == notes.get(name)}
    rest = {name: value for name, value in notes.items() if name not in held}
    return list(cells.values()), msgspec.json.encode(rest).decode() if rest else ""
