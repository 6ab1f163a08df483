"""Options that an environment variable can give too, and those that name the stored data."""

from pathlib import Path
from typing import Annotated, Any

import typer

DATA_HELP = "Where boards and studies are kept. The default is your user's data folder."
DATABASE_HELP = "A PostgreSQL URL, to use in place of SQLite in the data folder."


def setting(name: str, metavar: str | None, help: str, **more: Any) -> Any:
    variable = f"STROKEWISE_{name.upper().replace('-', '_')}"
    return typer.Option(f"--{name}", metavar=metavar, envvar=variable, help=help, **more)


DataFolder = Annotated[Path | None, setting("data", "DIR", DATA_HELP)]
DatabaseUrl = Annotated[str | None, setting("database", "URL", DATABASE_HELP)]
