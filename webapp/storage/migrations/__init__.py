"""Brings a database up to date. A revision is the number that its file's name starts with."""

from pathlib import Path

from sqlalchemy import Connection, inspect, text

from algorithms.errors import InputError

FOLDER = Path(__file__).parent


def migrate(connection: Connection) -> None:
    known = sorted(path.name.partition("_")[0] for path in FOLDER.glob("versions/[0-9]*.py"))
    current = _revision(connection)
    if current is not None and current not in known:
        message = "the database was written by a later Strokewise; upgrade to open it"
        raise InputError("cannot_store", message)
    if current != known[-1]:
        upgrade(connection, "head")


def upgrade(connection: Connection, revision: str) -> None:
    # Importing Alembic takes 0.2 s, which most starts can skip.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(FOLDER).replace("%", "%%"))
    command.upgrade(config, revision)


def _revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    return revision
