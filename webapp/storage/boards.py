"""The list of boards. What is on one is in `changes`."""

import secrets
from collections.abc import Collection
from dataclasses import dataclass

import sqlalchemy as sa

from algorithms.errors import InputError
from webapp.storage.database import Database
from webapp.storage.tables import board_changes, boards, now

NO_SUCH_BOARD = "there is no such board; it may have been deleted"


@dataclass(frozen=True)
class Board:
    id: str
    title: str
    created_at: int
    changed_at: int
    deleted_at: int | None
    head: int
    size: int
    thumbnail: str | None


def no_such_board() -> InputError:
    return InputError("not_found", NO_SUCH_BOARD)


def create(database: Database, title: str) -> str:
    with database.write() as connection:
        return _insert(connection, title=title, head=0, size=0)


def find(database: Database, board_id: str) -> Board:
    """A board that is not in the bin."""
    query = boards.select().where(boards.c.id == board_id, boards.c.deleted_at.is_(None))
    return Board(*database.one(query, NO_SUCH_BOARD))


def heads(database: Database, board_ids: Collection[str]) -> dict[str, int]:
    query = sa.select(boards.c.id, boards.c.head).where(boards.c.id.in_(board_ids))
    return {row.id: row.head for row in database.rows(query)}


def listed(database: Database, *, deleted: bool, limit: int, skip: int = 0) -> list[Board]:
    """Those in the bin or those out of it, last changed first."""
    query = boards.select().where(boards.c.deleted_at.is_not(None) == deleted)
    query = query.order_by(boards.c.changed_at.desc(), boards.c.id).offset(skip).limit(limit)
    return [Board(*row) for row in database.rows(query)]


def update(database: Database, board_id: str, **values: object) -> None:
    if not database.change(boards.update().where(boards.c.id == board_id).values(values)):
        raise no_such_board()


def duplicate(database: Database, board_id: str, title: str, until: int | None = None) -> str:
    """Copies the log, all of it or as far as an entry, so the copy keeps its history."""
    with database.write() as connection:
        query = boards.select().where(boards.c.id == board_id).with_for_update()
        if not (old := connection.execute(query).first()):
            raise no_such_board()
        head = old.head if until is None else min(max(until, 0), old.head)
        owner, *others = board_changes.c
        chosen = (owner == board_id) & (board_changes.c.seq <= head)
        size = sa.select(sa.func.sum(sa.func.length(board_changes.c.body))).where(chosen)
        values = {"title": title, "head": head, "size": connection.scalar(size) or 0}
        copy = _insert(connection, **values, thumbnail=old.thumbnail if head == old.head else None)
        log = sa.select(sa.literal(copy), *others).where(chosen)
        connection.execute(board_changes.insert().from_select([owner, *others], log))
        return copy


def destroy(database: Database, board_id: str) -> None:
    """Only a board in the bin can be destroyed."""
    binned = (boards.c.id == board_id) & boards.c.deleted_at.is_not(None)
    if not database.change(boards.delete().where(binned)):
        raise no_such_board()


def _insert(connection: sa.Connection, **values: object) -> str:
    board_id, at = secrets.token_hex(8), now()
    connection.execute(boards.insert().values(id=board_id, created_at=at, changed_at=at, **values))
    return board_id
