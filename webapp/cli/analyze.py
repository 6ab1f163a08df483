from pathlib import Path
from typing import Annotated

import typer

from webapp.cli.common import InkFiles, read_files
from webapp.cli.progress import progress_bar
from webapp.cli.tables import print_tables
from webapp.cli.train.options import spare_ink, writable


def analyze(
    files: InkFiles,
    report: Annotated[
        Path,
        typer.Option(
            metavar="OUT.html", dir_okay=False, callback=writable, help="The page to write."
        ),
    ],
    csv: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR",
            file_okay=False,
            callback=lambda path: path and writable(Path(path)),
            help="The folder for the numbers.  [default: OUT-csv]",
        ),
    ] = None,
    splits: Annotated[
        int, typer.Option(metavar="N", min=1, max=10_000, help="How many random splits.")
    ] = 100,
    writers: Annotated[
        int, typer.Option(metavar="N", min=3, help="The most writers to compare with each other.")
    ] = 40,
    seed: Annotated[
        int, typer.Option(min=0, help="The same seed and ink give the same report.")
    ] = 0,
) -> None:
    """Repeat the feature-based recogniser's experiments on labelled ink."""
    from algorithms.evaluation.analysis import analyze as run
    from algorithms.evaluation.report import write_page

    spare_ink(report, files)
    with progress_bar("Analysing") as progress:
        samples = read_files(files)
        analysis = run(samples, seed=seed, splits=splits, max_writers=writers, progress=progress)
    write_page(analysis.page(", ".join(file.name for file in files)), report)
    folder = csv or report.with_name(f"{report.stem}-csv")
    _write_files(folder, analysis.csv_files())
    print_tables(section.sheets[0].table() for section in analysis.sections[:2])
    lacks = (f"{one.title}: {one.missing}" for one in analysis.sections if one.missing)
    for line in (*analysis.notes, *lacks, f"Wrote {report}, and its numbers in {folder}"):
        typer.echo(line, err=True)


def _write_files(folder: Path, texts: dict[str, str]) -> None:
    from algorithms.errors import InputError

    try:
        folder.mkdir(exist_ok=True)
        for name, text in texts.items():
            (folder / name).write_bytes(text.encode())
    except OSError as error:
        raise InputError("unwritable_file", f"cannot write {folder}: {error.strerror}") from error
