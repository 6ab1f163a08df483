"""Accepts connections, within limits, and speaks HTTPS or HTTP as each one begins."""

import socket
import sys
from collections import Counter
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import gevent
from gevent.pywsgi import WSGIServer

from webapp.access.addresses import ServerAddresses
from webapp.access.network import network_of
from webapp.serving import connection

if TYPE_CHECKING:
    from webapp.access.tls import Tls

MAX_CONNECTIONS = 8_000
MAX_CONNECTIONS_PER_ADDRESS = 2_000  # A browser opens six, and a websocket.
SPARE_FILES = 200  # for the database, the log and the files being served
TLS_HANDSHAKE = b"\x16"


class Listener(WSGIServer):
    addresses: ServerAddresses
    tls: "Tls | None" = None

    def __init__(self, host: str, port: int) -> None:
        super().__init__(
            (host, port),
            backlog=2_048,
            spawn=_connection_limit(),
            handler_class=connection.ConnectionHandler,
            log=None,
            environ={"SERVER_NAME": host},  # Or gevent asks DNS for it, which can take seconds.
        )
        self._open: Counter[str] = Counter()

    def handle(self, sock: Any, address: Any) -> None:
        source = network_of(address[0])
        if self._open[source] >= MAX_CONNECTIONS_PER_ADDRESS and not self.addresses.is_proxy(
            address[0]
        ):
            return
        self._open[source] += 1
        try:
            # Each browser that has yet to accept the certificate breaks off a handshake.
            with suppress(OSError):
                self._serve_connection(sock, address)
        finally:
            self._open[source] -= 1
            if not self._open[source]:
                del self._open[source]

    def _serve_connection(self, sock: Any, address: Any) -> None:
        # Otherwise the second of two small messages waits 40 ms for the first to be acknowledged.
        sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        sock.settimeout(connection.PATIENCE)
        if self.tls is None or sock.recv(1, socket.MSG_PEEK) != TLS_HANDSHAKE:
            super().handle(sock, address)
            return
        with self.tls.context.wrap_socket(
            sock, server_side=True, do_handshake_on_connect=False
        ) as secure:
            with gevent.Timeout(connection.PATIENCE, TimeoutError):
                secure.do_handshake()
            super().handle(secure, address)


def _connection_limit() -> int:
    """macOS lets a process open 256 files, and Linux 1,024, until it asks for more."""
    if sys.platform == "win32":
        return MAX_CONNECTIONS
    import resource

    wanted = MAX_CONNECTIONS + SPARE_FILES
    soft, hard = (
        wanted if limit == resource.RLIM_INFINITY else min(limit, wanted)
        for limit in resource.getrlimit(resource.RLIMIT_NOFILE)
    )
    if soft < hard:
        with suppress(ValueError, OSError):
            ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
            resource.setrlimit(resource.RLIMIT_NOFILE, (hard, ceiling))
            soft = hard
    return max(soft - SPARE_FILES, soft // 2)
