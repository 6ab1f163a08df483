"""Times every corner finder and primitive recogniser on the strokes of an ink file.

uv run python benchmarks/methods.py strokes.jsonl.gz
"""

import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated

import numpy as np
import typer
from rich.console import Console
from rich.table import Column, Table

from algorithms import InputError, Stroke
from algorithms.formats import read_samples
from algorithms.geometry import Floats
from algorithms.methods import CORNER_FINDERS, PRIMITIVE_RECOGNIZERS
from algorithms.pipeline import TAP_DIAGONAL
from algorithms.signals import Trace

Method = Callable[[Trace], object]


def main(
    file: Path,
    rounds: Annotated[int, typer.Option(min=1, help="Each stroke's best round counts.")] = 3,
) -> None:
    """Prints each method's median, mean and 99th-percentile time for a stroke."""
    strokes = read_strokes(file)
    figures = (Column(f"{name} µs", justify="right") for name in ("median", "mean", "p99"))
    table = Table("kind", "method", *figures, title=f"{len(strokes):,} strokes")
    for kind, methods in (("corners", CORNER_FINDERS), ("primitives", PRIMITIVE_RECOGNIZERS)):
        for name, method in methods.items():
            times = np.min([microseconds(method, strokes) for _ in range(rounds)], axis=0)
            row = (np.median(times), times.mean(), np.percentile(times, 99))
            table.add_row(kind, name, *(f"{figure:,.0f}" for figure in row))
    Console().print(table)


def read_strokes(file: Path) -> list[Stroke]:
    """The file's strokes without its taps, which never reach a method."""
    try:
        strokes = [stroke for sample in read_samples(file) for stroke in sample.strokes]
    except InputError as error:
        raise typer.BadParameter(error.message) from None
    strokes = [stroke for stroke in strokes if Trace.of(stroke).diagonal >= TAP_DIAGONAL]
    if not strokes:
        raise typer.BadParameter(f"{file} has no strokes larger than a tap")
    return strokes


def microseconds(method: Method, strokes: Sequence[Stroke]) -> Floats:
    """Each stroke starts from raw points, so that no method gains from another's work."""
    times = np.empty(len(strokes))
    for index, stroke in enumerate(strokes):
        start = time.perf_counter()
        method(Trace.of(stroke))
        times[index] = time.perf_counter() - start
    return times * 1e6


if __name__ == "__main__":
    typer.run(main)
