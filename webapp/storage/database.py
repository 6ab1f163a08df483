"""Transactions that are durable once they end, and that fail with a message for people."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import gevent
from sqlalchemy import URL, Connection, create_engine, event
from sqlalchemy.exc import ArgumentError, DatabaseError, OperationalError

from algorithms.errors import InputError
from webapp.storage.folder import private_file
from webapp.storage.migrations import migrate

FILE_NAME = "strokewise.sqlite"
LOCK_PATIENCE = 2.0  # seconds
LOCK_RETRY = 0.02


class Database:
    """Use `with database.write() as connection:`, and `read()` where nothing changes."""

    def __init__(self, url: str | URL) -> None:
        # A wait for a pooled connection would stop every greenlet, so the pool has no limit.
        # Parameters stay out of errors and logs, since they hold people's ink and links.
        self.engine = create_engine(url, max_overflow=-1, hide_parameters=True)
        self._is_sqlite = self.engine.dialect.name == "sqlite"
        if self._is_sqlite:
            event.listen(self.engine, "connect", _configure_sqlite)

    @contextmanager
    def read(self) -> Iterator[Connection]:
        with _explained(), self.engine.connect() as connection:
            yield connection

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """One transaction. Keep it short: SQLite has one writer at a time."""
        with _explained(), self.engine.begin() as connection:
            if self._is_sqlite:
                _take_write_lock(connection)
            yield connection


def open_database(folder: Path, url: str | None = None) -> Database:
    """The database at `url`, or else the folder's own, with its schema up to date."""
    address = url or URL.create("sqlite", database=str(private_file(folder, FILE_NAME)))
    try:
        database = Database(address)
    except (ArgumentError, ImportError) as error:
        raise InputError("cannot_store", f"cannot use the database URL: {error}") from None
    with database.write() as connection:
        migrate(connection)
    return database


def _configure_sqlite(connection: sqlite3.Connection, _: object) -> None:
    connection.isolation_level = None  # The driver's own BEGIN would leave migrations out.
    # With anything less than FULL, a power cut can lose acknowledged commits.
    # secure_delete overwrites what people have asked to be deleted.
    pragmas = ["journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"]
    for pragma in [*pragmas, "busy_timeout=5"]:
        connection.execute(f"PRAGMA {pragma}")


def _take_write_lock(connection: Connection) -> None:
    """SQLite's own waiting would hold up every client, so the waiting is done here."""
    deadline = time.monotonic() + LOCK_PATIENCE
    while True:
        try:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            return
        except OperationalError as error:
            if "locked" not in str(error.orig) or time.monotonic() > deadline:
                raise
        gevent.sleep(LOCK_RETRY)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except DatabaseError as error:
        # Its other subclasses, such as a broken constraint, are faults of ours.
        if type(error) not in (DatabaseError, OperationalError):
            raise
        message = f"the database cannot be used: {error.orig}"
        raise InputError("storage_unavailable", message) from error
