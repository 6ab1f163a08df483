"""Writing and reading each format. The command's times include its start."""

import io
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import cycle, islice

from algorithms.formats import encode_samples, read_stream
from benchmarks.timing import SCALES, Growth, command, in_python, post, print_growth
from benchmarks.workload import Workload
from tests.harness.server import Server

STROKES = 200
SUFFIXES = ("jsonl", "jsonl.gz", "inkml", "csv", "svg")

Times = Iterator[tuple[tuple[str, str], float]]


def run(workload: Workload) -> None:
    with Server() as server:
        usual, large = (
            {job: ms for suffix in SUFFIXES for job, ms in _times(workload, server, suffix, scale)}
            for scale in SCALES
        )
    print_growth(Growth(*job, f"{STROKES} strokes", [usual[job], large[job]]) for job in usual)


def _times(workload: Workload, server: Server, suffix: str, scale: int) -> Times:
    samples = list(islice(cycle(workload.samples), STROKES * scale))
    write, read = f"Write `.{suffix}`", f"Read `.{suffix}`"
    yield (write, "Python"), in_python(lambda: _drain(encode_samples(samples, suffix)))
    source = workload.file(len(samples))
    converted = source.with_suffix(f".out.{suffix}")
    yield (write, "`convert`"), command("convert", source, converted)
    if suffix != "svg":
        data = converted.read_bytes()
        yield (
            (read, "Python"),
            in_python(lambda: _drain(read_stream(io.BytesIO(data), "ink"))),
        )
        yield (read, "HTTP, as a board's import"), post(f"{server.url}/api/ink", data)


def _drain(items: Iterable[object]) -> None:
    deque(items, maxlen=0)
