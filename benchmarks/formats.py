"""How fast each format is written and read: `python benchmarks/formats.py FILE`."""

import io
import sys
import time
from collections import deque
from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice

from algorithms.formats import encode_samples, read_samples, read_stream

SAMPLES = 2000


def best_seconds(work: Callable[[], Iterable[object]]) -> float:
    times = []
    for _ in range(3):
        start = time.process_time()
        deque(work(), maxlen=0)
        times.append(time.process_time() - start)
    return min(times)


def read(data: bytes) -> Iterable[object]:
    return read_stream(io.BytesIO(data), "benchmark")


def main(path: str) -> None:
    samples = list(islice(read_samples(path), SAMPLES))
    strokes = sum(len(sample.strokes) for sample in samples)
    print("| Format | Read | Write |\n| --- | --- | --- |")
    for suffix in ("jsonl", "jsonl.gz", "inkml", "csv"):
        write = partial(encode_samples, samples, suffix)
        seconds = best_seconds(partial(read, b"".join(write()))), best_seconds(write)
        print(f"| `.{suffix}` |", *(f"{round(strokes / each, -2):,.0f} |" for each in seconds))


if __name__ == "__main__":
    main(sys.argv[1])
