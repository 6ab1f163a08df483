import threading

import gevent
import pytest

from algorithms import InputError, Stroke
from webapp.serving.offload import offload


def test_other_clients_are_served_during_slow_work():
    served = threading.Event()
    gevent.spawn_later(0.01, served.set)
    assert offload(lambda: served.wait(timeout=10), slow=True)


def test_bad_input_on_another_thread_is_raised_and_not_logged(capfd):
    with pytest.raises(InputError, match="x is empty"):
        offload(lambda: Stroke([], []), slow=True)
    assert capfd.readouterr().err == ""
