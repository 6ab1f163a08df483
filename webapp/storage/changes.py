"""A board's log. The database numbers the changes, so any number of processes may append."""

from dataclasses import dataclass

import msgspec
import sqlalchemy as sa

from algorithms.errors import InputError
from webapp.storage.boards import no_such_board
from webapp.storage.database import Database
from webapp.storage.tables import board_changes, boards, now

MAX_BOARD_BYTES = 128 * 2**20
PAGE_BYTES = 2**20
LAST_SEQ = 2**31 - 1

_log = board_changes.c
_BOARD = sa.bindparam("board", type_=sa.String)
# Built once, since building a statement costs more than running it.
_LOCK = sa.select(boards.c.head, boards.c.size).where(boards.c.id == _BOARD).with_for_update()
_ADVANCE = boards.update().where(boards.c.id == _BOARD)
_INSERT = board_changes.insert()
_ENTRIES = sa.select(_log.seq, _log.author, _log.at, _log.body).where(_log.board_id == _BOARD)
_BY_ID = _ENTRIES.where(_log.id == sa.bindparam("change"))
_IN_RANGE = (_log.seq > sa.bindparam("since")) & (_log.seq <= sa.bindparam("until"))
_RANGE = _ENTRIES.where(_IN_RANGE).order_by(_log.seq)


@dataclass(frozen=True)
class Entry:
    seq: int  # counts from 1, with no gaps
    author: str
    at: int
    change: msgspec.Raw


def append(
    database: Database, board: str, author: str, change_id: str, body: bytes, reverses: str | None
) -> Entry:
    """Commits a change, unless the log has it already. `reverses` is one it undoes or redoes.

    A board in the bin still takes changes, so a tab that was open on it loses nothing.
    """
    with database.write() as connection:
        if not (state := connection.execute(_LOCK, {"board": board}).first()):
            raise no_such_board()
        if known := _find(connection, board, change_id):
            return known
        if reverses is not None:
            _check_own(_find(connection, board, reverses), author)
        seq, size, at = state.head + 1, state.size + len(body), now()
        if size > MAX_BOARD_BYTES:
            message = f"a board holds {MAX_BOARD_BYTES // 2**20} MiB of changes; start another"
            raise InputError("board_full", message)
        row = {"board_id": board, "id": change_id, "author": author, "body": body}
        connection.execute(_INSERT, {**row, "seq": seq, "at": at})
        connection.execute(_ADVANCE, {"board": board, "head": seq, "size": size, "changed_at": at})
    return Entry(seq, author, at, msgspec.Raw(body))


def page_after(
    database: Database, board: str, since: int, until: int = LAST_SEQ
) -> tuple[list[Entry], bool]:
    """The next entries, and whether more may follow as far as `until`."""
    entries, size = [], 0
    values, options = {"board": board, "since": since, "until": until}, {"yield_per": 64}
    with (
        database.read() as connection,
        connection.execute(_RANGE, values, execution_options=options) as rows,
    ):
        for seq, author, at, body in rows:
            entries.append(Entry(seq, author, at, msgspec.Raw(body)))
            size += len(body)
            if size >= PAGE_BYTES:
                return entries, True
    return entries, False


def _find(connection: sa.Connection, board: str, change_id: str) -> Entry | None:
    row = connection.execute(_BY_ID, {"board": board, "change": change_id}).first()
    return Entry(row.seq, row.author, row.at, msgspec.Raw(row.body)) if row else None


def _check_own(target: Entry | None, author: str) -> None:
    if target is None or target.author != author:
        raise InputError("invalid_change", "only a change of your own can be undone or redone")
