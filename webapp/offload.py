"""One thread serves every client, so slow work must not run on it."""

from collections.abc import Callable
from functools import cache
from typing import TypeVar

import gevent
from gevent.threadpool import ThreadPool
from gevent.util import wrap_errors

from algorithms.errors import InputError

# Each further thread lengthens the serving thread's wait for the interpreter lock.
THREADS = 2

Outcome = TypeVar("Outcome")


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
