"""An evaluation's figures as plain values, ready for JSON. Its tables and charts show these."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from itertools import combinations
from statistics import fmean
from typing import Any

import numpy as np

from algorithms.evaluation.cases import UNNAMED, Judged, accuracy, accuracy_by, grouped
from algorithms.evaluation.corners import CornerOutcome, Counts
from algorithms.evaluation.experiment import Evaluation
from algorithms.evaluation.pages.measures import MEASURES, PageScore
from algorithms.evaluation.pages.outlines import PageOutcome
from algorithms.evaluation.readings import ReadingOutcome
from algorithms.evaluation.significance import mcnemar_test, thesis_test

Figures = dict[str, Any]
RATIOS = ("corners", "accuracy", "precision", "recall", "f_measure", "false_discovery_rate")


def summarise(evaluation: Evaluation) -> Figures:
    """Each measure holds each method's figures, and `comparisons` tests every pair."""
    return {
        "samples": evaluation.samples,
        "writers": evaluation.writers,
        "unit": evaluation.unit,
        "corners": {name: _corners(found) for name, found in evaluation.corners.items()},
        "primitives": {name: _readings(read) for name, read in evaluation.primitives.items()},
        "shapes": {name: _readings(read) for name, read in evaluation.shapes.items()},
        "pages": {name: _pages(read) for name, read in evaluation.pages.items()},
        "sources": {name: _sources(scores) for name, scores in evaluation.sources.items()},
        "comparisons": {
            "corners": _comparisons(evaluation.corners),
            "primitives": _comparisons(evaluation.primitives),
        },
    }


def _common(outcomes: Sequence[CornerOutcome] | Sequence[ReadingOutcome]) -> Figures:
    every: Sequence[CornerOutcome | ReadingOutcome] = outcomes
    milliseconds = np.array([outcome.seconds for outcome in every]) * 1000
    groups = _breakdown(grouped(every, lambda outcome: outcome.group))
    return {
        "strokes": len(every),
        "right": accuracy(every),
        "mean_of_groups": fmean(group["right"] for group in groups.values()),
        "total_ms": float(milliseconds.sum()),
        "mean_ms": float(milliseconds.mean()),
        "median_ms": float(np.median(milliseconds)),
        "p99_ms": float(np.percentile(milliseconds, 99)),
        "by_group": groups,
        "by_label": _breakdown(grouped(every, lambda outcome: outcome.case.label)),
        "by_writer": _breakdown(grouped(every, lambda outcome: outcome.case.writer)),
    }


def _breakdown(groups: Mapping[str, Sequence[Judged]]) -> Figures:
    return {name: {"count": len(group), "right": accuracy(group)} for name, group in groups.items()}


def _corners(outcomes: Sequence[CornerOutcome]) -> Figures:
    figures = _common(outcomes)
    figures["right_per_ms"] = figures["right"] / figures["mean_ms"]
    for key, with_ends in (("with_ends", True), ("without_ends", False)):
        counts = Counts.of(outcomes, with_ends=with_ends)
        figures[key] = asdict(counts) | {ratio: getattr(counts, ratio) for ratio in RATIOS}
    return figures


def _readings(outcomes: Sequence[ReadingOutcome]) -> Figures:
    groups = grouped(outcomes, lambda outcome: outcome.group).items()
    confusion = {name: dict(Counter(outcome.answer for outcome in group)) for name, group in groups}
    return _common(outcomes) | {"confusion": confusion}


def _pages(outcomes: Sequence[PageOutcome]) -> Figures:
    measures = grouped(outcomes, lambda outcome: outcome.measure).items()
    return {name: accuracy_by(group, lambda outcome: outcome.group) for name, group in measures}


def _sources(scores: Sequence[PageScore]) -> Figures:
    sources = grouped(scores, lambda score: score.page.source or UNNAMED).items()
    return {name: {"pages": len(pages), "measures": _measures(pages)} for name, pages in sources}


def _measures(scores: Sequence[PageScore]) -> Figures:
    counted = sum((score.counted for score in scores), Counter[str]())
    right = sum((score.right for score in scores), Counter[str]())
    return {
        measure: {"count": counted[measure], "right": right[measure] / counted[measure]}
        for measure in MEASURES
        if counted[measure]
    }


def _comparisons(methods: Mapping[str, Sequence[Judged]]) -> list[Figures]:
    verdicts = {name: [outcome.right for outcome in outcomes] for name, outcomes in methods.items()}
    comparisons = []
    for better, worse in combinations(sorted(verdicts, key=lambda name: -sum(verdicts[name])), 2):
        thesis = thesis_test(verdicts[better], verdicts[worse])
        paired = mcnemar_test(verdicts[better], verdicts[worse])
        comparisons.append(
            {
                "better": better,
                "worse": worse,
                "chi_squared": thesis.statistic if thesis else None,
                "p": thesis.p if thesis else None,
                "mcnemar": paired.statistic,
                "mcnemar_p": paired.p,
            }
        )
    return comparisons
