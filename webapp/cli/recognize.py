import sys
from collections.abc import Iterable
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from webapp.cli.common import InkFiles, read_files

if TYPE_CHECKING:
    from algorithms.results import SampleResult

ROW = "{:<24}  {:>6}  {:<9}  {:<13}  {:>10}  {}"


class Format(StrEnum):
    table = "table"
    jsonl = "jsonl"


def recognize(
    files: InkFiles,
    corners: Annotated[str | None, typer.Option(metavar="NAME", help="The corner finder.")] = None,
    primitives: Annotated[
        str | None, typer.Option(metavar="NAME", help="The primitive recogniser.")
    ] = None,
    output: Annotated[
        Format, typer.Option("--format", help="A row per stroke, or a line of JSON per sample.")
    ] = Format.table,
) -> None:
    """Find the corners and primitives in ink files."""
    from algorithms import methods
    from algorithms.pipeline import recognize_sample

    finder = methods.corner_finder(corners or methods.DEFAULT_CORNERS)
    recognizer = methods.primitive_recognizer(primitives or methods.DEFAULT_PRIMITIVES)
    results = (recognize_sample(sample, finder, recognizer) for sample in read_files(files))
    write = write_table if output is Format.table else write_jsonl
    write(with_progress(results))


def with_progress(results: Iterable["SampleResult"]) -> Iterable["SampleResult"]:
    """Count the samples on the terminal, unless the results are scrolling past there."""
    hidden = sys.stdout.isatty() or not sys.stderr.isatty()
    with typer.progressbar(
        results, label="Samples", show_pos=True, file=sys.stderr, hidden=hidden
    ) as counted:
        yield from counted


def write_jsonl(results: Iterable["SampleResult"]) -> None:
    import msgspec

    for result in results:
        typer.echo(msgspec.json.encode(result))


def write_table(results: Iterable["SampleResult"]) -> None:
    """Columns have fixed widths, so that rows can be written as they come."""
    for number, result in enumerate(results, start=1):
        if number == 1:
            typer.echo(
                ROW.format("SAMPLE", "STROKE", "PRIMITIVE", "SHAPE", "CONFIDENCE", "CORNERS")
            )
        name = f"#{number}" if result.id is None else str(result.id)
        name = name if name.isprintable() else repr(name)  # An id must not steer the terminal.
        for index, stroke in enumerate(result.strokes):
            found = " ".join(str(corner.index) for corner in stroke.corners) or "-"
            reading = (stroke.primitive, stroke.shape or "-", f"{stroke.confidence:.2f}")
            typer.echo(ROW.format(name, index, *reading, found))
