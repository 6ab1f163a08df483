"""Runs the app on gevent's server."""

import os
import signal
import socket
import sys
from collections.abc import Callable

import gevent
from gevent.event import Event
from gevent.pywsgi import WSGIHandler, WSGIServer

from algorithms.errors import InputError
from webapp.access import sign_in_link
from webapp.address import remember_address
from webapp.app import create_app
from webapp.config import Settings

# How long a worker thread may keep the interpreter from the serving thread. The default is 5 ms.
SWITCH_SECONDS = 0.0002


class Handler(WSGIHandler):
    def handle(self) -> None:
        # Otherwise the second of two small messages waits 40 ms for the first to be acknowledged.
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        super().handle()

    def run_application(self) -> None:
        # Otherwise a websocket's last frames are read as another HTTP request.
        if self.headers.get("Upgrade", "").lower() == "websocket":
            self.close_connection = True
        super().run_application()


def serve(settings: Settings, on_ready: Callable[[str], None]) -> None:
    """Serve until Ctrl-C or SIGTERM. `on_ready` is given the owner's link once it works."""
    sys.setswitchinterval(SWITCH_SECONDS)
    server = _listen(settings)
    stopping = Event()
    # A KeyboardInterrupt that lands in an event handler would be swallowed there.
    for number in (signal.SIGINT, signal.SIGTERM):
        gevent.signal_handler(number, stopping.set)
    url = _url(settings.host, server.socket.getsockname()[1])
    remember_address(settings.data, url)
    on_ready(sign_in_link(url, settings.data))
    stopping.wait()
    server.stop(timeout=0)


def _listen(settings: Settings) -> WSGIServer:
    app = create_app(settings)
    server = WSGIServer((settings.host, settings.port), app, handler_class=Handler, log=None)
    try:
        server.start()
    except OSError as error:
        cause = (
            error.strerror if isinstance(error, socket.gaierror) else os.strerror(error.errno or 0)
        )
        message = f"cannot listen on {settings.host} port {settings.port}: {cause}"
        raise InputError("cannot_listen", f"{message}; try another --port or --host") from None
    return server


def _url(host: str, port: int) -> str:
    # "Every interface" is not an address that a browser can open.
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
