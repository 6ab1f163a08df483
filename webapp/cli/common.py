"""What the commands share: how they fail, and how they read ink."""

import json
import sys
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer.core import TyperCommand

if TYPE_CHECKING:
    from algorithms.ink import Sample

STANDARD_STREAM = Path("-")
INK_HELP = "Ink files (JSON Lines, InkML, XML, CSV) or folders of them; - is standard input."
InkFiles = Annotated[list[Path], typer.Argument(metavar="FILE", help=INK_HELP)]


class Command(TyperCommand):
    """Reports bad input without a traceback, and lists the methods in its help."""

    def invoke(self, ctx: Any) -> Any:
        from algorithms.errors import InputError

        try:
            return super().invoke(ctx)
        except InputError as error:
            sys.stdout.flush()
            for_programs = json.dumps({"error": {"code": error.code, "message": error.message}})
            typer.echo(f"Error: {error}" if sys.stderr.isatty() else for_programs, err=True)
            raise typer.Exit(1) from None

    def format_epilog(self, ctx: Any, formatter: Any) -> None:
        super().format_epilog(ctx, formatter)
        if any("--corners" in parameter.opts for parameter in self.params):
            from algorithms.methods import CORNER_FINDERS, PRIMITIVE_RECOGNIZERS

            with formatter.section("Names (the first is the default)"):
                formatter.write_dl(
                    [
                        ("--corners", ", ".join(CORNER_FINDERS)),
                        ("--primitives", ", ".join(PRIMITIVE_RECOGNIZERS)),
                    ]
                )


def read_files(files: Iterable[Path], without: Path | None = None) -> Iterator["Sample"]:
    """The samples in files of any format, in folders (`without` one file), or on standard input."""
    from algorithms.formats import read_samples, read_stream

    for file in files:
        if file == STANDARD_STREAM:
            yield from read_stream(sys.stdin.buffer, "standard input")
        else:
            yield from read_samples(file, partial(typer.echo, err=True), without)
