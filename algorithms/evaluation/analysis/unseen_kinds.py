"""From the paper's future work: is a kind of complex shape known when training had none of it?"""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from algorithms.evaluation.analysis import trials
from algorithms.evaluation.analysis.trials import MissingDataError, Run
from algorithms.results import PRIMITIVES

COMPLEX = PRIMITIVES.index("complex")
MAX_KINDS, FOLDS = 30, 5


@dataclass(frozen=True)
class UnseenKind:
    name: str
    strokes: int
    seen: float  # accuracy when training has other strokes of this kind
    unseen: float
    mistaken_for: str  # the commonest wrong answer when unseen, if any


def leave_out_kinds(run: Run) -> list[UnseenKind]:
    table = run.table
    is_complex = table.labels == COMPLEX
    kinds = Counter(kind for kind in table.kinds[is_complex] if kind)
    if len(kinds) < 2:
        message = "It needs complex strokes of 2 kinds, told apart by `label` or by `pieces`"
        raise MissingDataError(f"{message}, and the ink has {len(kinds)}.")
    seen = np.zeros(len(table), dtype=bool)
    folds = run.rng.permutation(len(table)) % FOLDS
    for fold in range(FOLDS):
        test = table[folds == fold]
        seen[folds == fold] = trials.right(test, trials.answers(table[folds != fold], test))
    found = []
    for kind, count in run.steps(kinds.most_common(MAX_KINDS)):
        rows = is_complex & (table.kinds == kind)
        given = trials.answers(table[~rows], table[rows])
        marks = trials.right(table[rows], given)
        wrong = Counter(PRIMITIVES[i] for i in given[~marks] if i != trials.NO_ANSWER)
        mistake = max(wrong, key=wrong.__getitem__, default="")
        found.append(
            UnseenKind(kind, count, seen[rows].mean().item(), marks.mean().item(), mistake)
        )
    return found
