"""Times the reading and tidying of pages that are tiled from an ink file's diagrams.

uv run python benchmarks/page.py diagrams.jsonl.gz
"""

import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import count, cycle, islice
from pathlib import Path

import typer
from rich.console import Console
from rich.table import Column, Table

from algorithms import Sample, Stroke, recognize, recognize_sample
from algorithms.formats import read_samples
from algorithms.grammar import read_page
from algorithms.tidying import tidy

TILE = 2000  # pixels


def main(file: Path, rounds: int = 3) -> None:
    """Prints the processor time of each job's best round."""
    diagrams = list(read_samples(file))
    table = Table("job", Column("ms", justify="right"))
    for name, job, calls in jobs(diagrams):
        table.add_row(name, f"{min(seconds(job) for _ in range(rounds)) * 1000 / calls:,.3f}")
    Console().print(table)


def jobs(diagrams: Sequence[Sample]) -> Iterator[tuple[str, Callable[[], object], int]]:
    """Each with the number of calls that it makes. A larger page repeats the smaller one."""
    page = Sample(tuple(islice(tiled(diagrams), 150)))
    for size in (150, 1500):
        sample = Sample(tuple(islice(tiled([page], 3 * TILE), size)))
        yield f"recognise and read {size:,} strokes", partial(recognize_sample, sample), 1
        yield "  tidy them", partial(tidy, recognize_sample(sample).shapes), 1
        pile = Sample(tuple(islice(tiled([page], 1), size)))
        yield "  the same, piled on one spot", partial(recognize_sample, pile), 1
    lone = [([stroke], [recognize(stroke)]) for stroke in page.strokes]
    yield "read a page of one stroke", lambda: [read_page(*pair) for pair in lone], len(lone)


def tiled(diagrams: Sequence[Sample], pitch: float = TILE) -> Iterator[Stroke]:
    for place, diagram in zip(count(), cycle(diagrams)):
        row, column = divmod(place, 8)
        for stroke in diagram.strokes:
            yield Stroke(stroke.x + pitch * column, stroke.y + pitch * row, stroke.t)


def seconds(job: Callable[[], object]) -> float:
    start = time.process_time()
    job()
    return time.process_time() - start


if __name__ == "__main__":
    typer.run(main)
