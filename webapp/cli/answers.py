"""What `recognize` says of a sample. It is made ready to print in whichever process reads it."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import msgspec
import typer

from algorithms import Sample, SampleResult, methods, recognize_sample
from algorithms.errors import InputError
from algorithms.grammar import Library
from algorithms.symbols import SymbolReader
from webapp.cli.tables import harmless, padding

Row = tuple[str, ...]
Rows = tuple[str | int | None, list[Row]]  # after their sample's id

ID_WIDTH = 24
ROW = "{}  {:>7}  {:<9}  {:<13}  {:>10}  {}"
VOTES: dict[int | None, str] = {
    0: "  (no two classifiers agree)",
    2: "  (2 of 3 agree)",
    3: "  (3 of 3 agree)",
}


class Recognizer:
    """Loads its methods at once, so that a wrong name is reported before any ink is read."""

    def __init__(self, corners: str | None, primitives: str | None, shapes: Path | None) -> None:
        self._names = corners, primitives, shapes
        self._find = methods.corner_finder(methods.DEFAULT_CORNERS if corners is None else corners)
        self._read = methods.primitive_recognizer(
            methods.DEFAULT_PRIMITIVES if primitives is None else primitives
        )
        self._reads_symbols = isinstance(self._read, SymbolReader)
        if shapes and self._reads_symbols:
            message = "a model of symbols reads each sample whole, so it cannot use --shapes"
            raise InputError("invalid_option", message)
        self._library = _library(shapes) if shapes else None
        self._defined = {one.kind for one in self._library.definitions} if self._library else set()

    def __reduce__(self) -> tuple[object, ...]:
        """Another process is sent the names, and loads the methods for itself."""
        return Recognizer, self._names

    def json(self, sample: Sample) -> bytes:
        return msgspec.json.encode(self._result(sample))

    def rows(self, sample: Sample) -> Rows:
        result = self._result(sample)
        wholes = _symbol_rows(result) if self._reads_symbols else _shape_rows(result, self._defined)
        return result.id, [*_stroke_rows(result), *wholes]

    def _result(self, sample: Sample) -> SampleResult:
        return recognize_sample(sample, self._find, self._read, self._library)


def weight(sample: Sample) -> float:
    """About how many milliseconds it takes to read."""
    return 0.3 + sum(0.5 + len(stroke) / 1000 for stroke in sample.strokes)


def write_table(samples: Iterable[Rows]) -> None:
    """The first sample fixes the columns' widths, so that rows can be written as they come."""
    for number, (sample_id, rows) in enumerate(samples, start=1):
        name = harmless(f"#{number}" if sample_id is None else str(sample_id))
        if number == 1:
            width = max(ID_WIDTH, len(name))
            headings = ("STROKE", "PRIMITIVE", "SHAPE", "CONFIDENCE", "CORNERS")
            typer.echo(ROW.format("SAMPLE".ljust(width), *headings))
        for row in rows:
            typer.echo(ROW.format(name + padding(name, width), *row))


def _library(folder: Path) -> Library:
    library = Library.shipped().with_folder(folder)
    if not any(file.suffix.lower() == ".xml" for file in folder.iterdir()):
        raise InputError("invalid_option", f"{folder} holds no .xml shape definitions")
    return library


def _stroke_rows(result: SampleResult) -> Iterator[Row]:
    for index, stroke in enumerate(result.strokes):
        found = " ".join(str(corner.index) for corner in stroke.corners) or "-"
        reading = (stroke.primitive, stroke.shape or "-", f"{stroke.confidence:.2f}")
        yield str(index), *reading, found + VOTES.get(stroke.votes, "")


def _shape_rows(result: SampleResult, defined: set[str]) -> Iterator[Row]:
    """The shapes that several strokes form together, and those that a definition names."""
    for shape in result.shapes:
        if len(shape.strokes) > 1 or shape.shape.lower() in defined:
            strokes = "+".join(map(str, shape.strokes))
            yield strokes, "-", harmless(shape.shape), f"{shape.confidence:.2f}", "-"


def _symbol_rows(result: SampleResult) -> Iterator[Row]:
    for shape in result.shapes:
        yield "all", "-", harmless(shape.shape), f"{shape.confidence:.2f}", "-"
    if not result.shapes:
        yield "all", "-", "(rejected)", "-", "-"
