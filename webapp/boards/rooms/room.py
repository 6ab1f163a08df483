"""The people at one board on this process. Each process tells the whole room of its own."""

import secrets
from dataclasses import dataclass, field

import gevent
import msgspec
from flask_socketio import SocketIO

from webapp.boards.rooms.payloads import plain_name
from webapp.boards.rooms.presence import PresenceUpdate
from webapp.boards.session import DRAW, GUESTS, OWNER, WATCH, BoardSession

ROLES = (OWNER, DRAW, WATCH)
SHORTEST_FRAME = 1 / 40  # seconds
# A large room gets fewer and fuller frames, since each message has a cost whatever its size.
MESSAGES_PER_SECOND = 5_000
MOST_NAMED = 60


def audience(board: str, role: str) -> str:
    """Each role has its own Socket.IO room, so closing one shuts out a link on every process."""
    return f"board:{board}:{role}"


def everyone_at(board: str) -> list[str]:
    return [audience(board, role) for role in ROLES]


@dataclass
class Person:
    sid: str
    session: BoardSession
    room: "Room"
    given_name: str = ""
    # The sid stays private. This tells people apart, even two tabs of one author.
    id: str = field(default_factory=lambda: secrets.token_hex(6))

    @property
    def name(self) -> str:
        return self.given_name or ("Guest" if self.session.role in GUESTS else "Presenter")

    @property
    def next_update(self) -> PresenceUpdate:
        """Whatever is put here goes out with the next frame."""
        return self.room.update_of(self)

    def rename(self, name: str) -> None:
        self.given_name = plain_name(name)
        self.room.has_changed = True


class Room:
    def __init__(self, socketio: SocketIO, board: str) -> None:
        self.board = board
        self.people: dict[str, Person] = {}  # by sid
        self.has_changed = False  # since its people were last announced
        self._socketio = socketio
        self._part = secrets.token_hex(6)
        self._updates: dict[str, PresenceUpdate] = {}
        self._frame_sender: gevent.Greenlet[[], None] | None = None

    def emit(self, event: str, payload: object, skip: str | None = None) -> None:
        """To everyone at the board, on any process. It is encoded once."""
        rooms = everyone_at(self.board)
        encoded = msgspec.Raw(msgspec.json.encode(payload))
        self._socketio.emit(event, encoded, to=rooms, skip_sid=skip)  # type: ignore[arg-type]

    def update_of(self, person: Person) -> PresenceUpdate:
        if not self._frame_sender:  # A greenlet that has finished is false too.
            self._frame_sender = gevent.spawn(self._send_frames)
        return self._updates.setdefault(person.sid, PresenceUpdate(person.id, person.name))

    def announce_people(self) -> None:
        self.has_changed = False
        ranked = sorted(self.people.values(), key=lambda person: ROLES.index(person.session.role))
        named = [{"id": p.id, "name": p.name, "role": p.session.role} for p in ranked[:MOST_NAMED]]
        newest = next(reversed(self.people.values())).id if ranked else None
        report = {"part": self._part, "people": named, "count": len(ranked), "newest": newest}
        self.emit("room:people", report)

    def _send_frames(self) -> None:
        while self._updates:
            updates, self._updates = self._updates, {}
            only_sender = next(iter(updates)) if len(updates) == 1 else None
            self.emit("room:frame", list(updates.values()), skip=only_sender)
            gevent.sleep(max(SHORTEST_FRAME, len(self.people) / MESSAGES_PER_SECOND))
