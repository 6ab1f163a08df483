"""From starting the program to its answer, in the best of up to three runs."""

from collections.abc import Iterator
from contextlib import ExitStack
from typing import Any

import requests
import typer

from benchmarks.timing import command, milliseconds, print_table
from benchmarks.workload import Workload
from tests.harness.server import Server
from webapp.cli import app

ROUNDS = 3


def run(workload: Workload) -> None:
    every = _commands(typer.main.get_command(app))
    helps = {" ".join(words): command(*words, "--help", rounds=ROUNDS) for words in every}
    slowest = max(helps, key=lambda name: helps[name])
    first, later, result = map(min, zip(*(_serve(workload) for _ in range(ROUNDS)), strict=True))
    rows = {
        "`strokewise --help`": helps[""],
        f"The slowest `--help` of {len(helps)}, for `{slowest}`": helps[slowest],
        "`recognize`, one stroke": command("recognize", workload.file(1), rounds=ROUNDS),
        "`serve` until it answers, with a new data folder": first,
        "The same, with a folder that it has used": later,
        "Its first result, after that": result,
    }
    print_table(["", "ms"], rows.items())


def _commands(group: Any) -> Iterator[tuple[str, ...]]:
    yield ()
    for name, inner in getattr(group, "commands", {}).items():
        yield from ((name, *words) for words in _commands(inner))


def _serve(workload: Workload) -> tuple[float, float, float]:
    sample = {"strokes": workload.inks(1)}

    def start() -> None:
        server.start()
        requests.get(f"{server.url}/healthz").raise_for_status()

    def recognize() -> None:
        requests.post(f"{server.url}/api/recognize", json=sample).raise_for_status()

    with ExitStack() as stack:
        server = stack.push(Server())
        first = milliseconds(start)
        server.kill()
        return first, milliseconds(start), milliseconds(recognize)
