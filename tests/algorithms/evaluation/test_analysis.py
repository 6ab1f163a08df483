import csv
import io
from dataclasses import replace

import numpy as np
import pytest

from algorithms import InputError
from algorithms.evaluation.analysis import analyze, selection, style, writers
from algorithms.evaluation.analysis.trials import Run, random_split
from algorithms.primitives.features import FEATURE_NAMES
from algorithms.training.feature_table import FeatureTable, labelled_strokes
from tests.algorithms.study_ink import writer_samples

NAMES = ("line", "circle", "zigzag", "dee", "arch")
HOSTILE = "=<script>$x$"

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(scope="module")
def samples():
    """Two writers draw small and two large. One drew only lines, and one has a hostile name."""
    sizes = {"ann": 0.5, "bo": 0.5, "cy": 3, HOSTILE: 3}
    full = [one for name, size in sizes.items() for one in writer_samples(name, NAMES, size=size)]
    return full + writer_samples("di", ["line"], size=3)


@pytest.fixture(scope="module")
def analysed(samples):
    steps = []
    return analyze(samples, splits=3, progress=lambda *step: steps.append(step)), steps


def run_on(samples, max_writers=40):
    table = FeatureTable.of(labelled_strokes(samples))
    return Run(table, np.random.default_rng(0), 3, max_writers, lambda share: None)


def rows_of(analysis, name):
    return list(csv.DictReader(io.StringIO(analysis.csv_files()[f"{name}.csv"])))


def test_every_experiment_runs_and_progress_only_rises(analysed):
    analysis, steps = analysed
    assert [section.missing for section in analysis.sections] == [""] * 8
    assert steps == sorted(steps)
    assert steps[-1][0] == steps[-1][1]
    assert float(rows_of(analysis, "spaces")[0]["unseen writers"]) > 0.9
    assert {row["kind"] for row in rows_of(analysis, "unseen-complex")} == {"dee", "arch"}
    assert "no arc, ellipse" in analysis.notes[0]


def test_a_writer_with_one_primitive_is_tested_but_cannot_train(analysed):
    last = rows_of(analysed[0], "writers")[-1]
    assert (last["writer"], last["sole trainer"], last["sole tester"]) == ("di", "", "1.0")


def test_a_writers_name_stays_text(analysed):
    page = analysed[0].page("<b>.jsonl")
    assert ("<script>" in page, "<b>" in page, "&lt;script&gt;" in page) == (False, False, True)
    assert f"'{HOSTILE}" in [row["writer"] for row in rows_of(analysed[0], "writers")]


def test_small_ink_says_what_each_experiment_needs_and_the_seed_decides_the_rest():
    samples = writer_samples(None, ["line", "circle"], repeats=3)
    first, second = (analyze(samples, splits=2, seed=1) for _ in range(2))
    missing = {section.title: section.missing for section in first.sections}
    assert "5 strokes each" in missing["Feature selection"]
    assert "`writer` names 0" in missing["Writer selection"]
    assert "2 kinds" in missing["Unseen complex shapes"]
    assert first.page("ink") == second.page("ink")


@pytest.mark.parametrize(
    "drawn",
    [
        {"a": ["line"] * 3, "b": ["circle"] * 3},
        {"a": ["line"] * 3, "b": ["circle"] * 3, "c": ["dee", "arch", "dee"]},
        {name: ["line", "circle"] for name in "abc"},
    ],
)
def test_writers_who_drew_next_to_nothing_still_get_a_report(drawn):
    samples = [one for writer, names in drawn.items() for one in writer_samples(writer, names, 1)]
    assert "Not enough ink" in analyze(samples, splits=2).page("ink")


def test_ink_of_one_primitive_is_refused():
    with pytest.raises(InputError, match="the ink has 4 line"):
        analyze(writer_samples("a", ["line"]))


def test_a_split_tests_its_share_of_each_group():
    groups = np.repeat([0, 1], [100, 50])
    train, test = random_split(np.random.default_rng(0), groups)
    assert np.bincount(groups[test]).tolist() == [18, 9]
    assert sorted([*train, *test]) == list(range(150))


def test_selection_starts_with_the_one_feature_that_matters():
    run = run_on(writer_samples("a", ["line", "circle"], repeats=30))
    features = run.rng.uniform(1, 2, run.table.features.shape)
    features[:, FEATURE_NAMES.index("ndde")] += run.table.labels
    found = selection.select_features(replace(run, table=replace(run.table, features=features)))
    assert {FEATURE_NAMES[one.order[0]] for one in found.values()} == {"ndde"}
    assert sorted(found["raw"].order) == list(range(44))


def test_writers_who_draw_alike_are_neighbours_and_unlike_ones_are_told_apart(samples):
    run = run_on(samples, max_writers=4)
    places = style.cluster_styles(run).places[:, 0]
    assert np.sign(places * places[0]).tolist() == [1, 1, -1, -1]
    assert style.identify_writers(run).confusion[:2, 2:].max() < 0.1


def test_writer_selection_takes_the_fullest_writer_first():
    drawn = {"two": NAMES[:2], "all": NAMES, "three": NAMES[:3], "rest": NAMES[2:]}
    samples = [one for writer, names in drawn.items() for one in writer_samples(writer, names)]
    found = writers.order_writers(run_on(samples))
    assert found.names[0] == "all"
    assert found.chosen[0] > found.random[:, 0].mean()
