"""The default recogniser's floor on real ink.

Its weights have learned from this ink, so these figures catch a break and promise nothing about
new writers. docs/figures.md has those.
"""

import random

import pytest

from algorithms.evaluation.experiment import evaluate
from algorithms.evaluation.summary import summarise
from algorithms.methods import DEFAULT_CORNERS, DEFAULT_PRIMITIVES

STROKES = 3000


@pytest.fixture(scope="module")
def summary(corpus):
    return summarise(evaluate(random.Random(0).sample(corpus("strokes"), STROKES)))


@pytest.mark.parametrize(
    ("measure", "method", "groups", "mean_floor", "group_floor"),
    [
        ("corners", DEFAULT_CORNERS, 3, 0.99, 0.98),
        ("primitives", DEFAULT_PRIMITIVES, 9, 0.985, 0.95),
        ("shapes", DEFAULT_PRIMITIVES, 5, 0.97, 0.9),
    ],
)
def test_no_kind_of_stroke_falls_below_its_floor(
    summary, measure, method, groups, mean_floor, group_floor
):
    figures = summary[measure][method]
    shares = {name: group["right"] for name, group in figures["by_group"].items()}
    assert len(shares) == groups
    assert {name: share for name, share in shares.items() if share < group_floor} == {}
    assert figures["mean_of_groups"] >= mean_floor
