"""A <traceGroup> for each sample, with its label for any program and its notes for this one."""

import json
from collections.abc import Iterable, Iterator

import msgspec

from algorithms.formats.inkml.channels import NAMES
from algorithms.formats.markup import as_text
from algorithms.formats.records import numerals, sample_notes, stroke_notes
from algorithms.ink import Sample, Stroke

NOTES_TYPE = "strokewise"
START = b'<?xml version="1.0" encoding="UTF-8"?>\n<ink xmlns="http://www.w3.org/2003/InkML">\n'
# InkML has no unit for a pixel, and a channel without units is read as it stands.
ATTRIBUTES = {
    "t": ' units="ms"',
    "pressure": ' min="0" max="1"',
    "tilt_x": ' units="deg"',
    "tilt_y": ' units="deg"',
}


def write(samples: Iterable[Sample]) -> Iterator[bytes]:
    yield START
    defined: set[str] = set()
    for sample in samples:
        for stroke in sample.strokes:
            if (name := _context_id(stroke)) not in defined:
                defined.add(name)
                yield _definition(stroke).encode()
        yield "".join(_group(sample)).encode()
    yield b"</ink>\n"


def _context_id(stroke: Stroke) -> str:
    return "-".join(NAMES[name] for name in stroke.channels())


def _definition(stroke: Stroke) -> str:
    channels = "".join(
        f'    <channel name="{NAMES[name]}" type="double"{ATTRIBUTES.get(name, "")}/>\n'
        for name in stroke.channels()
    )
    context = f'<context xml:id="{_context_id(stroke)}"><traceFormat>\n{channels}  </traceFormat>'
    return f"  <definitions>{context}</context></definitions>\n"


def _group(sample: Sample) -> Iterator[str]:
    of_strokes = [stroke_notes(labels) for _, labels in sample.labelled()]
    # The standard library's encoder escapes every character that XML cannot hold.
    notes = json.dumps(msgspec.to_builtins(sample_notes(sample) | {"strokes": of_strokes}))
    yield "  <traceGroup>\n"
    for kind, text in (("truth", sample.label), ("writer", sample.writer), (NOTES_TYPE, notes)):
        if text:
            yield f'    <annotation type="{kind}">{as_text(text)}</annotation>\n'
    for stroke in sample.strokes:
        points = ", ".join(map(" ".join, zip(*numerals(stroke).values(), strict=True)))
        yield f'    <trace contextRef="#{_context_id(stroke)}">{points}</trace>\n'
    yield "  </traceGroup>\n"
