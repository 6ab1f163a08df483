"""Socket.IO, set up for many small messages that must stay in order."""

import json
from typing import Any

import msgspec
from engineio.payload import Payload
from flask import Flask
from flask_socketio import SocketIO
from socketio import Manager

from webapp.channel.websocket import BoundedWebSocket
from webapp.config import MAX_MESSAGE_BYTES


def open_socketio(app: Flask, queue: Manager | None) -> SocketIO:
    # Over slow polling, one request carries every batch since the last. The default allows 16.
    Payload.max_decode_packets = 2_000
    socketio = SocketIO(
        app,
        async_mode="gevent",
        async_handlers=False,  # The default runs a client's events out of order.
        client_manager=queue,
        json=FastJson,
        max_http_buffer_size=MAX_MESSAGE_BYTES,
        # A page learns of a silent break within the sum of these, in seconds.
        ping_interval=5,
        ping_timeout=15,
    )
    # Engine.IO has no option for its websocket class or for that class's limits.
    engine = socketio.server.eio  # type: ignore[attr-defined]
    engine._async = {**engine._async, "websocket": BoundedWebSocket}
    return socketio


class FastJson:
    """What Socket.IO needs of a json module. It also encodes our dataclasses."""

    @staticmethod
    def dumps(value: object, **_: object) -> str:
        return msgspec.json.encode(value).decode()

    @staticmethod
    def loads(text: str) -> Any:
        try:
            return msgspec.json.decode(text)
        except msgspec.DecodeError:
            # Python clients write NaN. Raising here would drop their other strokes with the
            # connection, so let it through to be refused by name.
            # Half of a surrogate pair gets here too, and could not be sent on to anyone.
            lenient = json.dumps(json.loads(text), ensure_ascii=False)
            return json.loads(lenient.encode(errors="replace"))
