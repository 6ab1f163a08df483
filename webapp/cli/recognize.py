import sys
from collections.abc import Iterable
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from webapp.cli.common import InkFiles, read_files
from webapp.cli.progress import counted
from webapp.cli.tables import harmless

if TYPE_CHECKING:
    from algorithms.results import SampleResult

ROW = "{:<24}  {:>6}  {:<9}  {:<13}  {:>10}  {}"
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

    finder = methods.corner_finder(corners or methods.DEFAULT_CORNERS)
    recognizer = methods.primitive_recognizer(primitives or methods.DEFAULT_PRIMITIVES)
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
    """Columns have fixed widths, so that rows can be written as they come."""
    for number, result in enumerate(results, start=1):
        if number == 1:
            typer.echo(
                ROW.format("SAMPLE", "STROKE", "PRIMITIVE", "SHAPE", "CONFIDENCE", "CORNERS")
            )
        name = harmless(f"#{number}" if result.id is None else str(result.id))
        for index, stroke in enumerate(result.strokes):
            found = " ".join(str(corner.index) for corner in stroke.corners) or "-"
            reading = (stroke.primitive, stroke.shape or "-", f"{stroke.confidence:.2f}")
            typer.echo(ROW.format(name, index, *reading, found) + VOTES.get(stroke.votes, ""))
        if symbols:
            named = [(harmless(one.shape), f"{one.confidence:.2f}") for one in result.shapes]
            symbol = named[0] if named else ("(rejected)", "-")
            typer.echo(ROW.format(name, "all", "-", *symbol, "-"))
