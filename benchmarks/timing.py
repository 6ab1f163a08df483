"""Clocks, and the Markdown tables that their readings go in."""

import os
import re
import subprocess
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import requests

from algorithms import Stroke
from algorithms.formats import read_samples
from tests.harness.channel import Ink
from tests.harness.server import STROKEWISE

SCALES = (1, 10)
STEEP = 15  # Ten times the input may cost this many times as much, allowing for noise.


Clock = Callable[[], float]


class Growth(NamedTuple):
    """A job's milliseconds at its usual size, and at ten times that."""

    job: str
    through: str
    usual: str
    times: Sequence[float]


def wire_form(stroke: Stroke) -> Ink:
    return {name: values.tolist() for name, values in stroke.channels().items()}


def spread_of_strokes(file: Path, count: int) -> list[Ink]:
    """Up to `count` strokes, at even steps through the file, in their wire form."""
    strokes = [stroke for sample in read_samples(file) for stroke in sample.strokes]
    return [wire_form(stroke) for stroke in strokes[:: max(1, len(strokes) // count)][:count]]


def milliseconds(work: Callable[[], object], clock: Clock = time.perf_counter) -> float:
    start = clock()
    work()
    return 1000 * (clock() - start)


def best_of(rounds: int, work: Callable[[], object], clock: Clock = time.perf_counter) -> float:
    """The least milliseconds. A round of over half a second is steady enough to be the last."""
    times = [milliseconds(work, clock)]
    while len(times) < rounds and times[-1] < 500:
        times.append(milliseconds(work, clock))
    return min(times)


def in_python(work: Callable[[], object], rounds: int = 3) -> float:
    """Processor time, which other programs disturb less. Windows counts it too coarsely."""
    return best_of(rounds, work, time.perf_counter if os.name == "nt" else time.process_time)


def command(*arguments: object, rounds: int = 1) -> float:
    """The milliseconds that `strokewise` takes, from its start to its exit."""

    def run() -> None:
        done = subprocess.run([*STROKEWISE, *map(str, arguments)], capture_output=True)
        if done.returncode:
            raise RuntimeError(f"strokewise {arguments[0]} failed: {done.stderr.decode()}")

    return best_of(rounds, run)


def post(url: str, body: bytes, rounds: int = 3) -> float:
    return best_of(rounds, lambda: requests.post(url, body).raise_for_status())


def resident_megabytes(pid: int) -> float:
    """Not a number, on a system without /proc."""
    status = Path(f"/proc/{pid}/status")
    found = re.search(r"VmRSS:\s+(\d+)", status.read_text() if status.exists() else "")
    return int(found[1]) / 1024 if found else float("nan")


def figure(value: float) -> str:
    return f"{value:,.{0 if value >= 100 else 1 if value >= 1 else 2}f}"


def growth(usual: float, large: float) -> str:
    """In bold, if it outruns its input."""
    ratio = large / max(usual, 0.01)
    return f"**{ratio:.1f}**" if ratio > STEEP else f"{ratio:.1f}"


def print_table(header: Sequence[str], rows: Iterable[Sequence[str | float]]) -> None:
    cells = [[cell if isinstance(cell, str) else figure(cell) for cell in row] for row in rows]
    for row in (header, ["---"] * len(header), *cells):
        print("|", " | ".join(row), "|")
    print(flush=True)


def print_times(rows: Mapping[str, Sequence[float]]) -> None:
    print_table(
        ["", "Runs", "Median ms", "p95 ms"],
        ([name, str(len(times)), *np.percentile(times, [50, 95])] for name, times in rows.items()),
    )


def print_growth(rows: Iterable[Growth]) -> None:
    def cells(row: Growth) -> list[str | float]:
        usual, large = row.times[0], row.times[-1]
        return [row.job, row.through, row.usual, usual, large, growth(usual, large)]

    print_table(["", "Through", "Usual size", "ms", "ms at ten times", "Growth"], map(cells, rows))


def print_medians(through: str, usual: str, times: Sequence[Mapping[str, Sequence[float]]]) -> None:
    """`times` has each job's runs at the usual size, and then at ten times that."""
    print_growth(
        Growth(job, through, usual, [float(np.median(at[job])) for at in times]) for job in times[0]
    )
