"""What the benchmarks of the interfaces share."""

import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import numpy as np
from rich.console import Console
from rich.table import Column, Table

from algorithms.formats import read_samples
from tests.harness.channel import Ink


def spread_of_strokes(file: Path, count: int) -> list[Ink]:
    """Up to `count` strokes, at even steps through the file, in their wire form."""
    strokes = [stroke for sample in read_samples(file) for stroke in sample.strokes]
    chosen = strokes[:: max(1, len(strokes) // count)][:count]
    return [{name: values.tolist() for name, values in s.channels().items()} for s in chosen]


def milliseconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)


def print_times(rows: Mapping[str, Sequence[float]]) -> None:
    table = Table("", *(Column(name, justify="right") for name in ("runs", "median ms", "p95 ms")))
    for name, times in rows.items():
        figures = np.percentile(times, [50, 95])
        table.add_row(name, str(len(times)), *(f"{figure:,.1f}" for figure in figures))
    Console().print(table)
