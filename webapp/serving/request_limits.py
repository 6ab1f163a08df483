"""Limits on each address's HTTP requests, sized for a class of 200 behind one router.

The owner, and programs on the server's own computer, have none.
"""

import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from flask import Flask, g, request
from gevent.lock import Semaphore
from werkzeug.exceptions import TooManyRequests

from webapp.access import is_owner
from webapp.access.network import is_loopback, network_of
from webapp.config import MAX_MESSAGE_BYTES
from webapp.serving.token_bucket import TokenBucket

REQUESTS_PER_SECOND = 1_000
BURST = 40_000  # A board's page is about a hundred files, and a class opens it all at once.
MAX_BODY_BYTES_HELD = 128 * 2**20
MAX_WAITING = 600  # requests to recognise, tidy or experiment
SWEEP_SECONDS = 60
RECOGNISING = ("participant.read", "rooms.tidy")  # as does all of /api


class AddressUsage:
    def __init__(self) -> None:
        self._requests = TokenBucket(REQUESTS_PER_SECOND, BURST)
        self._body_bytes = self._waiting = 0
        # One job at a time leaves a worker thread for everyone else.
        self._turn = Semaphore()

    def count_request(self) -> None:
        if self._requests.tokens() < 1:
            raise _refusal(f"makes over {REQUESTS_PER_SECOND:,} requests a second")
        self._requests.spend(1)

    @contextmanager
    def body(self, size: int) -> Iterator[None]:
        if self._body_bytes + size > MAX_BODY_BYTES_HELD:
            raise _refusal(f"is sending over {MAX_BODY_BYTES_HELD // 2**20} MiB at once")
        self._body_bytes += size
        yield
        self._body_bytes -= size

    @contextmanager
    def turn(self) -> Iterator[None]:
        if self._waiting >= MAX_WAITING:
            raise _refusal(f"has {MAX_WAITING} requests waiting")
        self._waiting += 1
        with self._turn:
            yield
        self._waiting -= 1

    def is_idle(self) -> bool:
        return self._requests.tokens() == BURST and not self._body_bytes and not self._waiting


class RequestLimits:
    def __init__(self) -> None:
        self._usage: dict[str, AddressUsage] = defaultdict(AddressUsage)
        self._swept_at = time.monotonic()

    def admit(self) -> None:
        if is_loopback(request.remote_addr or "") or is_owner():
            return
        self._forget_idle()
        usage = self._usage[network_of(request.remote_addr or "")]
        usage.count_request()
        if request.method in ("GET", "HEAD"):
            return
        held = g.held = ExitStack()  # `close` passes no error into the contexts, so each finishes.
        stated = request.content_length
        size = MAX_MESSAGE_BYTES if stated is None else min(stated, MAX_MESSAGE_BYTES)
        held.enter_context(usage.body(size))
        if request.path.startswith("/api/") or request.endpoint in RECOGNISING:
            request.get_data()  # First, or one slow upload would hold up its whole class.
            held.enter_context(usage.turn())

    def _forget_idle(self) -> None:
        if time.monotonic() > self._swept_at + SWEEP_SECONDS:
            self._swept_at = time.monotonic()
            for address in [address for address, usage in self._usage.items() if usage.is_idle()]:
                del self._usage[address]


def install(app: Flask) -> None:
    app.before_request(RequestLimits().admit)
    app.teardown_request(lambda _: g.pop("held", ExitStack()).close())


def _refusal(excess: str) -> TooManyRequests:
    return TooManyRequests(f"Your address {excess}. Try again in a moment.", retry_after=1)
