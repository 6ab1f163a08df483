from typing import Annotated

import typer

from webapp.cli.common import InkFiles, read_files
from webapp.cli.progress import counted
from webapp.cli.train.options import ModelOut, spare_ink


def css(
    files: InkFiles,
    out: ModelOut,
    writer: Annotated[
        str | None, typer.Option(metavar="ID", help="Learn from this writer alone.")
    ] = None,
    settings: Annotated[
        str | None,
        typer.Option(metavar="A=1,B=2", help="Settings to train under, such as pool=kim+paleo."),
    ] = None,
) -> None:
    """The corner subset selection's threshold, from polylines with labelled corners."""
    from algorithms.corners.css import DEFAULTS
    from algorithms.corners.tunable import overridden
    from algorithms.errors import InputError
    from algorithms.model_files import save_model
    from algorithms.training.css import train_css

    spare_ink(out, files)
    chosen = overridden(DEFAULTS, settings) if settings else DEFAULTS
    samples = [sample for sample in read_files(files) if writer in (None, sample.writer)]
    if writer is not None and not samples:
        raise InputError("unknown_writer", f"no sample has the writer {writer!r}")
    training = train_css(counted(samples, "Training"), chosen)
    save_model(training.model.to_model(), out)
    for name, ratios in (("last false", training.below), ("first true", training.above)):
        spread = f"median {ratios.mean:.3f}, deviation {ratios.stdev:.3f}"
        typer.echo(f"Error ratio on losing the {name} corner: {spread}")
    typer.echo(f"Threshold: {training.model.settings.threshold:.3f}")
    typer.echo(f"Trained on {training.polylines:,} polylines; wrote {out}", err=True)
