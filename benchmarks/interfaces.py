"""Times the default methods through Python, the command line, HTTP and the channel.

uv run python benchmarks/interfaces.py strokes.jsonl.gz
"""

import json
import subprocess
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from http.client import HTTPConnection
from pathlib import Path

import typer

from algorithms import Stroke, recognize
from benchmarks.timing import milliseconds, print_times, spread_of_strokes
from tests.harness.channel import Channel, Ink, batch
from tests.harness.ink import scribble
from tests.harness.server import STROKEWISE, Server

POINTS_A_FRAME = 4
Timer = Callable[[Ink], float]


def main(file: Path, count: int = 300) -> None:
    """Prints the times for COUNT strokes spread over FILE, and for long scribbles."""
    strokes = spread_of_strokes(file, count)
    long = [scribble(20_000, seed) for seed in range(10)]
    with (
        Server() as server,
        Channel(server.url) as channel,
        closing(HTTPConnection("127.0.0.1", server.port)) as http,
    ):
        timers: dict[str, Timer] = {
            "Python": lambda ink: milliseconds(lambda: recognize(Stroke(**ink))),
            "HTTP": partial(post, http),
            "channel, pen-up to result": partial(pen_up, channel),
        }
        rows = {}
        for name, timer in timers.items():
            rows[name] = [timer(ink) for ink in strokes]
            rows[f"{name}, 20,000 points"] = [timer(ink) for ink in long]
        rows["channel, beside long strokes"] = list(beside(server, long, channel, strokes))
    rows["strokewise --help"] = [command("--help") for _ in range(10)]
    rows["strokewise recognize, 1 stroke"] = [recognize_command(strokes[:1]) for _ in range(5)]
    rows[f"strokewise recognize, {len(strokes)} strokes"] = [recognize_command(strokes)]
    print_times(rows)


def post(http: HTTPConnection, ink: Ink) -> float:
    body = json.dumps({"strokes": [ink]}).encode()

    def exchange() -> None:
        http.request("POST", "/api/recognize", body)
        assert b'"strokes"' in http.getresponse().read()

    return milliseconds(exchange)


def pen_up(channel: Channel, ink: Ink) -> float:
    """The last frame's points go with the end, after the others have had their preview."""
    stroke_id, last = str(time.perf_counter_ns()), max(1, len(ink["x"]) - POINTS_A_FRAME)
    channel.emit("stroke:points", batch(stroke_id, ink, 0, last))
    channel.wait_for("stroke:preview")
    return milliseconds(lambda: channel.call("stroke:end", batch(stroke_id, ink, last))["corners"])


def beside(
    server: Server, long: list[Ink], channel: Channel, strokes: list[Ink]
) -> Iterator[float]:
    """Pen-up times while another client has the server reading long strokes without a pause."""
    # Encoded beforehand, or this process would be timing its own work.
    messages = [f"420{json.dumps(['stroke:end', batch('long', ink)])}" for ink in long]
    with Channel(server.url) as other, ThreadPoolExecutor(1) as thread:

        def keep_busy() -> None:
            for message in messages * 20:
                other.socket.send(message)
                other.answer(0)

        busy = thread.submit(keep_busy)
        for ink in strokes:
            if not busy.done():
                yield pen_up(channel, ink)
        busy.result()


def recognize_command(strokes: list[Ink]) -> float:
    lines = "\n".join(json.dumps({"strokes": [ink]}) for ink in strokes)
    return command("recognize", "-", "--format", "jsonl", stdin=lines.encode())


def command(*arguments: str, stdin: bytes = b"") -> float:
    words = [*STROKEWISE, *arguments]
    return milliseconds(lambda: subprocess.run(words, input=stdin, capture_output=True, check=True))


if __name__ == "__main__":
    typer.run(main)
