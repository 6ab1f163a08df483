"""Drawing style, from the paper's future work: clusters of writers, and who drew a stroke."""

import math
from dataclasses import dataclass

import numpy as np
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.metrics import silhouette_score

from algorithms.evaluation.analysis import trials
from algorithms.evaluation.analysis.trials import MissingDataError, Run
from algorithms.evaluation.analysis.writers import Panel
from algorithms.geometry import Floats, Indices
from algorithms.primitives.quadratic import Scaling
from algorithms.primitives.quadratic.scaling import SPREAD
from algorithms.training.feature_table import FeatureTable
from algorithms.training.quadratic import fit_classifier

CLUSTERS, MOST_CLUSTERS = 4, 8  # the paper suggests four
IDENTIFYING_SPLITS = 20
LEAST_STROKES = 5  # by a writer who is to be identified


@dataclass(frozen=True)
class Styles:
    names: list[str]
    clusters: Indices  # each writer's
    places: Floats  # each writer in the plane that spreads them most
    centers: Floats  # clusters by features, in standard deviations from the usual
    silhouettes: dict[int, float]  # by the number of clusters
    # Each writer's accuracy when trained on the rest of the cluster, and on as many at random.
    from_cluster: list[float]
    from_anyone: list[float]


@dataclass(frozen=True)
class Identification:
    names: list[str]
    confusion: Floats  # of each writer's strokes, the share put down to each writer
    by_primitive: dict[str, float]

    @property
    def accuracy(self) -> float:
        return float(self.confusion.diagonal().mean())


def cluster_styles(run: Run) -> Styles:
    panel = Panel.of(run, least=3)
    writers = range(len(panel.names))
    habits = _habits(panel.table, panel.table) / SPREAD
    profiles = np.array([habits[panel.writers == writer].mean(axis=0) for writer in writers])
    most = min(MOST_CLUSTERS, len(writers) - 1, len(np.unique(profiles.round(6), axis=0)))
    if most < 2:
        raise MissingDataError("It needs writers who drew the same primitives in different ways.")
    seed = int(run.rng.integers(2**31))
    fits = {k: KMeans(k, n_init=10, random_state=seed).fit(profiles) for k in range(2, most + 1)}
    silhouettes = {k: float(silhouette_score(profiles, fit.labels_)) for k, fit in fits.items()}
    fit = fits[min(CLUSTERS, most)]
    scores = [_with_and_without(run, panel, fit.labels_, writer) for writer in run.steps(writers)]
    places = PCA(2, svd_solver="full").fit_transform(profiles)
    near, far = map(list, zip(*scores, strict=True))
    return Styles(panel.names, fit.labels_, places, fit.cluster_centers_, silhouettes, near, far)


def identify_writers(run: Run) -> Identification:
    panel = Panel.of(run, least=2)
    enough = np.flatnonzero(np.bincount(panel.writers) >= LEAST_STROKES)
    if len(enough) < 2:
        raise MissingDataError(f"It needs 2 writers with {LEAST_STROKES} strokes each.")
    table = panel.by(enough.tolist())
    writers = enough.searchsorted(panel.writers[np.isin(panel.writers, enough)])
    tested, guesses = [], []
    for _ in run.steps(range(min(run.splits, IDENTIFYING_SPLITS))):
        train, test = trials.random_split(run.rng, writers)
        habits = _habits(table[train], table)
        tested.append(test)
        guesses.append(fit_classifier(habits[train], writers[train], "lda").predict(habits[test]))
    rows, given = np.concatenate(tested), np.concatenate(guesses)
    counts = np.zeros((len(enough), len(enough)))
    np.add.at(counts, (writers[rows], given), 1)
    return Identification(
        [panel.names[writer] for writer in enough],
        counts / counts.sum(axis=1, keepdims=True),
        trials.by_primitive(table.labels[rows], writers[rows] == given),
    )


def _habits(known: FeatureTable, table: FeatureTable) -> Floats:
    """How each stroke differs from the usual one of its primitive, which leaves the style."""
    scaling = Scaling.fit(known.features)
    usual, habits = scaling.apply(known.features), scaling.apply(table.features)
    for label in np.unique(known.labels):
        habits[table.labels == label] -= usual[known.labels == label].mean(axis=0)
    return habits


def _with_and_without(
    run: Run, panel: Panel, clusters: Indices, writer: int
) -> tuple[float, float]:
    others = np.delete(np.arange(len(clusters)), writer)
    alike = others[clusters[others] == clusters[writer]]
    if len(alike) == 0:
        return math.nan, math.nan
    own = panel.by([writer])
    near, far = (
        trials.accuracy(own, trials.answers(panel.by(trainers.tolist()), own))
        for trainers in (alike, run.rng.choice(others, len(alike), replace=False))
    )
    return near, far
