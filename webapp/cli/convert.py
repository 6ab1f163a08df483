import glob
import sys
from pathlib import Path
from typing import Annotated

import typer

from webapp.cli.common import INK_HELP, STANDARD_STREAM, at_least_one, read_files
from webapp.cli.progress import counted

OUT_HELP = "A .jsonl, .inkml, .csv or .svg file, gzipped if .gz follows; - is standard output."


def convert(
    paths: Annotated[
        list[Path], typer.Argument(metavar="IN... OUT", help=f"IN: {INK_HELP} OUT: {OUT_HELP}")
    ],
    to: Annotated[
        str | None, typer.Option(metavar="FORMAT", help="The format, if OUT's suffix is not it.")
    ] = None,
    force: Annotated[
        bool, typer.Option("--force", help="Replace OUT even if it looks like an input.")
    ] = False,
) -> None:
    """Gather ink files into one, in any format."""
    from algorithms.errors import InputError
    from algorithms.formats import encode_samples, write_samples

    *files, out = paths
    if not files:
        raise typer.BadParameter(f"OUT is missing: name the file to write after {out}")
    if not force and looks_like_a_wildcard(files, out):
        message = f"{out} looks like one of the inputs; name an output after it, or add --force"
        raise InputError("unwritable_file", message)
    to = to and to.lower().removeprefix(".")
    samples = counted(at_least_one(read_files(files, without=out)), "Samples")
    if out == STANDARD_STREAM:
        sys.stdout.buffer.writelines(encode_samples(samples, to or "jsonl"))
    else:
        write_samples(samples, out, to)


def looks_like_a_wildcard(files: list[Path], out: Path) -> bool:
    """`convert *.inkml`, with the output forgotten, would write over the last of them."""
    alike = set(out.parent.glob(f"[!.]*{glob.escape(out.suffix)}"))
    return len(files) > 1 and alike == {*files, out} and out > max(files)
