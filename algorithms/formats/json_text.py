"""The objects in JSON text: one a line, pretty-printed, or in an array."""

import io
import re
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from algorithms.errors import InputError
from algorithms.formats import limits
from algorithms.formats.faults import at_line, fault, quoted

# Up to and with the next brace that is not in a string.
NEXT_BRACE = re.compile(r'(?:[^"{}]++|"(?:[^"\\]++|\\.)*+"?)*+([{}])')
BETWEEN_OBJECTS = re.compile(r"[\s,\ufeff]*+")
STARTS_A_SAMPLE = re.compile(r'\ufeff?\{.*"(strokes|drawing)"')
CUT_SHORT = "the JSON ends too soon"


def parse(text: str, line: int | None = None) -> Any:
    """One JSON value. If it starts on a `line` of a file, an error names the line at fault."""
    if len(text) > limits.MAX_NODES:  # Parsed, an empty list takes 30 times its text.
        nodes = text.count("[") + text.count("{")
        limits.check(nodes, limits.MAX_NODES, "lists and objects in one sample")
        limits.check(text.count(","), limits.MAX_JSON_VALUES, "values in one sample")
    try:
        return msgspec.json.decode(text)
    except RecursionError:
        raise InputError("invalid_json", "the JSON is nested too deeply") from None
    except msgspec.DecodeError as error:
        lines_before, cause = _explain(str(error), text)
        if line is None:
            raise InputError("invalid_json", cause) from None
        raise fault(line + lines_before, "invalid_json", cause) from None


def _explain(cause: str, text: str) -> tuple[int, str]:
    """A byte offset is little help in a line of numbers, so quote what stands there."""
    if place := re.search(r" \(byte (\d+)\)", cause):
        data, offset = text.encode(), int(place[1])
        found = data[offset : offset + 20].decode(errors="replace")
        return data.count(b"\n", 0, offset), f"{cause[: place.start()]} at {found!r}"
    return 0, CUT_SHORT if "truncated" in cause else cause


def objects(lines: Iterable[str]) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each outermost object, after the number of the line on which it starts."""
    splitter = _Splitter()
    number = 0
    for number, line in enumerate(lines, start=1):
        if not splitter.depth and (whole := _whole_object(line)) is not None:
            yield number, whole
        elif splitter.depth and "{" not in line and "}" not in line:
            splitter.keep(line, number)
        elif not line.isspace():
            with at_line(number):
                yield from splitter.feed(line, number)
    if splitter.depth:
        parse(splitter.text.getvalue(), splitter.start)  # It is unfinished: this says why.
    if splitter.in_array:
        raise fault(number, "invalid_json", f"{CUT_SHORT}: the array is not closed")


def _whole_object(line: str) -> dict[str, Any] | None:
    """Nearly every line is one object, and trying it is quicker than counting its braces."""
    try:
        return parse(line) if line.startswith("{") else None
    except InputError:
        return None


class _Splitter:
    """Finds where objects end by counting braces, and so holds one object's text at a time."""

    def __init__(self) -> None:
        self.in_array = False
        self.depth = self.braces = self.brackets = self.start = 0
        self.text = io.StringIO()

    def feed(self, line: str, number: int) -> Iterator[tuple[int, dict[str, Any]]]:
        if self.depth and STARTS_A_SAMPLE.match(line):
            raise fault(self.start, "invalid_json", CUT_SHORT)
        position = 0
        while (position := self._skip_to_object(line, position)) < len(line):
            if not self.depth:
                self.start, self.text = number, io.StringIO()
                self.braces = self.brackets = 0
            end = self._end_of_object(line, position)
            self.keep(line[position:end], number)
            position = end
            if not self.depth:
                yield self.start, parse(self.text.getvalue(), self.start)

    def keep(self, text: str, number: int) -> None:
        self.text.write(text)
        if self.text.tell() > limits.MAX_TEXT or number - self.start > limits.MAX_JSON_LINES:
            most = f"{limits.MAX_TEXT:,} characters or {limits.MAX_JSON_LINES:,} lines"
            raise fault(self.start, "too_large", f"the sample runs on for over {most}")

    def _skip_to_object(self, line: str, position: int) -> int:
        while not self.depth and (gap := BETWEEN_OBJECTS.match(line, position)):
            position = gap.end()
            if line[position : position + 1] in ("", "{"):
                break
            if line[position] != ("]" if self.in_array else "["):
                cause = f"a sample is a JSON object, but here is {quoted(line[position:].strip())}"
                raise InputError("invalid_json", cause)
            self.in_array = not self.in_array
            self.brackets += 1
            limits.check(self.brackets, limits.MAX_DEPTH, "brackets with no sample between them")
            position += 1
        return position

    def _end_of_object(self, line: str, position: int) -> int:
        while brace := NEXT_BRACE.match(line, position):
            position = brace.end()
            self.depth += 1 if brace[1] == "{" else -1
            self.braces += 1
            limits.check(self.depth, limits.MAX_DEPTH, "levels of nesting")
            limits.check(self.braces // 2, limits.MAX_NODES, "lists and objects in one sample")
            if not self.depth:
                return position
        return len(line)
