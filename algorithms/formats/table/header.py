"""Finding a table's header, its separator, and what each column holds."""

import csv
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING

from algorithms.errors import InputError
from algorithms.formats import limits
from algorithms.formats.faults import at_line, quoted
from algorithms.formats.units import UNITS

if TYPE_CHECKING:
    from _csv import Reader

SEPARATORS = ",;\t| "
MAX_TITLE_LINES = 100
MAX_HEADER_LENGTH = 2**14

# The headings for each role, without case or punctuation. Of several in a table, the first wins.
HEADINGS = {
    "x": "x posx xpos positionx xposition xcoord xcoordinate pointx offsetx clientx pagex",
    "y": "y posy ypos positiony yposition ycoord ycoordinate pointy offsety clienty pagey",
    "t": "t time timestamp ts elapsed elapsedtime millis milliseconds ms seconds",
    "pressure": "pressure force penpressure p",
    "tilt_x": "tiltx xtilt",
    "tilt_y": "tilty ytilt",
    "stroke": "stroke strokeid strokeindex strokeidx strokenumber strokeno strokenum trace traceid",
    "sample": "sample samplenumber sampleindex",
    "id": "sampleid drawingid drawing sketchid sketch gestureid id",
    "trial": "trial trialid repetition",
    "writer": "writer writerid participant participantid subject subjectid user userid",
    "label": "label class word gesture symbol",
    "shape": "shape",
    "corner": "corner iscorner",
    "primitive": "primitive",
    "pieces": "pieces",
    "pen_down": "pendown down isdown penstate penstatus touching contact",
    "pen_up": "penup endofstroke eos",
    "event": "event eventtype phase action state type pen",
    "sample_extra": "sampleextra",
    "stroke_extra": "strokeextra",
}
KNOWN = {
    word: (role, rank)
    for role, words in HEADINGS.items()
    for rank, word in enumerate(words.split())
}
# time (s), x [mm], time_ms, timeMs
WITH_UNIT = re.compile(r"(.+?)(?:\s*[(\[](.*)[)\]]|[ _/]([^\W_]+)|(?<=[a-z])([A-Z][a-z]+))")


@dataclass(frozen=True)
class Header:
    line: int
    separator: str
    headings: list[str]
    columns: dict[str, int]  # by role
    scales: dict[str, float]

    @property
    def is_ours(self) -> bool:
        return "stroke_extra" in self.columns


def find_header(lines: Iterator[str]) -> Header | None:
    """Read up to the first line that names an x and a y column. None if there is no text at all."""
    empty = True
    for number, line in enumerate(islice(lines, MAX_TITLE_LINES), start=1):
        empty = empty and line.isspace()
        with at_line(number):
            if header := _as_header(line, number):
                return header
    if empty and all(line.isspace() for line in lines):
        return None
    cause = "this is not JSON, XML or a table of ink: a table needs a header that names x and y"
    raise InputError("unknown_format", cause)


def has_header(head: bytes) -> bool:
    return _as_header(head.decode(errors="replace").partition("\n")[0], 1) is not None


def split(lines: Iterable[str], separator: str, strict: bool = False) -> "Reader":
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _as_header(line: str, number: int) -> Header | None:
    if len(line) > MAX_HEADER_LENGTH or "\r" in line.rstrip():
        return None
    for separator in SEPARATORS:
        text = line.strip().removeprefix("#") if separator == " " else line
        headings = [cell.strip() for cell in next(split([text], separator), [])]
        columns, scales = _roles(headings)
        # "Pen x and y positions" is a title, though spaces part an x and a y in it.
        if {"x", "y"} <= columns.keys() and (separator != " " or len(columns) == len(headings)):
            limits.check(len(headings), limits.MAX_COLUMNS, "columns")
            _check_distinct(headings, columns)
            return Header(number, separator, headings, columns, scales)
    return None


def _roles(headings: list[str]) -> tuple[dict[str, int], dict[str, float]]:
    found = [(*meaning, index) for index, h in enumerate(headings) if (meaning := _meaning(h))]
    found.sort(key=lambda each: (each[1], each[3]), reverse=True)
    columns = {role: index for role, _, _, index in found}
    return columns, {role: scale for role, _, scale, _ in found}


def _meaning(heading: str) -> tuple[str, int, float] | None:
    """The role, its rank among that role's headings, and the size of the unit."""
    word = unit = _plain(heading)
    if word not in KNOWN and len(heading) < 64 and (parts := WITH_UNIT.fullmatch(heading)):
        word, unit = _plain(parts[1]), _plain(parts[2] or parts[3] or parts[4] or "")
        is_unit = unit in ("pixels", "millis") or any(unit in sizes for sizes in UNITS.values())
        if parts[2] is None and not is_unit:
            return None
    if word not in KNOWN:
        return None
    role, rank = KNOWN[word]
    return role, rank, UNITS.get(role, {}).get(unit, 1.0)


def _plain(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading.lower())


def _check_distinct(headings: list[str], columns: dict[str, int]) -> None:
    plain = [_plain(heading) for heading in headings]
    for index in columns.values():
        if plain.count(plain[index]) > 1:
            raise InputError("invalid_csv", f"two columns are headed {quoted(headings[index])}")
