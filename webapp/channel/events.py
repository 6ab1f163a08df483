"""The channel's events. Each parses its payload, makes one call, and replies."""

from collections.abc import Callable
from functools import partial

from flask import current_app, request
from flask_socketio import SocketIO

from algorithms.errors import InputError
from algorithms.formats.records import checked
from algorithms.results import StrokeResult
from webapp.channel import boards
from webapp.channel.client import Client
from webapp.channel.strokes import Batch, StrokeName
from webapp.choices import model_store
from webapp.errors import error_body

Handler = Callable[[Client, object], object]

FAULT = "the server met a fault of its own, which is in its log"


def on_points(client: Client, payload: object) -> None:
    client.extend(checked(payload, Batch, "invalid_stroke"))


def on_end(client: Client, payload: object) -> StrokeResult:
    return client.end(checked(payload, Batch, "invalid_stroke"))


def on_cancel(client: Client, payload: object) -> None:
    client.cancel(checked(payload, StrokeName, "invalid_stroke").id)


HANDLERS: dict[str, Handler] = {
    "stroke:points": on_points,
    "stroke:end": on_end,
    "stroke:cancel": on_cancel,
    "board:join": boards.on_join,
    "board:read": boards.on_read,
    "board:change": boards.on_change,
}


class StrokeEvents:
    """Keeps a Client for each connection, and routes its events to HANDLERS."""

    def __init__(self, socketio: SocketIO) -> None:
        self._socketio = socketio
        self._clients: dict[str, Client] = {}
        socketio.on_event("connect", self._connect)
        socketio.on_event("disconnect", self._disconnect)
        for event in HANDLERS:
            socketio.on_event(event, partial(self._dispatch, event))

    def _connect(self, _auth: object) -> None:
        self._clients[_sid()] = Client(partial(self._socketio.emit, to=_sid()), model_store())

    def _disconnect(self, _reason: object) -> None:
        self._clients.pop(_sid()).leave()

    def _dispatch(self, event: str, payload: object = None, *_: object) -> object:
        client = self._clients[_sid()]
        try:
            return HANDLERS[event](client, payload)
        except InputError as error:
            body = error_body(error)
        except Exception:
            current_app.logger.exception("The event %s failed", event)
            body = error_body(InputError("internal_server_error", FAULT))
        if event.startswith("stroke:"):
            # Batches are usually sent with no acknowledgement, so the error is an event as well.
            stroke_id = payload.get("id") if isinstance(payload, dict) else None
            client.emit("stroke:error", {"id": stroke_id, **body})
        return body


def _sid() -> str:
    sid: str = request.sid  # type: ignore[attr-defined]
    return sid
