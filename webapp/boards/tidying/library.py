"""Users' own shapes: XML definitions, and symbols taught by example."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated

import msgspec
import numpy as np

from algorithms import recognize
from algorithms.errors import InputError
from algorithms.geometry import box_center, box_size
from algorithms.grammar import Library, Match
from algorithms.grammar.definitions import parse
from algorithms.ink import Stroke
from algorithms.shapes import Geometry
from algorithms.symbols import Example, HausdorffMatcher
from algorithms.symbols.recognizer import joined
from webapp.recognition.payloads import Ink, Name, decoded
from webapp.storage import Database
from webapp.storage import library as stored

MAX_ENTRIES = 50
MAX_SYMBOL_POINTS = 50_000
LIKELY = 0.5

Strokes = Annotated[list[Ink], msgspec.Meta(min_length=1, max_length=10)]


class OwnShape(msgspec.Struct, omit_defaults=True):
    """A definition if it has `xml`, else a symbol whose first example is its tidy form."""

    name: Name
    xml: str | None = None
    examples: Annotated[list[Strokes], msgspec.Meta(max_length=10)] = []


def definition(data: bytes, source: str) -> OwnShape:
    """Latin-1 carries the file's bytes unchanged, whatever encoding the XML declares."""
    return OwnShape(parse(data, source).name, data.decode("latin-1"))


def symbol(entry: OwnShape) -> OwnShape:
    name = " ".join(entry.name.split())
    if not name or not name.isprintable() or not entry.examples:
        raise InputError("invalid_request", "a symbol needs a name and at least one example")
    return OwnShape(name, examples=entry.examples)


def library_of(entries: Sequence[OwnShape]) -> Library:
    """The shipped library with these added. Raises if they do not fit together."""
    return _built(msgspec.json.encode(entries)) if entries else Library.shipped()


def stored_shapes(database: Database) -> list[OwnShape]:
    return [decoded(body, OwnShape) for body in stored.bodies(database)]


def owners_library(database: Database) -> tuple[list[OwnShape], Library]:
    return _library_at(database, stored.revisions(database))


@lru_cache(maxsize=1)
def _library_at(database: Database, _revisions: tuple[str, ...]) -> tuple[list[OwnShape], Library]:
    entries = stored_shapes(database)
    return entries, library_of(entries)


@lru_cache(maxsize=8)
def _built(encoded: bytes) -> Library:
    entries = msgspec.json.decode(encoded, type=list[OwnShape])
    if len(entries) > MAX_ENTRIES:
        raise InputError("too_large", f"you may have {MAX_ENTRIES} shapes of your own")
    library = _with_definitions(Library.shipped(), [e for e in entries if e.xml is not None])
    examples = [example for entry in entries for example in _examples(entry)]
    return library.with_matcher(TaughtSymbols(HausdorffMatcher(examples))) if examples else library


def _with_definitions(library: Library, waiting: list[OwnShape]) -> Library:
    """One definition may be built of another, so each goes in once its parts are there."""
    while waiting:
        before = len(waiting)
        for entry in list(waiting):
            with suppress(InputError):
                library = _with_definition(library, entry)
                waiting.remove(entry)
        if len(waiting) == before:
            return _with_definition(library, waiting[0])  # Raises, with the cause.
    return library


def _with_definition(library: Library, entry: OwnShape) -> Library:
    return library.with_xml((entry.xml or "").encode("latin-1", "replace"), entry.name)


def _examples(entry: OwnShape) -> list[Example]:
    if sum(len(ink.x) for strokes in entry.examples for ink in strokes) > MAX_SYMBOL_POINTS:
        raise InputError("too_large", f"a symbol's examples may have {MAX_SYMBOL_POINTS:,} points")
    return [Example(entry.name, tuple(map(Ink.stroke, strokes))) for strokes in entry.examples]


@dataclass(frozen=True)
class TaughtSymbols:
    """Draws every match as the symbol's first example, so that all its copies look alike."""

    matcher: HausdorffMatcher

    def __call__(self, strokes: Sequence[Stroke]) -> Match | None:
        match = self.matcher.match(strokes)
        if match is None or match.confidence < LIKELY:
            return None
        model = next(one for one in self.matcher.examples if one.label == match.label)
        return Match(match.label, match.confidence, _laid_over(model.strokes, strokes))


def _laid_over(model: Sequence[Stroke], drawn: Sequence[Stroke]) -> tuple[Geometry, ...]:
    source, target = joined(model), joined(drawn)
    scale = abs(box_size(target)) / max(abs(box_size(source)), 1)
    pieces: list[Geometry] = []
    for stroke in model:
        points = np.asarray((joined([stroke]) - box_center(source)) * scale + box_center(target))
        result = recognize(Stroke(points.real, points.imag, stroke.t))
        pieces.extend(segment.geometry for segment in result.segments)
    return tuple(pieces)
