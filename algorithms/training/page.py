"""Trains the page reader's networks.

python -m algorithms.training.page DRAWINGS... --handwriting LETTERS --out page.model
"""

import warnings
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated

import numpy as np
import typer
from numpy.random import Generator
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from algorithms.formats import read_samples
from algorithms.geometry import Floats, Indices
from algorithms.grammar.groups import MAX_STROKES, Group, candidate_groups
from algorithms.grammar.networks import Network, Networks
from algorithms.grammar.outline_features import OPENING, outline_features
from algorithms.grammar.outlines import FORMS, eligible
from algorithms.grammar.sheet import Sheet
from algorithms.grammar.survey import gather
from algorithms.grammar.writing import Company, glance_features
from algorithms.ink import Sample
from algorithms.model_files import save_model
from algorithms.training.page_figures import Hand
from algorithms.training.page_scenes import any_page
from algorithms.training.page_stock import UNKNOWN, WRITING, Item, Stock

PAGES = 3000  # for each network
TAP = 8.0  # pixels; a smaller mark may count as part of an outline or not
STILL_CLOSED = 0.3  # radians; a part of an outline that is barely more open is not a wrong answer

Examples = tuple[Floats, Indices]


def train(
    drawings: Iterable[Sample], handwriting: Iterable[Sample], pages: int = PAGES, seed: int = 0
) -> Networks:
    """Each network learns from fresh pages, as the networks before it read them."""
    stock = Stock()
    for sample in drawings:
        stock.add_drawing(sample)
    for sample in handwriting:
        stock.add_handwriting(sample)
    stock.check()
    hand = Hand(stock, np.random.default_rng(seed))

    def fresh() -> Iterable[tuple[Item, Sheet]]:
        return ((page, Sheet(page.paths)) for page in (any_page(hand) for _ in range(pages)))

    glance = _fit([(glance_features(Company(s)), np.array(p.roles)) for p, s in fresh()], seed)
    outline = _fit([_outline_examples(p, s, glance, hand.rng) for p, s in fresh()], seed)
    verdict = _fit([(gather(s, glance, outline)[0], np.array(p.roles)) for p, s in fresh()], seed)
    return Networks(glance, outline, verdict)


def _outline_examples(page: Item, sheet: Sheet, glance: Network, rng: Generator) -> Examples:
    company = Company(sheet)
    writing = glance.probabilities(glance_features(company))[:, 1]
    forms = {own: 1 + FORMS.index(form) for form, own in page.outlines if len(own) <= MAX_STROKES}
    candidates = sorted({*candidate_groups(sheet, eligible(company, writing)), *forms})
    groups, features = outline_features(sheet, candidates)
    openings = {group: row[OPENING] for group, row in zip(groups, features, strict=True)}
    owners = {stroke: own for own in forms for stroke in own}

    def label(group: Group) -> int:
        if group in forms:
            return forms[group]
        marks = [stroke for stroke in group if sheet.sizes[stroke] >= TAP] or list(group)
        own = owners.get(marks[0], ())
        if set(marks) <= set(own):
            return UNKNOWN if openings[group] < openings.get(own, 0) + STILL_CLOSED else 0
        roles = {page.roles[stroke] for stroke in marks}
        unlabelled = UNKNOWN in roles and not any(stroke in owners for stroke in marks)
        # Only its company tells an O from a circle, and that is for the verdict.
        return UNKNOWN if unlabelled or (roles == {WRITING} and len(marks) == 1) else 0

    labels = np.array([label(group) for group in groups], dtype=np.intp)
    # Wrong groups far outnumber right ones, and the large ones are mostly easy.
    kept = (labels > 0) | (rng.random(len(groups)) < [1.5 / len(group) ** 1.5 for group in groups])
    return features[kept], labels[kept]


def _fit(examples: Sequence[Examples], seed: int) -> Network:
    features = np.concatenate([rows[labels != UNKNOWN] for rows, labels in examples if len(labels)])
    labels = np.concatenate([labels[labels != UNKNOWN] for _, labels in examples])
    mean, spread = features.mean(axis=0), features.std(axis=0) + 1e-3
    standard = ((features - mean) / spread).astype(np.float32)
    model = MLPClassifier((96, 48), alpha=0.02, batch_size=256, random_state=seed, warm_start=True)
    with warnings.catch_warnings(category=ConvergenceWarning, action="ignore"):
        for rate, epochs in ((2e-3, 8), (5e-4, 4), (1e-4, 2)):
            model.set_params(learning_rate_init=rate, max_iter=epochs).fit(standard, labels)
    layers = [
        np.vstack(pair).astype(np.float64)
        for pair in zip(model.coefs_, model.intercepts_, strict=True)
    ]
    layers[0][:-1] /= spread[:, None]
    layers[0][-1] -= mean @ layers[0][:-1]
    if layers[-1].shape[1] == 1:  # scikit-learn scores only the second of two classes
        layers[-1] = np.hstack([np.zeros_like(layers[-1]), layers[-1]])
    return Network(tuple(layers))


def main(
    drawings: list[Path],
    handwriting: Annotated[Path, typer.Option(help="Letters and digits at writing size.")],
    out: Annotated[Path, typer.Option(help="The model file to write.")],
    pages: int = PAGES,
    seed: int = 0,
) -> None:
    """Trains on labelled diagrams, shapes and single strokes."""
    samples = (sample for path in drawings for sample in read_samples(path))
    save_model(train(samples, read_samples(handwriting), pages, seed).to_model(), out)


if __name__ == "__main__":
    typer.run(main)
