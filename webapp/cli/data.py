"""The options of the commands that use stored data."""

from pathlib import Path
from typing import Annotated

import typer

DataFolder = Annotated[
    Path | None,
    typer.Option(
        "--data",
        metavar="DIR",
        envvar="STROKEWISE_DATA",
        help="Where boards and studies are kept. The default is your user's data folder.",
    ),
]
DatabaseUrl = Annotated[
    str | None,
    typer.Option(
        "--database",
        metavar="URL",
        envvar="STROKEWISE_DATABASE",
        help="A PostgreSQL URL, to use in place of SQLite in the data folder.",
    ),
]
