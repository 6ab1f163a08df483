"""One connection's place at a stored board. Knows nothing of sockets."""

from dataclasses import dataclass

import msgspec

from webapp.boards.changes import Change
from webapp.storage import Database, changes

OWNER = "owner"  # The author on all the owner's devices, which therefore share one undo history.


@dataclass(frozen=True)
class Seat:
    database: Database
    board: str
    author: str

    @property
    def room(self) -> str:
        return f"board:{self.board}"

    def append(self, change: Change) -> changes.Entry:
        body, reverses = msgspec.json.encode(change), change.undo or change.redo
        return changes.append(self.database, self.board, self.author, change.id, body, reverses)

    def page_after(self, since: int) -> dict[str, object]:
        entries, more = changes.page_after(self.database, self.board, since)
        return {"entries": entries, "more": more}
