"""Synthesised pages with their labels."""

from algorithms import Sample
from tests.algorithms.pages.drawings import flowchart


def labelled_flowchart(at=0, id=None, **changes):
    """Two boxes with a word in each, and an arrow from the first to the second."""
    labels = {
        "source": "charts",
        "shapes": [
            {"shape": "rectangle", "strokes": [0, 1, 2, 3]},
            {"shape": "arrow", "strokes": [9, 10], "source": 0, "target": 2},
            {"shape": "rectangle", "strokes": [11, 12, 13, 14]},
        ],
        "texts": [
            {"strokes": [4, 5, 6, 7, 8], "of": 0},
            {"strokes": [15, 16, 17, 18, 19], "of": 2},
        ],
    }
    return Sample(tuple(flowchart(at)), id=id, extra=labels | changes)
