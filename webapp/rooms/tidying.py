"""Tidying for a guest, with the owner's shapes."""

from functools import lru_cache

import msgspec

from algorithms.grammar import Library
from webapp.choices import Methods
from webapp.offload import offload
from webapp.storage import Database, library
from webapp.tidying.library import Entry, library_of
from webapp.tidying.proposals import Question, propose
from webapp.wire import decoded


def proposal(database: Database, body: bytes) -> bytes:
    """A guest's own shapes join the owner's, and replace any of the same name."""
    owners, known = _owners_shapes(database, library.revisions(database))

    def answer() -> bytes:
        question = decoded(body, Question)
        both = {entry.name.lower(): entry for entry in (*owners, *question.library)}
        shapes = library_of(list(both.values())) if question.library else known
        methods = Methods().choose(question.corners, question.primitives)
        return msgspec.json.encode(propose(question, shapes, methods))

    return offload(answer, slow=True)


@lru_cache(maxsize=1)
def _owners_shapes(database: Database, _revisions: tuple[str, ...]) -> tuple[list[Entry], Library]:
    entries = [decoded(body, Entry) for body in library.bodies(database)]
    return entries, library_of(entries)
