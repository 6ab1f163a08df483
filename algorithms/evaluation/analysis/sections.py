"""A part of the report. Its numbers are held once, for both the page and the CSV files."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from algorithms.evaluation.report.charts import Chart
from algorithms.evaluation.spreadsheet import Cell, csv_lines
from algorithms.evaluation.table import Table, figure


class Stat(NamedTuple):
    value: float
    name: str
    detail: str = ""


@dataclass(frozen=True)
class ResultTable:
    name: str  # of its CSV file
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    note: str = ""
    detail: bool = False  # folded away on the page

    def table(self) -> Table:
        rows = [[shown(cell) for cell in row] for row in self.rows]
        return Table(self.title, self.header, rows, self.note, self.detail)

    def csv(self) -> str:
        return "".join(csv_lines([self.header, *self.rows]))


@dataclass(frozen=True)
class Section:
    title: str
    lead: str = ""
    stats: Sequence[Stat] = ()
    charts: Sequence[Chart] = ()
    sheets: Sequence[ResultTable] = ()
    missing: str = ""  # what the ink lacks for some or all of this section


def shown(cell: Cell) -> str:
    if isinstance(cell, str):
        return cell
    return figure(None if cell is None or math.isnan(cell) else cell)


def known_mean(values: Sequence[float]) -> float:
    known = [value for value in values if not math.isnan(value)]
    return sum(known) / len(known) if known else math.nan
