import sys
from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from webapp.cli.common import InkFiles, read_files
from webapp.cli.progress import counted
from webapp.cli.tables import harmless, padding

if TYPE_CHECKING:
    from algorithms.results import SampleResult

Row = tuple[str, ...]

ID_WIDTH = 24
ROW = "{}  {:>7}  {:<9}  {:<13}  {:>10}  {}"
VOTES: dict[int | None, str] = {
    0: "  (no two classifiers agree)",
    2: "  (2 of 3 agree)",
    3: "  (3 of 3 agree)",
}


class Format(StrEnum):
    table = "table"
    jsonl = "jsonl"


def recognize(
    files: InkFiles,
    corners: Annotated[str | None, typer.Option(metavar="NAME", help="The corner finder.")] = None,
    primitives: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="The primitive recogniser, or a model of symbols."),
    ] = None,
    output: Annotated[
        Format, typer.Option("--format", help="A row per stroke, or a line of JSON per sample.")
    ] = Format.table,
) -> None:
    """Find the corners and primitives in ink files."""
    from algorithms import methods
    from algorithms.pipeline import recognize_sample
    from algorithms.symbols import SymbolReader

    finder = methods.corner_finder(methods.DEFAULT_CORNERS if corners is None else corners)
    recognizer = methods.primitive_recognizer(
        methods.DEFAULT_PRIMITIVES if primitives is None else primitives
    )
    results = (recognize_sample(sample, finder, recognizer) for sample in read_files(files))
    # No count is needed while the results themselves scroll past.
    shown = results if sys.stdout.isatty() else counted(results, "Samples")
    if output is Format.table:
        write_table(shown, symbols=isinstance(recognizer, SymbolReader))
    else:
        write_jsonl(shown)


def write_jsonl(results: Iterable["SampleResult"]) -> None:
    import msgspec

    for result in results:
        typer.echo(msgspec.json.encode(result))


def write_table(results: Iterable["SampleResult"], *, symbols: bool) -> None:
    """The first sample fixes the columns' widths, so that rows can be written as they come."""
    for number, result in enumerate(results, start=1):
        name = harmless(f"#{number}" if result.id is None else str(result.id))
        if number == 1:
            width = max(ID_WIDTH, len(name))
            headings = ("STROKE", "PRIMITIVE", "SHAPE", "CONFIDENCE", "CORNERS")
            typer.echo(ROW.format("SAMPLE".ljust(width), *headings))
        for row in (*stroke_rows(result), *(symbol_rows if symbols else shape_rows)(result)):
            typer.echo(ROW.format(name + padding(name, width), *row))


def stroke_rows(result: "SampleResult") -> Iterator[Row]:
    for index, stroke in enumerate(result.strokes):
        found = " ".join(str(corner.index) for corner in stroke.corners) or "-"
        reading = (stroke.primitive, stroke.shape or "-", f"{stroke.confidence:.2f}")
        yield str(index), *reading, found + VOTES.get(stroke.votes, "")


def shape_rows(result: "SampleResult") -> Iterator[Row]:
    """The shapes that several strokes form together."""
    for shape in result.shapes:
        if len(shape.strokes) > 1:
            strokes = "+".join(map(str, shape.strokes))
            yield strokes, "-", shape.shape, f"{shape.confidence:.2f}", "-"


def symbol_rows(result: "SampleResult") -> Iterator[Row]:
    for shape in result.shapes:
        yield "all", "-", harmless(shape.shape), f"{shape.confidence:.2f}", "-"
    if not result.shapes:
        yield "all", "-", "(rejected)", "-", "-"
