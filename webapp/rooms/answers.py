"""Recognition for guests: tidying with the owner's shapes, and the lab's findings."""

from functools import lru_cache

import gevent
import msgspec
from gevent.util import wrap_errors

from algorithms.errors import InputError
from algorithms.grammar import Library
from webapp.choices import Methods
from webapp.lab.experiment import Experiment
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


def findings(body: bytes) -> bytes:
    """A whole audience asks the same at once, so it shares one answer."""
    outcome = _experiment(body).get()
    if isinstance(outcome, InputError):
        raise InputError(outcome.code, outcome.message)
    return outcome


@lru_cache(maxsize=1)
def _owners_shapes(database: Database, _revisions: tuple[str, ...]) -> tuple[list[Entry], Library]:
    entries = [decoded(body, Entry) for body in library.bodies(database)]
    return entries, library_of(entries)


@lru_cache(maxsize=16)
def _experiment(body: bytes) -> "gevent.Greenlet[..., bytes | InputError]":
    def run() -> bytes:
        return offload(lambda: msgspec.json.encode(Experiment.decode(body).run()), slow=True)

    return gevent.spawn(wrap_errors((InputError,), run))
