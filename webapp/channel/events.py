"""The channel's events, and who may send each. A handler parses, makes one call, and replies."""

from collections.abc import Callable
from typing import NamedTuple

from algorithms.errors import InputError
from algorithms.formats.records import checked
from algorithms.results import StrokeResult
from webapp.boards.session import DRAW, OWNER, WATCH
from webapp.channel import boards, presence
from webapp.channel.client import Client
from webapp.channel.strokes import Batch, StrokeName
from webapp.storage.links import no_such_link

ALONE = "alone"  # The role of a connection that has joined nothing.
REFUSALS = {
    ALONE: "this connection has not joined a board",
    WATCH: "this link is for watching",
    DRAW: "only the presenter may do that",
}


class Event(NamedTuple):
    handler: Callable[[Client, object], object]
    roles: set[str]


def on_points(client: Client, payload: object) -> None:
    client.extend(checked(payload, Batch, "invalid_stroke"))


def on_end(client: Client, payload: object) -> StrokeResult:
    return client.end(checked(payload, Batch, "invalid_stroke"))


def on_cancel(client: Client, payload: object) -> None:
    client.cancel(checked(payload, StrokeName, "invalid_stroke").id)


EVENTS = {
    "stroke:points": Event(on_points, {OWNER, DRAW, ALONE}),
    "stroke:end": Event(on_end, {OWNER, DRAW, ALONE}),
    "stroke:cancel": Event(on_cancel, {OWNER, DRAW, ALONE}),
    "board:join": Event(boards.on_join, {OWNER, DRAW, WATCH, ALONE}),
    "board:read": Event(boards.on_read, {OWNER, DRAW, WATCH}),
    "board:change": Event(boards.on_change, {OWNER, DRAW}),
    "room:name": Event(presence.on_name, {OWNER, DRAW, WATCH}),
    "room:cursor": Event(presence.on_cursor, {OWNER, DRAW}),
    "room:laser": Event(presence.on_laser, {OWNER}),
    "room:view": Event(presence.on_view, {OWNER}),
    "room:lab": Event(presence.on_lab, {OWNER}),
}


def handle(client: Client, event: str, payload: object) -> object:
    person = client.person
    if person and not client.rooms.holds(person):
        raise no_such_link()
    role = person.session.role if person else ALONE
    if role not in EVENTS[event].roles:
        raise InputError("forbidden", REFUSALS[role])
    return EVENTS[event].handler(client, payload)
