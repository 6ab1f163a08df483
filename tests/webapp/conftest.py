import msgspec
import pytest

from algorithms import Stroke, recognize
from tests.harness.channel import Channel


@pytest.fixture
def channel(server):
    with Channel(server.url) as connected:
        yield connected


@pytest.fixture(scope="session")
def result_of():
    """What the Python interface says of some ink, as parsed JSON."""
    return lambda ink, **methods: msgspec.json.decode(
        msgspec.json.encode(recognize(Stroke(**ink), **methods))
    )
