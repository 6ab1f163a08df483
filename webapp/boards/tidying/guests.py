"""Tidying for a guest, with the owner's shapes."""

from functools import lru_cache

import msgspec

from algorithms.grammar import Library
from webapp.boards.tidying.library import OwnShape, library_of
from webapp.boards.tidying.proposals import TidyRequest, propose
from webapp.recognition.choices import Methods
from webapp.recognition.payloads import decoded
from webapp.serving.offload import offload
from webapp.storage import Database, library


def proposal(database: Database, body: bytes) -> bytes:
    """A guest's own shapes join the owner's, and replace any of the same name."""
    owners, known = _owners_shapes(database, library.revisions(database))

    def answer() -> bytes:
        tidy_request = decoded(body, TidyRequest)
        both = {entry.name.lower(): entry for entry in (*owners, *tidy_request.library)}
        shapes = library_of(list(both.values())) if tidy_request.library else known
        methods = Methods().choose(tidy_request.corners, tidy_request.primitives)
        return msgspec.json.encode(propose(tidy_request, shapes, methods))

    return offload(answer, slow=True)


@lru_cache(maxsize=1)
def _owners_shapes(
    database: Database, _revisions: tuple[str, ...]
) -> tuple[list[OwnShape], Library]:
    entries = [decoded(body, OwnShape) for body in library.bodies(database)]
    return entries, library_of(entries)
