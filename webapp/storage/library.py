"""The owner's own shapes, each a JSON body under its name."""

import secrets

import sqlalchemy as sa

from webapp.storage.database import Database
from webapp.storage.tables import library_entries

_entries = library_entries.c


def revisions(database: Database) -> tuple[str, ...]:
    """A quick value that differs whenever the library does."""
    with database.read() as connection:
        return tuple(connection.scalars(sa.select(_entries.revision).order_by(_entries.name)))


def bodies(database: Database) -> list[bytes]:
    with database.read() as connection:
        return list(connection.scalars(sa.select(_entries.body).order_by(_entries.name)))


def put(database: Database, name: str, body: bytes) -> None:
    with database.write() as connection:
        connection.execute(library_entries.delete().where(_entries.name == name))
        row = {"name": name, "revision": secrets.token_hex(8), "body": body}
        connection.execute(library_entries.insert(), row)


def remove(database: Database, name: str) -> None:
    database.change(library_entries.delete().where(_entries.name == name))
