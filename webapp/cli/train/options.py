"""The options that several kinds of training share."""

from typing import Annotated

import typer

Seed = Annotated[
    int, typer.Option(metavar="N", min=0, help="The same seed and ink give the same model.")
]
