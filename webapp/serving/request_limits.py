"""Limits on each address's HTTP requests, sized for a class of 200 behind one router.

The owner, and programs on the server's own computer, have none.
"""

import time
from contextlib import ExitStack
from ipaddress import IPv6Address, IPv6Network

from flask import Flask, g, request
from gevent.lock import Semaphore
from werkzeug.exceptions import TooManyRequests

from webapp.access import is_owner
from webapp.access.network import address_of, is_loopback
from webapp.config import MAX_MESSAGE_BYTES

REQUESTS_PER_SECOND = 1_000
BURST = 40_000  # A board's page is about a hundred files, and a class opens it all at once.
MAX_BODY_BYTES_HELD = 128 * 2**20
MAX_WAITING = 600  # requests to recognise, tidy or experiment
SWEEP_SECONDS = 60
RECOGNISING = ("participant.read", "rooms.tidy")  # as does all of /api


class Allowance:
    """What one address is using."""

    def __init__(self) -> None:
        self.credit, self.counted_at = float(BURST), time.monotonic()
        self.body_bytes = 0
        self.waiting = 0
        # One job at a time leaves a worker thread for everyone else.
        self.turn = Semaphore()

    def spend(self) -> None:
        self._earn()
        if self.credit < 1:
            raise _refusal(f"makes over {REQUESTS_PER_SECOND:,} requests a second")
        self.credit -= 1

    def hold(self, size: int, held: ExitStack) -> None:
        if self.body_bytes + size > MAX_BODY_BYTES_HELD:
            raise _refusal(f"is sending over {MAX_BODY_BYTES_HELD // 2**20} MiB at once")
        self._count(held, "body_bytes", size)

    def take_turn(self, held: ExitStack) -> None:
        if self.waiting >= MAX_WAITING:
            raise _refusal(f"has {MAX_WAITING} requests waiting")
        self._count(held, "waiting", 1)
        held.enter_context(self.turn)

    def is_unused(self) -> bool:
        self._earn()
        return self.credit == BURST and not self.body_bytes and not self.waiting

    def _earn(self) -> None:
        then, self.counted_at = self.counted_at, time.monotonic()
        self.credit = min(BURST, self.credit + REQUESTS_PER_SECOND * (self.counted_at - then))

    def _count(self, held: ExitStack, counter: str, amount: int) -> None:
        setattr(self, counter, getattr(self, counter) + amount)
        held.callback(lambda: setattr(self, counter, getattr(self, counter) - amount))


class Throttle:
    def __init__(self) -> None:
        self._allowances: dict[str, Allowance] = {}
        self._swept_at = time.monotonic()

    def admit(self) -> None:
        if is_loopback(request.remote_addr or "") or is_owner():
            return
        allowance = self._allowance(network_of(request.remote_addr or ""))
        allowance.spend()
        if request.method in ("GET", "HEAD"):
            return
        held = g.held = ExitStack()
        stated = request.content_length
        size = MAX_MESSAGE_BYTES if stated is None else min(stated, MAX_MESSAGE_BYTES)
        allowance.hold(size, held)
        if request.path.startswith("/api/") or request.endpoint in RECOGNISING:
            request.get_data()  # First, or one slow upload would hold up its whole class.
            allowance.take_turn(held)

    def _allowance(self, address: str) -> Allowance:
        if time.monotonic() > self._swept_at + SWEEP_SECONDS:
            self._allowances = {a: b for a, b in self._allowances.items() if not b.is_unused()}
            self._swept_at = time.monotonic()
        if address not in self._allowances:
            self._allowances[address] = Allowance()
        return self._allowances[address]


def install(app: Flask) -> None:
    app.before_request(Throttle().admit)
    app.teardown_request(lambda _: g.pop("held", ExitStack()).close())


def network_of(peer: str) -> str:
    """One IPv6 device can choose any address of its /64."""
    address = address_of(peer)
    if isinstance(address, IPv6Address):
        return str(IPv6Network((int(address), 64), strict=False))
    return str(address)


def _refusal(excess: str) -> TooManyRequests:
    return TooManyRequests(f"Your address {excess}. Try again in a moment.", retry_after=1)
