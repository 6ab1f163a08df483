"""A presenter shows one experiment to a whole room, which asks at once and shares one answer."""

from functools import lru_cache

import gevent
import msgspec
from gevent.util import wrap_errors

from algorithms.errors import InputError
from webapp.recognition.lab.experiment import MAX_BODY_BYTES, Experiment
from webapp.serving.offload import offload


def findings(body: bytes) -> bytes:
    if len(body) > MAX_BODY_BYTES:
        raise InputError("too_large", f"the request's body is over {MAX_BODY_BYTES:,} bytes")
    outcome = _experiment(body).get()
    if isinstance(outcome, InputError):
        raise InputError(outcome.code, outcome.message)
    return outcome


@lru_cache(maxsize=16)
def _experiment(body: bytes) -> "gevent.Greenlet[..., bytes | InputError]":
    """The cache holds the work, not its answer, so those who ask meanwhile wait for it too."""

    def run() -> bytes:
        # Timing repeats every finder, so even a short stroke is slow work.
        return offload(lambda: msgspec.json.encode(Experiment.decode(body).run()), slow=True)

    return gevent.spawn(wrap_errors((InputError,), run))
