"""One HTTP connection, which is closed if its client stalls."""

import io
import math
import time
from typing import Any

from gevent.pywsgi import WSGIHandler
from gevent.ssl import SSLSocket

PATIENCE = 30.0  # seconds of waiting for a client
SLOWEST_RATE = 1_000  # Each so many bytes of a request earn back a second of patience.
LINGER = 5.0  # seconds of discarding a refused body, so that its sender sees the refusal
PIECE = 2**16  # A reply goes in pieces, each of which must be taken within the patience.
SOCKET_KEY = "werkzeug.socket"  # where in a WSGI environment simple-websocket looks for one


class PacedReader(io.RawIOBase):
    """A plain timeout would wait for ever on a client that sends a byte now and then."""

    def __init__(self, sock: Any) -> None:
        self._socket = sock
        self._stream = sock.makefile("rb", buffering=0)
        self.gave_up = False
        self.restart()

    def restart(self) -> None:
        self._patience, self.deadline = PATIENCE, math.inf

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        started = time.monotonic()
        try:
            if self._patience <= 0 or started > self.deadline:
                raise TimeoutError
            self._socket.settimeout(self._patience)
            count: int = self._stream.readinto(buffer)
        except OSError:
            self.gave_up = True
            raise
        waited = time.monotonic() - started
        self._patience = min(PATIENCE, self._patience - waited + count / SLOWEST_RATE)
        return count

    def close(self) -> None:
        self._stream.close()
        super().close()


class ConnectionHandler(WSGIHandler):
    def __init__(self, sock: Any, address: Any, server: Any) -> None:
        self._reader = PacedReader(sock)
        super().__init__(sock, address, server, io.BufferedReader(self._reader))  # type: ignore[call-arg]

    def handle(self) -> None:
        with self.rfile:
            super().handle()

    def handle_one_request(self) -> Any:
        self._reader.restart()
        return super().handle_one_request()

    def get_environ(self) -> Any:
        environ = super().get_environ()
        environ["wsgi.url_scheme"] = "https" if isinstance(self.socket, SSLSocket) else "http"
        environ[SOCKET_KEY] = self.socket
        return environ

    def run_application(self) -> None:
        if self.headers.get("Upgrade", "").lower() == "websocket":
            self.close_connection = True  # Or its last frames are read as another request.
            self.socket.settimeout(None)  # The channel has pings of its own.
        super().run_application()
        self._reader.deadline = time.monotonic() + LINGER

    def handle_one_response(self) -> None:
        super().handle_one_response()
        if self._reader.gave_up:
            self.close_connection = True  # The rest of a body is no request.

    def _sendall(self, data: bytes) -> None:
        self.socket.settimeout(PATIENCE)
        for start in range(0, len(data), PIECE):
            super()._sendall(data[start : start + PIECE])  # type: ignore[misc]

    def _handle_client_error(self, error: Exception) -> Any:
        if isinstance(error, OSError):
            return None
        return super()._handle_client_error(error)  # type: ignore[misc]

    def handle_error(self, kind: Any, error: Any, traceback: Any) -> None:
        if isinstance(error, OSError):  # A client that stalls or leaves is no fault of ours.
            self.close_connection = True
        else:
            super().handle_error(kind, error, traceback)

    def log_error(self, msg: str, *args: object) -> None:
        """A malformed request is not logged, since it would be quoted with its link's secret."""
