"""Rows as CSV that a spreadsheet can open safely."""

import csv
import io
import math
from collections.abc import Iterable, Iterator, Sequence

from algorithms.formats.table.cells import guarded

Cell = str | int | float | None


def csv_lines(rows: Iterable[Sequence[Cell]]) -> Iterator[str]:
    """Undefined numbers are left empty, and text that would run as a formula gains a quote."""
    for row in rows:
        line = io.StringIO()
        csv.writer(line).writerow(map(_harmless, row))
        yield line.getvalue()


def _harmless(cell: Cell) -> Cell:
    if isinstance(cell, str):
        return guarded(cell)
    return None if cell is None or math.isnan(cell) else cell
