"""What a file may ask of memory and time. docs/limits.md states each limit."""

from algorithms.errors import InputError

MIB = 2**20

MAX_STROKES = 20_000
MAX_SAMPLE_POINTS = 2_000_000
MAX_DEPTH = 64
MAX_TEXT = 64 * MIB  # a line, a sample's JSON, or a drawing's XML
MAX_NODES = 1_000_000  # a drawing's JSON lists and objects, or the references followed
MAX_JSON_VALUES = 8_000_000
MAX_JSON_LINES = 1_000_000  # of one pretty-printed sample
MAX_XML_PARTS = 2_000_000  # a drawing's elements and attributes
MAX_ROW_LINES = 1000
MAX_TAG = 2 * MIB
MAX_TRACE = 16 * MIB
MAX_COLUMNS = 256  # of a table, or channels of a trace
MAX_EMPTY_LINES = 1_100_000  # a spreadsheet can pad a table to 2**20 rows
MAX_INKLESS_LINES = 1_200_000  # that padding, after the longest stroke
# Ink packs about 5 to 1, and a bomb 1,000 to 1.
FREE_UNPACKING = 16 * MIB
MAX_PACKING_RATIO = 300
# For a file that is held in memory whole.
MAX_WHOLE_BYTES = 128 * MIB
MAX_WHOLE_STROKES = 200_000


def check(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise InputError("too_large", f"there are over {limit:,} {what}")


def check_sample(strokes: int, points: int) -> None:
    check(strokes, MAX_STROKES, "strokes in one sample")
    check(points, MAX_SAMPLE_POINTS, "points in one sample")
