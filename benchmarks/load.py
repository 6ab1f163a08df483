"""Replays real ink at its real pace against one server process on loopback.

uv run python benchmarks/load.py FILE [SCENARIO...] [--seconds N] [--churn-seconds N]
"""

from gevent import monkey

monkey.patch_all()

# ruff: noqa: E402
import argparse
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import gevent
import msgspec

from algorithms import Stroke, recognize
from benchmarks.timing import print_times, resident_megabytes, spread_of_strokes
from tests.harness.channel import Ink, batch
from tests.harness.crowd import Drawer, Listener, Tally
from tests.harness.rooms import Room
from tests.harness.server import Server

LONGEST_STROKE_MS = 8_000
VISITORS = 20


class Load(NamedTuple):
    boards: int
    drawers: int  # on each board
    viewers: int = 0


LOADS = {
    "one": Load(1, 1),
    "boards": Load(30, 1),
    "class": Load(1, 30),
    "audience": Load(1, 1, 200),
    "boards-twice": Load(60, 1),
    "class-twice": Load(1, 60),
    "audience-twice": Load(1, 2, 400),
}


def run(server: Server, load: Load, inks: Sequence[Ink], seconds: float) -> None:
    tally, owner = Tally(), server.owner()
    rooms = [Room(server, owner) for _ in range(load.boards)]
    viewers = [Listener(rooms[0].join("watch"), tally, is_timed=True) for _ in range(load.viewers)]
    drawers = [(Drawer(r.join("draw"), tally), r) for r in rooms for _ in range(load.drawers)]
    pens = [
        gevent.spawn(drawer.draw, inks, f"{room.link('draw')}/tidy", seconds, seed)
        for seed, (drawer, room) in enumerate(drawers)
    ]
    gevent.joinall(pens, raise_error=True)
    gevent.sleep(0.5)  # The last frames are still on their way.
    for client in (*viewers, *(drawer for drawer, _ in drawers)):
        client.close()
    print_times(tally.times)
    print_counts(tally, load)


def print_counts(tally: Tally, load: Load) -> None:
    counts = tally.counts
    exact = sum(
        result == msgspec.json.decode(msgspec.json.encode(recognize(Stroke(**ink))))
        for ink, result in tally.finished
    )
    print(f"{counts['strokes']} strokes: {counts['results']} results, {counts['stored']} stored")
    print(f"{exact} results equal Python's for the whole stroke, so those lost no point")
    print(f"{counts['previews'] / counts['strokes']:.1f} previews a stroke")
    print(f"{counts['tidyings refused']} tidyings refused")
    if load.viewers:
        share = counts["points seen"] / load.viewers / counts["points shown"]
        print(f"viewers saw {share:.1%} of the points live")


def churn(server: Server, inks: Sequence[Ink], seconds: float) -> None:
    """Guests come, read the board, begin a stroke, and vanish without a word."""
    room, deadline, visits = Room(server), time.monotonic() + seconds, [0]

    def visit() -> None:
        while time.monotonic() < deadline:
            visits[0] += 1
            channel = room.join("draw", name=f"Guest {visits[0]}")
            channel.call("board:read", {})
            channel.emit("stroke:points", batch("open", inks[visits[0] % len(inks)]))
            gevent.sleep(0.5)
            channel.vanish()

    visitors = [gevent.spawn(visit) for _ in range(VISITORS)]
    for tenth in range(1, 11):
        gevent.sleep(seconds / 10)
        size = resident_megabytes(server.process.pid)
        print(f"{tenth * seconds / 10:5.0f} s {visits[0]:7,} visits {size:7.1f} MiB", flush=True)
    gevent.joinall(visitors, raise_error=True)


def main() -> None:
    names = [*LOADS, "churn"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="ink with times, in any format")
    parser.add_argument("scenarios", nargs="*", help=f"of {', '.join(names)}; all by default")
    parser.add_argument("--seconds", type=float, default=20, help="for each load")
    parser.add_argument("--churn-seconds", type=float, default=600)
    options = parser.parse_args()
    if unknown := set(options.scenarios) - set(names):
        parser.error(f"there is no scenario {unknown.pop()}")
    inks = [
        ink
        for ink in spread_of_strokes(options.file, 500)
        if "t" in ink and 0 < ink["t"][-1] - ink["t"][0] < LONGEST_STROKE_MS
    ]
    if not inks:
        parser.error(f"{options.file} has no strokes with times")
    for name in options.scenarios or names:
        print(f"\n{name}")
        with Server() as server:
            if name == "churn":
                churn(server, inks, options.churn_seconds)
            else:
                run(server, LOADS[name], inks, options.seconds)


if __name__ == "__main__":
    main()
