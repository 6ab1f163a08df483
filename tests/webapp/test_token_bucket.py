from types import SimpleNamespace

import pytest

from webapp.serving import token_bucket
from webapp.serving.token_bucket import TokenBucket


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=100.0, monotonic=lambda: clock.now)
    monkeypatch.setattr(token_bucket, "time", clock)
    return clock


def test_a_burst_is_free_and_a_debt_is_paid_at_the_rate(clock):
    bucket = TokenBucket(rate=4, capacity=8)
    assert [bucket.spend(4) for _ in range(4)] == [0, 0, 1, 2]
    clock.now += 3
    assert bucket.tokens() == 4


def test_idle_time_earns_no_more_than_the_capacity(clock):
    bucket = TokenBucket(rate=4, capacity=8)
    clock.now += 3600
    assert bucket.tokens() == 8


def test_one_huge_cost_only_empties_a_full_bucket(clock):
    bucket = TokenBucket(rate=4, capacity=8)
    assert [bucket.spend(10**9), bucket.spend(1)] == [0, 0.25]
