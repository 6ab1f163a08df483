import json
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from webapp.cli.common import InkFiles, name_of, read_files
from webapp.cli.outputs import REPORT
from webapp.cli.progress import progress_bar
from webapp.cli.tables import print_tables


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
        typer.Option(
            metavar="NAME",
            help="A primitive recogniser, a model of symbols, or all. Repeat it to compare.",
        ),
    ] = None,
    report: Annotated[Path | None, REPORT] = None,
    output: Annotated[
        Format, typer.Option("--format", help="Tables, or every figure as one JSON object.")
    ] = Format.table,
    brief: Annotated[
        bool, typer.Option("--brief", help="Leave out the tables by label and by writer.")
    ] = False,
) -> None:
    """Score methods and the page reader on labelled ink."""
    from algorithms.evaluation import experiment
    from algorithms.evaluation.summary import summarise
    from algorithms.evaluation.tables import tables_of

    with progress_bar("Evaluating") as progress:
        samples = read_files(files, without=report)
        evaluation = experiment.evaluate(samples, corners or (), primitives or (), progress)
    if report:
        from algorithms.evaluation.report import write_page
        from algorithms.evaluation.report.evaluation import evaluation_page

        write_page(evaluation_page(evaluation, name_of(files)), report)
        typer.echo(f"Wrote {report}", err=True)
    summary = summarise(evaluation)
    if output is Format.json:
        typer.echo(json.dumps(summary))
    else:
        tables = (table for section in tables_of(summary).values() for table in section)
        print_tables(table for table in tables if not (brief and table.detail))
