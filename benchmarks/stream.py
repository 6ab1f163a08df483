"""`strokewise recognize --format jsonl`, from start to exit. Memory is its main process's."""

import subprocess
import time
from pathlib import Path

from benchmarks.timing import print_table, resident_megabytes
from benchmarks.workload import Workload
from tests.harness.server import STROKEWISE
from webapp.cli.parallel import usual_jobs

COUNTS = (200, 2000, 20_000)


def run(workload: Workload) -> None:
    rows: list[list[str | float]] = []
    for count in COUNTS:
        file = workload.file(count)
        for jobs in sorted({1, usual_jobs()}):
            seconds, megabytes = _recognize(file, jobs)
            rows.append([f"{count:,}", str(jobs), seconds, count / seconds, megabytes])
    print_table(["Strokes", "Cores", "Seconds", "Strokes a second", "Most MB"], rows)


def _recognize(file: Path, jobs: int) -> tuple[float, float]:
    words = [*STROKEWISE, "recognize", str(file), "--format", "jsonl", "--jobs", str(jobs)]
    started = time.perf_counter()
    with subprocess.Popen(words, stdout=subprocess.PIPE) as process:
        assert process.stdout
        sizes = [
            resident_megabytes(process.pid) for n, _ in enumerate(process.stdout) if n % 97 == 0
        ]
    assert process.returncode == 0
    return time.perf_counter() - started, max(sizes)
