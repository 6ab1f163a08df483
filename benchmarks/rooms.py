"""Shared boards: one person alone, 30 boards, 30 people on one board, and 200 watching one."""

import subprocess
import sys

from benchmarks.workload import Workload

SCENARIOS = ("one", "boards", "class", "audience")
SECONDS = 4


def run(workload: Workload) -> None:
    # In a process of its own, since it patches the standard library for gevent.
    program = [sys.executable, "-m", "benchmarks.load", str(workload.file(500))]
    command = [*program, *SCENARIOS, "--seconds", str(SECONDS)]
    printed = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
    for line in filter(None, printed.splitlines()):
        if line in SCENARIOS:
            print(f"\n### {line.title()}\n")
        else:
            print(line if line.startswith("|") else f"\n{line}.")
    print()
