"""The options that every kind of training shares."""

import os
from pathlib import Path
from typing import Annotated

import typer


def writable(path: Path) -> Path:
    """Refuses now, and not after the training."""
    if not (path.parent.is_dir() and os.access(path.parent, os.W_OK)):
        raise typer.BadParameter(f"{path.parent} is not a folder that you can write to")
    return path


def spare_ink(out: Path, files: list[Path]) -> None:
    if out.resolve() in {file.resolve() for file in files}:
        raise typer.BadParameter(f"the output would replace the ink in {out}")


ModelOut = Annotated[
    Path,
    typer.Option(metavar="MODEL", dir_okay=False, callback=writable, help="The file to write."),
]
Seed = Annotated[int, typer.Option(min=0, help="The same seed and ink give the same model.")]
