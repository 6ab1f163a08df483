"""A picture of ink and shapes: one sample at its own size, or several as a sheet with captions."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from tempfile import SpooledTemporaryFile

from algorithms.figures.paths import is_closed, moved, runs
from algorithms.formats.drawing import Drawing
from algorithms.formats.limits import MIB
from algorithms.formats.markup import as_text
from algorithms.formats.svg_geometry import elements, ink_element
from algorithms.ink import Sample
from algorithms.results import PageShape

COLUMNS = 6
CELL = 200
CAPTION = 24
CAPTION_LETTERS = 30
MARGIN = 12
PEN = 'fill="none" stroke="#1c1c22" stroke-linecap="round" stroke-linejoin="round"'
PEN_WIDTH, THINNEST_PEN = 2.0, 0.5
DASH, DASH_GAP = 4.0, 3.5  # in widths of the pen


def write(samples: Iterable[Sample]) -> Iterator[bytes]:
    return write_drawings(map(Drawing.of, samples))


def write_drawings(drawings: Iterable[Drawing]) -> Iterator[bytes]:
    rest = iter(drawings)
    first = list(islice(rest, 2))
    yield from _picture(first[0]) if len(first) == 1 else _sheet(chain(first, rest))
    yield b"</svg>\n"


def _picture(drawing: Drawing) -> Iterator[bytes]:
    frame = drawing.box.grown(MARGIN)
    yield _start(frame.extent.real, frame.extent.imag)
    yield _group(drawing, 1.0, -complex(frame.left, frame.top)).encode()


def _sheet(drawings: Iterable[Drawing]) -> Iterator[bytes]:
    # The height comes first in the file but is known last, so the cells wait on disk.
    with SpooledTemporaryFile(4 * MIB) as cells:
        count = 0
        for count, drawing in enumerate(drawings, start=1):
            row, column = divmod(count - 1, COLUMNS)
            cells.write(_cell(drawing, column * CELL, row * (CELL + CAPTION)).encode())
        rows = max(1, -(-count // COLUMNS))
        yield _start(max(1, min(count, COLUMNS)) * CELL, rows * (CELL + CAPTION))
        cells.seek(0)
        yield from iter(lambda: cells.read(MIB), b"")


def _cell(drawing: Drawing, x: float, y: float) -> str:
    extent = drawing.box.extent
    scale = (CELL - 2 * MARGIN) / max(extent.real, extent.imag, CELL - 2 * MARGIN)
    shift = complex(x + CELL / 2, y + CELL / 2) - scale * drawing.box.center
    place = f'x="{x + CELL / 2:.0f}" y="{y + CELL + CAPTION / 3:.0f}"'
    caption = f"<text {place}>{as_text(drawing.name[:CAPTION_LETTERS])}</text>\n"
    return _group(drawing, scale, shift) + caption


def _start(width: float, height: float) -> bytes:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" height="{height:.0f}" '
        f'viewBox="0 0 {width:.0f} {height:.0f}" style="background:#fff" '
        'font-family="sans-serif" font-size="12" text-anchor="middle" fill="#555">\n'
    ).encode()


def _group(drawing: Drawing, scale: float, shift: complex) -> str:
    # A page that is shrunk to under half its size needs a finer pen, or its writing is a blot.
    width = max(PEN_WIDTH * min(1, 2 * scale), THINNEST_PEN)
    start = f'<g {PEN} stroke-width="{width:.2g}"><title>{as_text(drawing.name)}</title>'
    shapes = [_shape(shape, scale, shift, width) for shape in drawing.shapes]
    ink = [ink_element((points * scale + shift).tolist()) for points in drawing.ink]
    return "\n".join([start, *shapes, *ink, "</g>\n"])


def _shape(shape: PageShape, scale: float, shift: complex, width: float) -> str:
    geometry = moved(shape.geometry, scale, shift)
    # A block arrow is one outline, with no head apart from it.
    is_block = shape.head == "outlined" and len(runs(shape.geometry)) == 1 and is_closed(geometry)
    body = geometry if is_block else geometry[: shape.shaft_segments or None]
    dashes = f'stroke-dasharray="{DASH * width:.2g} {DASH_GAP * width:.2g}"'
    drawn = f"<g {dashes}>{elements(body)}</g>" if shape.dashed else elements(body)
    return f"<g><title>{as_text(shape.shape)}</title>{drawn}{elements(geometry[len(body) :])}</g>"
