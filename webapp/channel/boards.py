"""The events of a stored board: join it, read its log, and append to it."""

from typing import Annotated

import msgspec
from flask_socketio import emit, join_room, leave_room

from algorithms.errors import InputError
from algorithms.formats.records import checked
from webapp.access import is_owner
from webapp.boards.changes import Id, change_of
from webapp.boards.seat import OWNER, Seat
from webapp.channel.client import Client
from webapp.offload import offload
from webapp.storage import boards, current_database

QUICK_ITEMS = 20


class Join(msgspec.Struct):
    board: Id


class Read(msgspec.Struct):
    since: Annotated[int, msgspec.Meta(ge=0, lt=2**31)] = 0


def on_join(client: Client, payload: object) -> object:
    if not is_owner():
        raise InputError("forbidden", "stored boards are the owner's; open the sign-in link")
    board = boards.find(current_database(), checked(payload, Join, "invalid_request").board)
    if client.seat:
        leave_room(client.seat.room)
    client.seat = Seat(current_database(), board.id, OWNER)
    join_room(client.seat.room)
    return {"author": client.seat.author, "head": board.head}


def on_read(client: Client, payload: object) -> object:
    return _seat(client).page_after(checked(payload, Read, "invalid_request").since)


def on_change(client: Client, payload: object) -> object:
    seat = _seat(client)
    entry = seat.append(offload(lambda: change_of(payload), slow=_is_large(payload)))
    # A resend is announced again, since the first announcement may have died with a process.
    emit("board:entry", entry, to=seat.room, include_self=False)
    return {"seq": entry.seq, "author": entry.author, "at": entry.at}


def _seat(client: Client) -> Seat:
    if client.seat is None:
        raise InputError("forbidden", "this connection has not joined a board")
    return client.seat


def _is_large(payload: object) -> bool:
    parts = payload.values() if isinstance(payload, dict) else ()
    return any(isinstance(part, list | dict) and len(part) > QUICK_ITEMS for part in parts)
