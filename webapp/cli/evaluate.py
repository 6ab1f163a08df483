import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from webapp.cli.common import InkFiles, read_files
from webapp.cli.tables import print_tables
from webapp.cli.train.options import writable


class Format(StrEnum):
    table = "table"
    json = "json"


def evaluate(
    files: InkFiles,
    corners: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A corner finder, or all. Repeat it to compare."),
    ] = None,
    primitives: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A primitive recogniser, or all. Repeat it to compare."),
    ] = None,
    report: Annotated[
        Path | None,
        typer.Option(
            metavar="OUT.html",
            dir_okay=False,
            callback=lambda path: path and writable(Path(path)),
            help="Also write a page with charts and a gallery of the failures.",
        ),
    ] = None,
    output: Annotated[
        Format, typer.Option("--format", help="Tables, or every figure as one JSON object.")
    ] = Format.table,
    brief: Annotated[
        bool, typer.Option("--brief", help="Leave out the tables by label and by writer.")
    ] = False,
) -> None:
    """Score corner finders and primitive recognisers on labelled ink."""
    from algorithms.evaluation import experiment
    from algorithms.evaluation.summary import summarise
    from algorithms.evaluation.tables import tables_of

    if report and report.resolve() in {file.resolve() for file in files}:
        raise typer.BadParameter(f"the report would replace the ink in {report}")
    with progress_bar("Evaluating") as progress:
        evaluation = experiment.evaluate(
            read_files(files), corners or (), primitives or (), progress
        )
    if report:
        from algorithms.evaluation.report import write_page
        from algorithms.evaluation.report.evaluation import evaluation_page

        write_page(evaluation_page(evaluation, ", ".join(file.name for file in files)), report)
        typer.echo(f"Wrote {report}", err=True)
    summary = summarise(evaluation)
    if output is Format.json:
        typer.echo(json.dumps(summary))
    else:
        tables = (table for section in tables_of(summary).values() for table in section)
        print_tables(table for table in tables if not (brief and table.detail))


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[[int, int], None]]:
    """A bar on a terminal, and a line for each tenth in a log. No thread disturbs the timings."""
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    live = console.is_terminal
    with Progress(console=console, auto_refresh=False, transient=True, disable=not live) as bar:
        task = bar.add_task(title, total=None)

        def show(done: int, total: int) -> None:
            if live and done % (total // 200 + 1) == 0:
                bar.update(task, completed=done, total=total, refresh=True)
            elif not live and total >= 1000 and done * 10 // total > (done - 1) * 10 // total:
                typer.echo(f"{title}: {done:,} of {total:,}", err=True)

        yield show
