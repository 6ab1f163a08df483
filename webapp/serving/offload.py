"""One thread serves every client, so slow work must not run on it."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import TypeVar

import gevent
from gevent.threadpool import ThreadPool
from gevent.util import wrap_errors

from algorithms.errors import InputError
from algorithms.ink import Stroke

# Each further thread lengthens the serving thread's wait for the interpreter lock.
THREADS = 2
# Ink within both of these is read in a few milliseconds.
QUICK_STROKES = 4
QUICK_POINTS = 600

Outcome = TypeVar("Outcome")


def is_slow(strokes: Sequence[Stroke]) -> bool:
    return len(strokes) > QUICK_STROKES or sum(map(len, strokes)) > QUICK_POINTS


def offload(work: Callable[[], Outcome], *, slow: bool) -> Outcome:
    """Do `work`, on another thread if it is `slow`, while other clients are served."""
    if not slow:
        gevent.sleep(0)  # Many quick jobs in a row add up to a slow one.
        return work()
    # The pool logs what is raised in it, and bad input is no fault of the server's.
    outcome: Outcome | InputError = _pool().apply(wrap_errors((InputError,), work))
    if isinstance(outcome, InputError):
        raise outcome
    return outcome


@cache
def _pool() -> ThreadPool:
    return ThreadPool(THREADS)
