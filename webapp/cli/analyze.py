import re
from pathlib import Path
from typing import Annotated

import typer

from webapp.cli.common import InkFiles, name_of, read_files
from webapp.cli.outputs import REPORT, replaceable, writable
from webapp.cli.progress import progress_bar
from webapp.cli.tables import print_tables


def analyze(
    files: InkFiles,
    report: Annotated[Path, REPORT],
    csv: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="The folder for the numbers.  [default: OUT-csv]"),
    ] = None,
    splits: Annotated[
        int, typer.Option(metavar="N", min=1, max=10_000, help="How many random splits.")
    ] = 100,
    writers: Annotated[
        int, typer.Option(metavar="N", min=3, help="The most writers to compare with each other.")
    ] = 40,
    seed: Annotated[
        int, typer.Option(metavar="N", min=0, help="The same seed and ink give the same report.")
    ] = 0,
) -> None:
    """Repeat the feature paper's experiments on labelled ink."""
    from algorithms.evaluation.analysis import analyze as run
    from algorithms.evaluation.report import write_page

    folder = csv or report.with_name(f"{report.stem}-csv")
    writable(folder)
    if folder.exists() and not folder.is_dir():
        raise typer.BadParameter(f"{folder} is not a folder; name another with --csv")
    with progress_bar("Analysing") as progress:
        samples = read_files(files, without=report)
        analysis = run(samples, seed=seed, splits=splits, max_writers=writers, progress=progress)
    _write_tables(folder, analysis.csv_files(), report)
    write_page(analysis.page(name_of(files)), report)
    print_tables(section.sheets[0].table() for section in analysis.sections[:2])
    lacks = (f"{one.title}: {one.missing}" for one in analysis.sections if one.missing)
    for line in (*analysis.notes, *lacks, f"Wrote {report}, and its numbers in {folder}"):
        typer.echo(line, err=True)


def _write_tables(folder: Path, texts: dict[str, str], report: Path) -> None:
    """The tables of the report being replaced go with it, or they would pass for this ink's."""
    from algorithms.errors import InputError
    from algorithms.formats.folders import OWN_TABLES

    try:
        earlier = report.read_text("utf-8", "replace") if report.exists() else ""
        outdated = re.findall(r'<a download="([\w-]+\.csv)"', earlier)
        folder.mkdir(exist_ok=True)
        for name in {*outdated, *texts}:
            replaceable(folder / name)
        for name in outdated:
            (folder / name).unlink(missing_ok=True)
        with (folder / OWN_TABLES).open("a", encoding="utf-8") as listing:
            listing.writelines(f"{name}\n" for name in texts)
        for name, text in texts.items():
            (folder / name).write_bytes(text.encode())
    except OSError as error:
        raise InputError("unwritable_file", f"cannot write {folder}: {error.strerror}") from error
