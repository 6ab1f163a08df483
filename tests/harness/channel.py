"""A Socket.IO client with no threads, so that order and timing are the server's alone."""

import json
import time
from collections import deque
from itertools import count
from typing import Any, Self

import websocket

Ink = dict[str, list[float]]


def batch(stroke_id: str, ink: Ink, start: int = 0, stop: int | None = None) -> dict[str, Any]:
    return {"id": stroke_id, "from": start} | {name: ink[name][start:stop] for name in ink}


class Channel:
    def __init__(self, url: str, **options: Any) -> None:
        address = f"ws{url.removeprefix('http')}/socket.io/?EIO=4&transport=websocket"
        self.socket = websocket.create_connection(
            address, timeout=30, skip_utf8_validation=True, **options
        )
        self.events: deque[tuple[str, Any]] = deque()
        self._answers: dict[int, Any] = {}
        self._tickets = count()
        self.socket.recv()  # Engine.IO's greeting
        self.socket.send("40")
        self.socket.recv()  # Socket.IO's

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.socket.close()

    def vanish(self) -> None:
        """Drop the connection with no farewell."""
        self.socket.shutdown()  # type: ignore[no-untyped-call]

    def emit(self, event: str, payload: object) -> None:
        self.socket.send(f"42{json.dumps([event, payload])}")

    def ask(self, event: str, payload: object) -> int:
        """Emit with an acknowledgement, and return the ticket for `answer`."""
        ticket = next(self._tickets)
        self.socket.send(f"42{ticket}{json.dumps([event, payload])}")
        return ticket

    def answer(self, ticket: int) -> Any:
        while ticket not in self._answers:
            self._receive()
        return self._answers.pop(ticket)

    def call(self, event: str, payload: object) -> Any:
        return self.answer(self.ask(event, payload))

    def wait_for(self, event: str) -> Any:
        """The payload of the next such event. Others before it are dropped."""
        deadline = time.monotonic() + 60  # Pings keep the socket's own timeout from coming.
        while True:
            assert time.monotonic() < deadline, f"no {event} came"
            if not self.events:
                self._receive()
                continue
            name, payload = self.events.popleft()
            if name == event:
                return payload

    def _receive(self) -> None:
        message = str(self.socket.recv())
        head, bracket, rest = message.partition("[")
        if message == "2":
            self.socket.send("3")  # pong
        elif head == "42":
            name, payload = json.loads(bracket + rest)
            self.events.append((name, payload))
        elif head.startswith("43"):
            self._answers[int(head[2:])] = next(iter(json.loads(bracket + rest)), None)
        else:
            raise ConnectionError("the server closed the channel")
