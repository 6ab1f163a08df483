"""Light clients for load: they send what the board's page sends, and only count what they get.

They are greenlets, so gevent must have patched the standard library.
"""

import json
import random
import secrets
import time
from bisect import bisect_right
from collections import defaultdict, deque
from collections.abc import Sequence
from functools import lru_cache
from http.client import HTTPConnection
from typing import Any
from urllib.parse import urlsplit

import gevent
import msgspec
from gevent.event import AsyncResult

from tests.harness.boards import drawn
from tests.harness.channel import Channel, Ink, batch

FRAME_MS = 1000 / 60
PAUSE_SECONDS = (0.1, 1.0)
TIDY_AFTER_SECONDS = 0.2
TIDY_CONTEXT = 8


class Tally:
    def __init__(self) -> None:
        self.times: dict[str, list[float]] = defaultdict(list)  # in milliseconds
        self.counts: dict[str, int] = defaultdict(int)
        self.sent: dict[tuple[str, int], float] = {}  # by stroke and first index of a batch
        self.finished: list[tuple[Ink, Any]] = []  # each stroke with its result

    def since(self, name: str, start: float) -> None:
        self.times[name].append(1000 * (time.perf_counter() - start))


class Listener:
    """A connection that reads all the time, as a browser does."""

    def __init__(self, channel: Channel, tally: Tally, *, is_timed: bool = False) -> None:
        self.channel, self.tally, self._is_timed = channel, tally, is_timed
        self._answers: dict[int, AsyncResult[Any]] = defaultdict(AsyncResult)
        self._reader = gevent.spawn(self._read)

    def call(self, event: str, payload: object) -> Any:
        ticket = self.channel.ask(event, payload)
        answer = self._answers[ticket].get(timeout=60)
        del self._answers[ticket]
        return answer

    def close(self) -> None:
        self._reader.kill()
        self.channel.vanish()

    def _read(self) -> None:
        self.channel.socket.settimeout(None)
        while message := str(self.channel.socket.recv()):
            if message == "2":
                self.channel.socket.send("3")
            elif message.startswith("43"):
                head, bracket, rest = message.partition("[")
                self._answers[int(head[2:])].set(next(iter(json.loads(bracket + rest)), None))
            elif message.startswith('42["stroke:preview'):
                self.tally.counts["previews"] += 1
            elif self._is_timed and message.startswith('42["room:frame'):
                self._time(message)

    def _time(self, frame: str) -> None:
        for stroke, start, count in _ink_in(frame):
            self.tally.counts["points seen"] += count
            # The first batch in a frame is the one that has waited longest.
            self.tally.since("ink to viewer", self.tally.sent[stroke, start])


class Drawer(Listener):
    """Draws strokes at their recorded pace, stores each, and asks for tidying in each pause."""

    def draw(self, inks: Sequence[Ink], tidy_url: str, seconds: float, seed: int) -> None:
        chance, deadline = random.Random(seed), time.perf_counter() + seconds
        recent: deque[Ink] = deque(maxlen=TIDY_CONTEXT)
        tidier, chores = _Tidier(tidy_url, self.tally), []
        gevent.sleep(chance.uniform(0, 1))
        while time.perf_counter() < deadline:
            name = secrets.token_hex(6)
            recent.append(ink := _placed(chance.choice(inks), len(chores)))
            chores.append(gevent.spawn(self._lift, name, ink, self._stream(name, ink)))
            if (pause := chance.uniform(*PAUSE_SECONDS)) > TIDY_AFTER_SECONDS:
                chores.append(gevent.spawn_later(TIDY_AFTER_SECONDS, tidier.ask, list(recent)))
            gevent.sleep(pause)
        gevent.joinall(chores, raise_error=True)

    def _stream(self, name: str, ink: Ink) -> int:
        """One batch a frame. Gives the index of the points that are left for the end."""
        began, sent, frame = time.perf_counter(), 0, 0
        while True:
            frame += 1
            due = began + frame * FRAME_MS / 1000
            gevent.sleep(max(0, due - time.perf_counter()))
            self.tally.since("the generator's own delay", due)
            reached = bisect_right(ink["t"], ink["t"][0] + frame * FRAME_MS)
            if reached == len(ink["t"]):
                return sent
            if reached > sent:
                self.tally.sent[name, sent] = time.perf_counter()
                self.channel.emit("stroke:points", batch(name, ink, sent, reached))
                sent = reached

    def _lift(self, name: str, ink: Ink, sent: int) -> None:
        counts = self.tally.counts
        counts["strokes"] += 1
        counts["points shown"] += len(ink["x"]) if sent else 0
        self.tally.sent[name, sent] = lifted = time.perf_counter()
        saving = gevent.spawn(self.call, "board:change", drawn(name, ink))
        result = self.call("stroke:end", batch(name, ink, sent))
        self.tally.since("pen-up to result", lifted)
        counts["results"] += "error" not in result
        receipt = saving.get()
        counts["stored"] += "seq" in receipt
        self.tally.since("pen-up to stored", lifted)
        self.tally.finished.append((ink, result))


class _Tidier:
    def __init__(self, url: str, tally: Tally) -> None:
        self._url, self._tally = urlsplit(url), tally
        self._idle: list[HTTPConnection] = []

    def ask(self, strokes: list[Ink]) -> None:
        connection = self._idle.pop() if self._idle else HTTPConnection(self._url.netloc)
        question = msgspec.json.encode({"strokes": strokes, "focus": [len(strokes) - 1]})
        asked = time.perf_counter()
        connection.request("POST", self._url.path, question)
        response = connection.getresponse()
        response.read()
        self._tally.since("tidying", asked)
        self._tally.counts["tidyings refused"] += response.status != 200
        self._idle.append(connection)


def _placed(ink: Ink, number: int) -> Ink:
    """Each stroke goes beside the last, as it would on a board."""
    shift = 400 * (number % 16) - min(ink["x"])
    return ink | {"x": [round(x + shift, 3) for x in ink["x"]]}


@lru_cache(maxsize=64)
def _ink_in(frame: str) -> list[tuple[str, int, int]]:
    """Every viewer gets the same text, so it is parsed once."""
    strokes = [
        one
        for update in msgspec.json.decode(frame[2:])[1]
        for one in update.get("strokes", {}).items()
    ]
    return [
        (name, update.get("from", 0), len(update["x"])) for name, update in strokes if "x" in update
    ]
