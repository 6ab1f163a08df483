"""A picture of ink: one sample at its own size, or several as a sheet with captions."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from tempfile import SpooledTemporaryFile

import numpy as np

from algorithms.formats.limits import MIB
from algorithms.formats.markup import as_text
from algorithms.ink import Sample

COLUMNS = 6
CELL = 200
CAPTION = 24
CAPTION_LETTERS = 30
MARGIN = 12
PEN = 'fill="none" stroke="#1c1c22" stroke-width="2" stroke-linecap="round" stroke-linejoin="round"'


def write(samples: Iterable[Sample]) -> Iterator[bytes]:
    rest = iter(samples)
    first = list(islice(rest, 2))
    yield from _picture(first[0]) if len(first) == 1 else _sheet(chain(first, rest))
    yield b"</svg>\n"


def _picture(sample: Sample) -> Iterator[bytes]:
    left, top, width, height = _bounds(sample)
    yield _start(width + 2 * MARGIN, height + 2 * MARGIN)
    yield _ink(sample, 1.0, MARGIN - left, MARGIN - top).encode()


def _sheet(samples: Iterable[Sample]) -> Iterator[bytes]:
    # The height comes first in the file but is known last, so the cells wait on disk.
    with SpooledTemporaryFile(4 * MIB) as cells:
        count = 0
        for count, sample in enumerate(samples, start=1):
            row, column = divmod(count - 1, COLUMNS)
            cells.write(_cell(sample, column * CELL, row * (CELL + CAPTION)).encode())
        rows = max(1, -(-count // COLUMNS))
        yield _start(max(1, min(count, COLUMNS)) * CELL, rows * (CELL + CAPTION))
        cells.seek(0)
        yield from iter(lambda: cells.read(MIB), b"")


def _cell(sample: Sample, x: float, y: float) -> str:
    left, top, width, height = _bounds(sample)
    scale = (CELL - 2 * MARGIN) / max(width, height, CELL - 2 * MARGIN)
    shift_x = x + CELL / 2 - scale * (left + width / 2)
    shift_y = y + CELL / 2 - scale * (top + height / 2)
    place = f'x="{x + CELL / 2:.0f}" y="{y + CELL + CAPTION / 3:.0f}"'
    caption = f"<text {place}>{as_text(_name(sample)[:CAPTION_LETTERS])}</text>\n"
    return _ink(sample, scale, shift_x, shift_y) + caption


def _start(width: float, height: float) -> bytes:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" height="{height:.0f}" '
        f'viewBox="0 0 {width:.0f} {height:.0f}" style="background:#fff" '
        'font-family="sans-serif" font-size="12" text-anchor="middle" fill="#555">\n'
    ).encode()


def _ink(sample: Sample, scale: float, shift_x: float, shift_y: float) -> str:
    paths = []
    for stroke in sample.strokes:
        xs, ys = (stroke.x * scale + shift_x).tolist(), (stroke.y * scale + shift_y).tolist()
        points = [f"{x:.2f} {y:.2f}" for x, y in zip(xs, ys, strict=True)]
        # A line to where it starts makes a tap show as a dot.
        paths.append(f'<path d="M{points[0]}L{" ".join(points[1:] or points)}"/>\n')
    return f"<g {PEN}><title>{as_text(_name(sample))}</title>\n{''.join(paths)}</g>\n"


def _name(sample: Sample) -> str:
    return sample.label or ("" if sample.id is None else str(sample.id))


def _bounds(sample: Sample) -> tuple[float, float, float, float]:
    x = np.concatenate([stroke.x for stroke in sample.strokes] or [np.zeros(1)])
    y = np.concatenate([stroke.y for stroke in sample.strokes] or [np.zeros(1)])
    return float(x.min()), float(y.min()), float(np.ptp(x)), float(np.ptp(y))
