"""Keeps one client from costing the others anything. docs/limits.md states these limits.

Rates are per connection, never per address, since a whole class may share one.
"""

from typing import Any, NamedTuple
from wsgiref.types import WSGIEnvironment

import gevent

from webapp.serving.token_bucket import TokenBucket

MAX_CONNECTIONS = 2_000
MAX_CONNECTIONS_PER_ADDRESS = 1_000
# A client that sends faster is made to wait, so one that awaits its answers loses nothing.
MESSAGES_PER_SECOND = 1_000
BYTES_PER_SECOND = 16 * 2**20
BURST_SECONDS = 2
# With more than this waiting in either direction, it is flooding or stalled, and is cut off.
MAX_WAITING_MESSAGES = 5_000
MAX_WAITING_BYTES = 48 * 2**20


class Sender(NamedTuple):
    address: str
    messages: TokenBucket


class ConnectionLimits:
    """Stands between Engine.IO and Socket.IO, so it also meets messages that are no event."""

    def __init__(self, engine: Any) -> None:
        self._engine = engine
        self._inner = dict(engine.handlers)
        self._senders: dict[str, Sender] = {}
        engine.on("connect", self._connect)
        engine.on("message", self._message)
        engine.on("disconnect", self._disconnect)

    def close(self, connection: str) -> None:
        """What is already on its way to the client still goes.

        Engine.IO's `disconnect` would wait for a stalled client to take it.
        """
        if socket := self._engine.sockets.get(connection):
            socket.close(wait=False)

    def charge(self, connection: str, size: int) -> float:
        """For a message, or what it made the server send. Gives the seconds to wait."""
        sender = self._senders.get(connection)
        cost = max(1, MESSAGES_PER_SECOND * size / BYTES_PER_SECOND)
        return sender.messages.spend(cost) if sender else 0

    def cut_off_stalled(self) -> None:
        for connection in list(self._senders):
            self._cut_off_if_stalled(connection)

    def _connect(self, connection: str, environ: WSGIEnvironment) -> object:
        address = environ.get("REMOTE_ADDR", "")
        neighbours = sum(one.address == address for one in self._senders.values())
        if len(self._senders) >= MAX_CONNECTIONS or neighbours >= MAX_CONNECTIONS_PER_ADDRESS:
            return "the server has too many connections"
        messages = TokenBucket(MESSAGES_PER_SECOND, MESSAGES_PER_SECOND * BURST_SECONDS)
        self._senders[connection] = Sender(address, messages)
        return self._inner["connect"](connection, environ)

    def _message(self, connection: str, data: str | bytes) -> None:
        size = len(data) if isinstance(data, str | bytes) else 0
        gevent.sleep(self.charge(connection, size))  # Even with no wait, others get their turn.
        self._cut_off_if_stalled(connection)
        if connection in self._senders:
            try:
                self._inner["message"](connection, data)
            except (ValueError, TypeError, LookupError, RecursionError):
                self.close(connection)  # It does not speak Socket.IO, so it cannot be told why.

    def _disconnect(self, connection: str, reason: str) -> None:
        self._senders.pop(connection, None)
        self._inner["disconnect"](connection, reason)

    def _cut_off_if_stalled(self, connection: str) -> None:
        socket = self._engine.sockets.get(connection)
        waiting = socket.queue.queue if socket else ()
        size = sum(len(one.data) for one in waiting if one and isinstance(one.data, str))
        if len(waiting) > MAX_WAITING_MESSAGES or size > MAX_WAITING_BYTES:
            socket.queue.queue.clear()
            socket.close(wait=False, abort=True)
