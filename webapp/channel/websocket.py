"""A websocket that holds a bounded amount of what its client sends, and never waits for ever."""

from contextlib import suppress
from socket import SHUT_RDWR
from types import SimpleNamespace
from wsgiref.types import StartResponse, WSGIEnvironment

import gevent
import simple_websocket
from engineio.async_drivers.gevent import WebSocketWSGI

from webapp.channel.limits import MAX_WAITING_BYTES, MAX_WAITING_MESSAGES
from webapp.config import MAX_MESSAGE_BYTES
from webapp.serving.connection import SOCKET_KEY

CLOSING_SECONDS = 1
# With this many messages waiting, rest between reads: unpacking a flood takes time too.
BEHIND_MESSAGES = 100
REST_SECONDS = 0.02


class BoundedWebSocket(WebSocketWSGI):  # type: ignore[misc]
    """Stops reading a message at the limit. Engine.IO would buffer all of it, then look."""

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> object:
        # Compression would let a small frame unpack to any size before the limit is checked.
        environ.pop("HTTP_SEC_WEBSOCKET_EXTENSIONS", None)
        # Engine.IO puts its own timeout on `socket`, for sending too.
        self.socket = sock = environ[SOCKET_KEY]
        # All that simple-websocket asks of a socket. Its earlier releases call `send`.
        paced = SimpleNamespace(
            recv=self._read, send=sock.sendall, sendall=sock.sendall, close=sock.close
        )
        self.server_args.update(max_message_size=MAX_MESSAGE_BYTES, receive_bytes=2**13)
        self.ws = simple_websocket.Server(environ | {SOCKET_KEY: paced}, **self.server_args)
        return self.app(self)

    def close(self) -> None:
        with suppress(OSError), gevent.Timeout(CLOSING_SECONDS, False):
            super().close()
        with suppress(OSError):  # A client that has stalled will never close its own end.
            self.socket.shutdown(SHUT_RDWR)

    def _read(self, size: int) -> bytes:
        """The library reads as fast as a client sends, however far behind the handlers are."""
        waiting = self.ws.input_buffer
        if len(waiting) > MAX_WAITING_MESSAGES or sum(map(len, waiting)) > MAX_WAITING_BYTES:
            waiting.clear()
            raise ConnectionAbortedError("the client is flooding")
        # Even with no rest, since a socket that always has data would never give way.
        gevent.sleep(REST_SECONDS if len(waiting) > BEHIND_MESSAGES else 0)
        return bytes(self.socket.recv(size))
