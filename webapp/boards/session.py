"""One connection's role and authorship at a stored board. Knows nothing of sockets."""

from dataclasses import dataclass
from hashlib import sha256

import msgspec

from webapp.boards.changes import Change
from webapp.storage import Database, changes
from webapp.storage.links import Link

OWNER = "owner"  # Also the author on all the owner's devices, which so share one undo history.
DRAW = "draw"
WATCH = "watch"
GUESTS = (WATCH, DRAW)


@dataclass(frozen=True)
class BoardSession:
    database: Database
    board: str
    author: str
    link: Link | None = None

    @classmethod
    def of_guest(cls, database: Database, link: Link, key: str) -> "BoardSession":
        """Everyone sees the author, but only the browser that holds the key can be it."""
        digest = sha256(f"{link.board_id}:{key}".encode()).hexdigest()
        return cls(database, link.board_id, f"guest-{digest[:24]}", link)

    @property
    def role(self) -> str:
        return self.link.role if self.link else OWNER

    def append(self, change: Change) -> changes.Entry:
        body, reverses = msgspec.json.encode(change), change.undo or change.redo
        return changes.append(self.database, self.board, self.author, change.id, body, reverses)

    def page_after(self, since: int, until: int) -> tuple[list[changes.Entry], bool]:
        return changes.page_after(self.database, self.board, since, until)
