from functools import cache
from pathlib import Path

import pytest
from hypothesis import settings

from algorithms.formats import read_samples
from tests.harness.server import Server

CORPUS = Path(__file__).parents[2] / "shared" / "corpus"

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def corpus():
    """Real labelled ink: `corpus("strokes")` is the list of samples in strokes.jsonl.gz."""
    if not CORPUS.is_dir():
        pytest.skip(f"the labelled corpus is not at {CORPUS}")
    return cache(lambda name: list(read_samples(CORPUS / f"{name}.jsonl.gz")))


@pytest.fixture(scope="session")
def server():
    """One running server for all the tests that leave it running."""
    with Server() as running:
        yield running
        assert "Traceback" not in running.log()
