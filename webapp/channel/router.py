"""Keeps a Client for each connection, routes its events, and makes the rounds."""

from functools import partial
from itertools import count
from wsgiref.types import WSGIEnvironment

import gevent
import msgspec
from flask import Flask
from flask_socketio import SocketIO

from algorithms.errors import InputError
from webapp.access import is_owner
from webapp.boards.rooms.registry import RoomRegistry
from webapp.channel.client import Client, Line
from webapp.channel.events import EVENTS, handle
from webapp.channel.limits import ConnectionLimits
from webapp.errors import error_body
from webapp.storage import Database

FAULT = "the server met a fault of its own, which is in its log"
ROUND_SECONDS = 0.5
ROUNDS_PER_HEARTBEAT = 6


class EventRouter:
    """Events skip Flask's request context, which would cost more than most of them do."""

    def __init__(self, app: Flask, socketio: SocketIO, database: Database) -> None:
        self._app = app
        self._server = socketio.server  # type: ignore[attr-defined]
        self._house = RoomRegistry(socketio, database)
        self._limits = ConnectionLimits(self._server.eio)
        self._clients: dict[str, Client] = {}
        self._warden: gevent.Greenlet[[], None] | None = None
        self._server.on("connect", self._connect)
        self._server.on("disconnect", self._disconnect)
        for event in EVENTS:
            self._server.on(event, partial(self._dispatch, event))

    def _connect(self, sid: str, environ: WSGIEnvironment, _auth: object = None) -> None:
        line = Line(
            sid,
            emit=partial(self._emit, sid),
            charge=partial(self._limits.charge, self._connection(sid)),
            is_owner=partial(self._is_owner, environ),
        )
        self._clients[sid] = Client(line, self._house)
        self._warden = self._warden or gevent.spawn(self._make_rounds)

    def _disconnect(self, sid: str, _reason: object) -> None:
        if client := self._clients.pop(sid, None):
            client.leave()

    def _dispatch(self, event: str, sid: str, payload: object = None, *_: object) -> object:
        client = self._clients[sid]
        try:
            return _encoded(handle(client, event, payload))
        except InputError as error:
            body = error_body(error)
        except Exception:
            self._app.logger.exception("The event %s failed", event)
            body = error_body(InputError("internal_server_error", FAULT))
        if event.startswith("stroke:"):
            # Batches are usually sent with no acknowledgement, so the error is an event as well.
            stroke_id = payload.get("id") if isinstance(payload, dict) else None
            client.line.emit("stroke:error", {"id": stroke_id, **body})
        return body

    def _emit(self, sid: str, event: str, payload: object) -> None:
        self._server.emit(event, _encoded(payload), to=sid, ignore_queue=True)

    def _is_owner(self, environ: WSGIEnvironment) -> bool:
        with self._app.request_context(dict(environ)):
            return is_owner()

    def _make_rounds(self) -> None:
        for number in count(1):
            gevent.sleep(ROUND_SECONDS)
            try:
                self._round(is_heartbeat=number % ROUNDS_PER_HEARTBEAT == 0)
            except InputError:
                continue  # The database is away, which those who need it are told.
            except Exception:
                self._app.logger.exception("A round of the rooms failed")

    def _round(self, *, is_heartbeat: bool) -> None:
        self._limits.cut_off_stalled()
        self._house.call_rolls(everywhere=is_heartbeat)
        for sid, client in list(self._clients.items()):
            is_shut_out = client.person and not self._house.holds(client.person)
            if is_shut_out or (client.came_as_owner and not client.line.is_owner()):
                self._limits.close(self._connection(sid))
            if client.came_as_owner:
                gevent.sleep(0)  # Checking many cookies in a row would hold up a pen.
        for person in self._house.unwelcome():
            self._limits.close(self._connection(person.sid))
        if is_heartbeat:
            self._house.tell_heads()

    def _connection(self, sid: str) -> str:
        """Engine.IO's name for a client."""
        return str(self._server.manager.eio_sid_from_sid(sid, "/"))


def _encoded(payload: object) -> msgspec.Raw | None:
    """Socket.IO would search every list and dict in it for binary data."""
    return None if payload is None else msgspec.Raw(msgspec.json.encode(payload))
