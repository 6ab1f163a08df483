"""Readings of a stroke as a polyline or a complex chain, with the figure that it forms."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

import numpy as np

from algorithms.learned.evidence import Evidence
from algorithms.learned.network import polygon_figure
from algorithms.readings import Figure, chain_segments, figures, vertices_of
from algorithms.results import Segment

# A run of one kind of ink must be this many points long to be a segment of its own.
SHORTEST_RUN = 4
ROUGHLY_STRAIGHT = 0.9  # a chord ratio
# A peak within these log odds of even may be overruled to complete a figure.
DOUBTFUL = 3.5
# A figure with this misfit is e times less likely than an exact one.
MISFIT_SCALE = 0.2
FIGURE_FLOOR = math.log(1e-3)  # the least belief that a polygon gets, and that an arrow needs


@dataclass(frozen=True)
class Chain:
    segments: tuple[Segment, ...]
    corners: Sequence[int]  # raw indices
    shape: str | None = None
    score: float = 0.0  # a log weight, against the other chains of the same primitive
    certainty: float = 1.0


def polyline_chains(evidence: Evidence, thorough: bool) -> list[Chain]:
    """The ways to read the stroke as lines, best first. Only a likely reading is `thorough`."""
    chains: list[Chain] = []
    expected = max(evidence.figures, key=evidence.figures.__getitem__)
    for corners, cost in _corner_sets(evidence):
        if not thorough:
            corners = _following_curves(evidence, corners)
        breaks = [evidence.first, *corners, evidence.last]
        segments = chain_segments(evidence.path, breaks, ["line"] * (len(breaks) - 1))
        chains += _named(evidence, segments, evidence.path.raw_indices(corners), -cost, thorough)
        chains.sort(key=lambda chain: -chain.score)
        if not thorough or _figure_class(chains[0]) == expected:
            break
    return chains


def complex_chains(evidence: Evidence, thorough: bool) -> list[Chain]:
    """The same for lines and curves. A complex stroke has a curved segment and at least two."""
    corners = evidence.corners
    breaks, kinds = _pieces(evidence, corners)
    if len(kinds) == 1:
        corners = [_likeliest_corner(evidence)]
        breaks, kinds = _pieces(evidence, corners)
    if "bend" not in kinds:
        curvedness = [evidence.curvedness(*span) for span in pairwise(breaks)]
        kinds[curvedness.index(max(curvedness))] = "bend"
    segments = chain_segments(evidence.path, breaks, kinds, may_close=True)
    chains = _named(evidence, segments, evidence.path.raw_indices(corners), 0.0, thorough)
    curved = [chain for chain in chains if any(part.kind != "line" for part in chain.segments)]
    return sorted(curved, key=lambda chain: -chain.score)


def has_smooth_join(evidence: Evidence) -> bool:
    return len(_runs(evidence, evidence.first, evidence.last)) > 1


def _corner_sets(evidence: Evidence) -> Iterator[tuple[list[int], float]]:
    """The likeliest corners, then sets that differ in one doubtful peak, each with its cost."""
    sure = evidence.corners
    yield sure or [_likeliest_corner(evidence)], 0.0
    for peak in sorted(evidence.peaks, key=lambda peak: abs(peak.log_odds))[:3]:
        if abs(peak.log_odds) < DOUBTFUL and (corners := sorted(set(sure) ^ {peak.place})):
            yield corners, abs(peak.log_odds)


def _likeliest_corner(evidence: Evidence) -> int:
    if evidence.peaks:
        return max(evidence.peaks, key=lambda peak: peak.log_odds).place
    return _furthest_detour(evidence, evidence.first, evidence.last)


def _furthest_detour(evidence: Evidence, start: int, end: int) -> int:
    points, margin = evidence.path.points, max(1, (end - start) // 5)
    inner = points[start + margin : end - margin + 1]
    detour = np.abs(inner - points[start]) + np.abs(inner - points[end])
    return start + margin + int(detour.argmax())


def _following_curves(evidence: Evidence, corners: Sequence[int]) -> list[int]:
    """More corners along the curves, so that lines offered in their place still resemble them."""
    path = evidence.path

    def cuts(start: int, end: int) -> list[int]:
        if end - start < 3 * SHORTEST_RUN or path.chord_ratio(start, end) > ROUGHLY_STRAIGHT:
            return []
        middle = _furthest_detour(evidence, start, end)
        if not path.are_raw_apart((start, middle, end)):
            return []
        return [*cuts(start, middle), middle, *cuts(middle, end)]

    spans = pairwise([evidence.first, *corners, evidence.last])
    return sorted([*corners, *(cut for span in spans for cut in cuts(*span))])


def _pieces(evidence: Evidence, corners: Sequence[int]) -> tuple[list[int], list[str]]:
    spans = pairwise([evidence.first, *corners, evidence.last])
    runs = [run for span in spans for run in _runs(evidence, *span)]
    return [*(start for start, _ in runs), evidence.last], [kind for _, kind in runs]


def _runs(evidence: Evidence, start: int, end: int) -> list[tuple[int, str]]:
    """Where each straight or curved run starts, between two corners."""
    overall = evidence.curvedness(start, end)
    runs: list[tuple[int, str]] = []
    if 0.08 < overall < 0.92:
        position = start
        for curved, group in groupby(
            (np.diff(evidence.curved_totals[start : end + 1]) > 0.5).tolist()
        ):
            length, kind = len(list(group)), "bend" if curved else "line"
            if length >= SHORTEST_RUN and (not runs or runs[-1][1] != kind):
                runs.append((position if runs else start, kind))
            position += length
    if not evidence.path.are_raw_apart([*(first for first, _ in runs), end]):
        runs = []  # the ink is too sparse to show where its runs join
    return runs or [(start, "bend" if overall > 0.5 else "line")]


def _named(
    evidence: Evidence,
    segments: tuple[Segment, ...],
    corners: list[int],
    score: float,
    thorough: bool,
) -> list[Chain]:
    """The chain as it is, and as each figure that it may form."""
    found = figures(segments, evidence.figures["arrow"] > FIGURE_FLOOR) if thorough else []
    exact = any(figure.misfit < MISFIT_SCALE / 2 for figure in found)
    unnamed = max(evidence.figures["none"], FIGURE_FLOOR) - 2 * exact
    chains = [Chain(segments, corners, None, score + unnamed)]
    return chains + [_as_figure(evidence, figure, corners, score) for figure in found]


def _as_figure(evidence: Evidence, figure: Figure, corners: list[int], score: float) -> Chain:
    # A closed figure has one corner for each vertex, however often the pen passed it.
    joints = [segment.start for segment in figure.segments[1:]]
    before, after = [c for c in corners if c < joints[0]], [c for c in corners if c > joints[-1]]
    closing = before[-1:] or after[:1]
    on_the_lap = sorted({*closing, *set(corners).intersection(joints)})
    belief = max(evidence.figures[_figure_class(figure)], FIGURE_FLOOR)
    score += belief - (figure.misfit / MISFIT_SCALE) ** 2
    return Chain(figure.segments, on_the_lap, figure.shape, score, figure.certainty)


def _figure_class(figure: Figure | Chain) -> str:
    """Which of the network's FIGURES it is."""
    if figure.shape is None:
        return "none"
    if figure.shape == "star" or (figure.shape == "arrow" and not _is_closed(figure)):
        return figure.shape
    return polygon_figure(len(figure.segments))


def _is_closed(figure: Figure | Chain) -> bool:
    vertices = vertices_of(figure.segments)
    return vertices[0] == vertices[-1]
