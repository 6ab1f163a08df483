import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from webapp.cli.common import STANDARD_STREAM, InkFiles, read_files
from webapp.cli.progress import counted

if TYPE_CHECKING:
    from algorithms.ink import Sample

Answer = TypeVar("Answer")

JOBS_HELP = "The most cores to use.  [default: up to 8 for files, and 1 for a pipe]"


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
    shapes: Annotated[
        Path | None, typer.Option(metavar="DIR", help="A folder of your own XML shape definitions.")
    ] = None,
    output: Annotated[
        Format, typer.Option("--format", help="A row per stroke, or a line of JSON per sample.")
    ] = Format.table,
    jobs: Annotated[int | None, typer.Option(metavar="N", min=1, max=64, help=JOBS_HELP)] = None,
) -> None:
    """Find the corners and primitives in ink files."""
    from webapp.cli.answers import Recognizer, write_table

    recognizer = Recognizer(corners, primitives, shapes)
    if output is Format.table:
        with _answers(recognizer.rows, files, jobs) as rows:
            write_table(rows)
    else:
        with _answers(recognizer.json, files, jobs) as lines:
            for line in lines:
                typer.echo(line)


@contextmanager
def _answers(
    answer: Callable[["Sample"], Answer], files: list[Path], jobs: int | None
) -> Iterator[Iterable[Answer]]:
    from algorithms.ink import Sample
    from webapp.cli.answers import weight
    from webapp.cli.parallel import map_in_order, usual_jobs

    # Workers need batches, and whoever feeds a pipe may be waiting for each answer.
    jobs = jobs or (1 if any(map(_is_pipe, files)) else usual_jobs())
    # Unknown fields can be large, and would wait in batches with the ink.
    bare = (Sample(sample.strokes, id=sample.id) for sample in read_files(files))
    with closing(map_in_order(answer, bare, weight, jobs)) as answers:
        # No count is needed while the results themselves scroll past.
        yield answers if sys.stdout.isatty() else counted(answers, "Samples")


def _is_pipe(path: Path) -> bool:
    # Path's own tests raise on an overlong name.
    return path == STANDARD_STREAM or not (os.path.isfile(path) or os.path.isdir(path))  # noqa: PTH112, PTH113
