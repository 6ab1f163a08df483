"""One stroke by the default methods, over loopback. Ten times its size is ten times its points."""

import json
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from http.client import HTTPConnection
from statistics import median

from algorithms import Stroke, recognize
from benchmarks.timing import SCALES, Growth, in_python, milliseconds, print_growth, print_times
from benchmarks.workload import Workload
from tests.harness.channel import Channel, Ink, batch
from tests.harness.ink import scribble
from tests.harness.server import Server

STROKES = 100
SCRIBBLE_POINTS = 2000
POINTS_A_FRAME = 4


def run(workload: Workload) -> None:
    usual = workload.inks(STROKES)
    long = [[scribble(SCRIBBLE_POINTS * scale, seed) for seed in range(5)] for scale in SCALES]
    points = median(len(ink["x"]) for ink in usual)
    sizes = {
        ("A stroke", f"{points:,.0f} points"): [usual, workload.inks(STROKES // 3, density=10)],
        ("A long scribble", f"{SCRIBBLE_POINTS:,} points"): long,
    }
    with (
        Server() as server,
        Channel(server.url) as channel,
        closing(HTTPConnection("127.0.0.1", server.port)) as http,
    ):
        timers: dict[str, Callable[[Ink], float]] = {
            "Python": lambda ink: in_python(lambda: recognize(Stroke(**ink)), rounds=1),
            "HTTP": partial(_post, http),
            "Channel, points to first preview": partial(_preview, channel),
            "Channel, pen-up to result": partial(_pen_up, channel),
        }
        print_growth(
            Growth(job, through, size, [median(map(timer, inks)) for inks in scaled])
            for (job, size), scaled in sizes.items()
            for through, timer in timers.items()
        )
        alone = [_pen_up(channel, ink) for ink in usual]
        beside = list(_beside(server, long[-1], channel, usual))
    print_times({"Pen-up to result": alone, "The same, beside a stream of long scribbles": beside})


def _post(http: HTTPConnection, ink: Ink) -> float:
    body = json.dumps({"strokes": [ink]}).encode()

    def exchange() -> None:
        http.request("POST", "/api/recognize", body)
        assert b'"strokes"' in http.getresponse().read()

    return milliseconds(exchange)


def _preview(channel: Channel, ink: Ink) -> float:
    stroke_id = str(time.perf_counter_ns())
    time.sleep(0.035)  # or this would time the wait between previews
    spent = milliseconds(partial(_previewed, channel, batch(stroke_id, ink)))
    channel.emit("stroke:cancel", {"id": stroke_id})
    return spent


def _previewed(channel: Channel, points: object) -> None:
    channel.emit("stroke:points", points)
    channel.wait_for("stroke:preview")


def _pen_up(channel: Channel, ink: Ink) -> float:
    """The last frame's points go with the end, after the others have had their preview."""
    stroke_id, last = str(time.perf_counter_ns()), max(1, len(ink["x"]) - POINTS_A_FRAME)
    _previewed(channel, batch(stroke_id, ink, 0, last))
    return milliseconds(lambda: channel.call("stroke:end", batch(stroke_id, ink, last))["corners"])


def _beside(server: Server, long: list[Ink], channel: Channel, inks: list[Ink]) -> Iterator[float]:
    """Pen-up times while another client has the server reading long strokes without a pause."""
    # Encoded beforehand, or this process would be timing its own work.
    messages = [f"420{json.dumps(['stroke:end', batch('long', ink)])}" for ink in long]
    with Channel(server.url) as other, ThreadPoolExecutor(1) as thread:

        def keep_busy() -> None:
            for message in messages * 12:
                other.socket.send(message)
                assert "corners" in other.answer(0)

        busy = thread.submit(keep_busy)
        for ink in inks:
            if not busy.done():
                yield _pen_up(channel, ink)
        busy.result()
