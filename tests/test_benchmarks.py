"""The benchmark command must keep working. Its figures are never asserted."""

import subprocess
import sys
from importlib import import_module
from pathlib import Path

from benchmarks.__main__ import PARTS
from benchmarks.timing import Growth, print_growth


def test_every_part_can_be_run():
    for part in (import_module(f"benchmarks.{name}") for name in PARTS):
        assert callable(part.run)
        assert part.__doc__


def test_a_part_prints_markdown_from_synthesised_ink():
    command = [sys.executable, "-m", "benchmarks", "methods"]
    done = subprocess.run(command, cwd=Path(__file__).parents[1], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    rows = [line for line in done.stdout.splitlines() if line.startswith("|")]
    assert {row.count("|") for row in rows} == {7}
    assert any("--corners shortstraw" in row for row in rows)


def test_growth_that_outruns_its_input_stands_out(capsys):
    print_growth([Growth("Even", "HTTP", "1", [2, 20]), Growth("Steep", "HTTP", "1", [2, 200])])
    assert capsys.readouterr().out.splitlines()[2:4] == [
        "| Even | HTTP | 1 | 2.0 | 20.0 | 10.0 |",
        "| Steep | HTTP | 1 | 2.0 | 200 | **100.0** |",
    ]
