"""The report's sections on writers and their styles."""

from collections.abc import Iterator, Sequence

import numpy as np

from algorithms.evaluation.analysis import plots, style, writers
from algorithms.evaluation.analysis.sections import ResultTable, Section, Stat, known_mean
from algorithms.evaluation.analysis.trials import Run
from algorithms.evaluation.report.charts import bar_chart
from algorithms.geometry import Floats
from algorithms.primitives.features import FEATURE_NAMES

TRAITS = 3
ENOUGH_WRITERS = 4  # the paper's finding


def pairings(run: Run) -> Iterator[Section]:
    found = writers.pair_writers(run)
    names = found.names
    columns = {
        "strokes": found.strokes,
        "primitives": found.primitives,
        "sole trainer": found.as_trainer,
        "on own primitives": found.as_trainer_of_own,
        "sole tester": found.as_tester,
    }
    rows = list(zip(names, *columns.values(), strict=True))
    best_first = [rows[i] for i in np.argsort(-np.array(found.as_trainer), kind="stable")]
    note = (
        "Best trainer first (the paper's table 2). A trainer gets wrong every primitive that they"
        " did not draw twice, so the next column counts only those they did."
    )
    series = {"sole trainer": found.as_trainer, "sole tester": found.as_tester}
    matrix = "Writer by writer, on the primitives that both drew"
    yield Section(
        "Trainers and testers",
        "Train on one writer and test on the rest, then the reverse (the paper's figures 4 and 6).",
        [Stat(known_mean(v), name.capitalize(), "mean over writers") for name, v in series.items()],
        [
            plots.writer_bars("Each writer", names, series),
            plots.heat_map(matrix, names, found.matrix, "trainer", "tester"),
        ],
        [
            ResultTable("writers", "Each writer", ("writer", *columns), best_first, note),
            _matrix("writer-matrix", matrix, "trainer", names, found.matrix),
        ],
    )


def writer_selection(run: Run) -> Iterator[Section]:
    found = writers.order_writers(run)
    sizes = range(1, len(found.names))
    series = {"best order": found.chosen, "random order": found.random.mean(axis=0).tolist()}
    columns = (*series.values(), found.random.std(axis=0).tolist())
    rows = list(zip(sizes, found.names, *columns, strict=False))
    size = min(ENOUGH_WRITERS, len(sizes))
    header = ("writers", "added", *series, "deviation")
    note = (
        f"{found.names[-1]} is left to test on. The best order is chosen by the accuracy shown,"
        " which flatters it, and the writers tested change at each step."
    )
    yield Section(
        "Writer selection",
        "Writers join the training one by one, either the most helpful first or in"
        f" {len(found.random)} random orders, and the rest are tested (the paper's figure 5).",
        [
            Stat(v[size - 1], name.capitalize(), f"with {size} writers")
            for name, v in series.items()
        ],
        [plots.curves("Accuracy on the other writers", sizes, series, "writers", "accuracy")],
        [ResultTable("writer-selection", "Each step", header, rows, note)],
    )


def styles(run: Run) -> Iterator[Section]:
    found = style.cluster_styles(run)
    clusters = [
        (number + 1, int((found.clusters == number).sum()), _traits(center))
        for number, center in enumerate(found.centers)
    ]
    trained = {"trained on own cluster": found.from_cluster, "on any writers": found.from_anyone}
    columns = ((found.clusters + 1).tolist(), *trained.values())
    members = list(zip(found.names, *columns, strict=True))
    counts, silhouettes = list(found.silhouettes), list(found.silhouettes.values())
    traits = "The features furthest from the usual, in standard deviations."
    header = ("writer", "cluster", *trained)
    fits = list(found.silhouettes.items())
    yield Section(
        "Drawing styles",
        "A writer's style is how their strokes differ from the usual ones of the same primitive."
        " K-means groups the styles. A silhouette near 1 means clear groups, and near 0 none.",
        [
            Stat(known_mean(found.from_cluster), "Trained on own cluster", "without the writer"),
            Stat(known_mean(found.from_anyone), "Trained on any writers", "as many, at random"),
        ],
        [
            plots.cluster_map("Writers by style", found.names, found.places, found.clusters),
            plots.curves("How clear the groups are", counts, {"": silhouettes}, "k", "silhouette"),
        ],
        [
            ResultTable(
                "clusters", "Each cluster", ("cluster", "writers", "traits"), clusters, traits
            ),
            ResultTable("cluster-members", "Each writer", header, members, detail=True),
            ResultTable("silhouettes", "Each k", ("k", "silhouette"), fits, detail=True),
        ],
    )


def identification(run: Run) -> Iterator[Section]:
    found = style.identify_writers(run)
    names, title = found.names, "Whose strokes are put down to whom"
    chance = 1 / len(names)
    rows = [("all, as the mean over writers", found.accuracy), *found.by_primitive.items()]
    primitives, series = list(found.by_primitive), {"": list(found.by_primitive.values())}
    yield Section(
        "Who drew it",
        "A quadratic classifier in the LDA space names the writer of one stroke, whose primitive"
        " it is told. Different devices or prompts give writers away too.",
        [Stat(found.accuracy, "Right writer", f"chance is {chance:.3f}")],
        [
            plots.heat_map(title, names, found.confusion, "writer", "answer"),
            bar_chart("Right writer, by primitive", primitives, series, "accuracy"),
        ],
        [
            ResultTable(
                "identification", "By primitive", ("primitive", "accuracy"), rows, detail=True
            ),
            _matrix("identification-matrix", title, "writer", names, found.confusion),
        ],
    )


def _matrix(
    name: str, title: str, corner: str, names: Sequence[str], values: Floats
) -> ResultTable:
    rows = [(writer, *row) for writer, row in zip(names, values.tolist(), strict=True)]
    return ResultTable(name, title, (corner, *names), rows, detail=True)


def _traits(center: Floats) -> str:
    furthest = np.argsort(-np.abs(center))[:TRAITS]
    return ", ".join(f"{FEATURE_NAMES[i]} {center[i]:+.1f}" for i in furthest)
