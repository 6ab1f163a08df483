"""Blocks of handwriting, and the shape that each one labels."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from algorithms.boxes import Box
from algorithms.pages.graph import Graph
from algorithms.pages.model import Beliefs
from algorithms.pages.sheet import Sheet
from algorithms.results import TextBlock

MOST_CANDIDATES = 12
LEAST_ODDS = -1.0  # log odds that a block labels a shape which it is not inside


def text_blocks(
    sheet: Sheet, beliefs: Beliefs, writing: Sequence[tuple[int, ...]], graph: Graph
) -> tuple[TextBlock, ...]:
    """All the writing that labels one shape is one block."""
    shape_of = {s: i for i in graph.traced for s in graph.shapes[i].strokes}
    labels: dict[int, list[int]] = defaultdict(list)
    blocks = []
    for group in writing:
        around, beside = _node_around(sheet, group, graph), _shape_beside(beliefs, group, shape_of)
        # Writing in a frame that holds a whole diagram may still belong to one of its arrows.
        is_framed = (
            around is not None
            and beside in graph.connectors
            and graph.traced[around].box.holds(graph.traced[beside].box)
        )
        owner = beside if around is None or is_framed else around
        if owner is None:
            blocks.append(TextBlock(group))
        else:
            labels[owner] += group
    blocks += [TextBlock(tuple(sorted(strokes)), owner) for owner, strokes in labels.items()]
    return tuple(sorted(blocks, key=lambda block: block.strokes))


def _node_around(sheet: Sheet, group: tuple[int, ...], graph: Graph) -> int | None:
    """The smallest closed shape that holds most of the strokes."""
    centers = sheet.centers[list(group)]
    near = graph.index.meeting(Box.around(centers), 0, MOST_CANDIDATES)
    nodes = sorted(
        (i for i in near if i not in graph.connectors), key=lambda i: graph.traced[i].box.size
    )
    return next((i for i in nodes if graph.traced[i].encloses(centers).mean() >= 0.5), None)


def _shape_beside(beliefs: Beliefs, group: tuple[int, ...], shape_of: dict[int, int]) -> int | None:
    votes: Counter[int] = Counter()
    for stroke in group:
        likely = np.flatnonzero(beliefs.labels[stroke] > LEAST_ODDS)
        odds = {
            shape_of.get(beliefs.neighbours[stroke, i]): beliefs.labels[stroke, i] for i in likely
        }
        votes.update({shape: odds[shape] - LEAST_ODDS for shape in odds if shape is not None})
    return max(votes, key=votes.__getitem__, default=None)
