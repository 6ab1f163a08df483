"""Keeps a Client for each connection, routes its events, and checks on them all twice a second."""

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
from webapp.channel.client import Client, Connection
from webapp.channel.events import EVENTS, handle
from webapp.channel.limits import ConnectionLimits
from webapp.errors import error_body
from webapp.storage import Database

FAULT = "the server met a fault of its own, which is in its log"
CHECK_SECONDS = 0.5
CHECKS_PER_HEARTBEAT = 6


class EventRouter:
    """Events skip Flask's request context, which would cost more than most of them do."""

    def __init__(self, app: Flask, socketio: SocketIO, database: Database) -> None:
        self._app = app
        self._server = socketio.server  # type: ignore[attr-defined]
        self._rooms = RoomRegistry(socketio, database)
        self._limits = ConnectionLimits(self._server.eio)
        self._clients: dict[str, Client] = {}
        self._checker: gevent.Greenlet[[], None] | None = None
        self._server.on("connect", self._connect)
        self._server.on("disconnect", self._disconnect)
        for event in EVENTS:
            self._server.on(event, partial(self._dispatch, event))

    def _connect(self, sid: str, environ: WSGIEnvironment, _auth: object = None) -> None:
        connection = Connection(
            sid,
            emit=partial(self._emit, sid),
            charge=partial(self._limits.charge, self._engine_sid(sid)),
            is_owner=partial(self._is_owner, environ),
        )
        self._clients[sid] = Client(connection, self._rooms)
        self._checker = self._checker or gevent.spawn(self._check_forever)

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
            client.connection.emit("stroke:error", {"id": stroke_id, **body})
        return body

    def _emit(self, sid: str, event: str, payload: object) -> None:
        self._server.emit(event, _encoded(payload), to=sid, ignore_queue=True)

    def _is_owner(self, environ: WSGIEnvironment) -> bool:
        with self._app.request_context(dict(environ)):
            return is_owner()

    def _check_forever(self) -> None:
        for number in count(1):
            gevent.sleep(CHECK_SECONDS)
            try:
                self._check(is_heartbeat=number % CHECKS_PER_HEARTBEAT == 0)
            except InputError:
                continue  # The database is away, which those who need it are told.
            except Exception:
                self._app.logger.exception("A check of the rooms failed")

    def _check(self, *, is_heartbeat: bool) -> None:
        self._limits.cut_off_stalled()
        self._rooms.announce_people(everywhere=is_heartbeat)
        for sid, client in list(self._clients.items()):
            is_shut_out = client.person and not self._rooms.holds(client.person)
            if is_shut_out or (client.came_as_owner and not client.connection.is_owner()):
                self._limits.close(self._engine_sid(sid))
            if client.came_as_owner:
                gevent.sleep(0)  # Checking many cookies in a row would hold up a pen.
        for person in self._rooms.revoked_guests():
            self._limits.close(self._engine_sid(person.sid))
        if is_heartbeat:
            self._rooms.announce_heads()

    def _engine_sid(self, sid: str) -> str:
        """Engine.IO's name for a client."""
        return str(self._server.manager.eio_sid_from_sid(sid, "/"))


def _encoded(payload: object) -> msgspec.Raw | None:
    """Socket.IO would search every list and dict in it for binary data."""
    return None if payload is None else msgspec.Raw(msgspec.json.encode(payload))
