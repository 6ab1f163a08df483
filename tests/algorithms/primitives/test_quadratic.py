import json
from dataclasses import asdict, replace

import numpy as np
import pytest
from sklearn.mixture import GaussianMixture

from algorithms import InputError, Sample, recognize
from algorithms.model_files import save_model
from algorithms.primitives.features import FEATURE_NAMES
from algorithms.primitives.quadratic import ENSEMBLE, FeatureRecognizer, explain, voting
from algorithms.results import PRIMITIVES
from algorithms.training.feature_table import FeatureTable, labelled_strokes
from algorithms.training.quadratic import RIDGE, fit_classifier, train_recognizer
from algorithms.training.varied_ink import varied
from tests.algorithms.strokes import AWKWARD, FIGURES, draw, polyline
from tests.algorithms.study_ink import writer_samples

NAMES = ("line", "arc", "circle", "spiral", "zigzag")

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(scope="module")
def table():
    return FeatureTable.of(labelled_strokes(writer_samples("a", NAMES, repeats=8)))


def test_probabilities_are_those_of_a_ridged_gaussian_for_each_class():
    rng = np.random.default_rng(0)
    classes = np.arange(90) % 3
    rows = rng.normal(size=(90, 4)) @ rng.normal(size=(4, 4)) * (1 + classes[:, None])
    gaussians = [GaussianMixture(reg_covar=RIDGE).fit(rows[classes == one]) for one in range(3)]
    densities = np.exp([gaussian.score_samples(rows) for gaussian in gaussians]).T
    expected = densities / densities.sum(axis=1, keepdims=True)
    assert fit_classifier(rows, classes, "raw").probabilities(rows) == pytest.approx(expected)


@pytest.mark.parametrize("voters", [("raw",), ("lda",), ("pca",), ENSEMBLE])
def test_a_saved_model_reads_another_writer(table, voters, tmp_path):
    save_model(train_recognizer(table, voters).to_model(), tmp_path / "mine.model")
    for sample in writer_samples("b", NAMES, repeats=1):
        result = recognize(sample.strokes[0], primitives=str(tmp_path / "mine.model"))
        assert result.primitive == sample.labels[0].primitive
        assert (result.votes is not None) == (voters == ENSEMBLE)
        assert result.alternatives


@pytest.mark.parametrize(
    ("choices", "sureness", "winner", "votes"),
    [
        ((1, 1, 1), (1, 1, 0.95), 1, 3),
        ((1, 1, 1), (1, 1, 0.6), 1, 2),
        ((2, 0, 2), (0.4, 1, 0.4), 2, 2),
        ((0, 1, 2), (0.6, 0.9, 0.6), 1, 0),
    ],
)
def test_voting(choices, sureness, winner, votes):
    sure = np.array(sureness)[:, None]
    opinions = np.where(np.eye(3)[list(choices)], sure, (1 - sure) / 2)
    shares = voting.shares(opinions)
    assert (shares.argmax(), voting.agreement(opinions)) == (winner, votes)
    assert (shares.max() >= 0.5) == (votes > 0)


def test_only_the_ensemble_reports_votes():
    stroke = draw(FIGURES["spiral"].path, noise=0.3)
    assert [recognize(stroke, primitives=n).votes for n in ("ensemble", "quadratic")] == [3, None]


@pytest.mark.parametrize("name", ["quadratic", "ensemble"])
def test_a_scribble_is_only_a_guess(name):
    assert recognize(AWKWARD["20,000 points of wandering"], primitives=name).confidence < 0.5


@pytest.mark.parametrize("name", ["quadratic", "ensemble", "paleosketch"])
def test_short_tangles_are_guesses_but_a_retraced_triangle_is_not(name):
    rng, shares = np.random.default_rng(0), np.linspace(0, 1, 400)[:, None]
    confidences = []
    for _ in range(20):
        waves = np.sin(shares * rng.uniform(10, 40, 8) + rng.uniform(0, 6, 8))
        tangle = draw(waves @ (40 * np.exp(1j * rng.uniform(0, 6, 8))))
        confidences.append(recognize(tangle, primitives=name).confidence)
    assert sum(confidence > 0.5 for confidence in confidences) <= 2
    laps = draw(polyline(*[0, 200, 100 + 170j] * 3, 0).path)
    assert recognize(laps, primitives=name).confidence > 0.5


def test_an_explanation_agrees_with_the_result():
    stroke = draw(FIGURES["dee"].path, noise=0.3)
    explanation = explain(stroke)
    assert tuple(explanation.features) == FEATURE_NAMES
    for space, name in (("raw", "quadratic"), ("ensemble", "ensemble")):
        result = recognize(stroke, primitives=name)
        best = (result.primitive, pytest.approx(result.confidence, abs=1e-3))
        assert explanation.rankings[space][0] == best
    assert explanation.votes == result.votes


@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_ink_is_explained_in_plain_values(name):
    explanation = json.loads(json.dumps(asdict(explain(AWKWARD[name])), allow_nan=False))
    for ranking in explanation["rankings"].values():
        assert sorted(dict(ranking)) == sorted(PRIMITIVES)


def test_a_damaged_model_is_refused(table):
    model = train_recognizer(table, ENSEMBLE).to_model()
    changes = ({"voters": []}, {"voters": ["x"]}, {"primitives": ["line"]}, {"features": []})
    damaged = [replace(model, settings={**model.settings, **change}) for change in changes]
    damaged.append(replace(model, settings={**model.settings, "voters": ["raw"] * 10**6}))
    wrong = [
        (name, one) for name, array in model.arrays.items() for one in (array[:-1], array[None])
    ]
    wrong += [(name, model.arrays[name] * 1e200) for name in ("scaling.gain", "lda.means")]
    wrong += [("scaling.knee", model.arrays["scaling.knee"] * 0)]
    damaged += [replace(model, arrays={**model.arrays, name: array}) for name, array in wrong]
    for one in damaged:
        with pytest.raises(InputError, match="damaged"):
            FeatureRecognizer.from_model(one)


def test_two_copies_of_two_strokes_named_only_by_label_are_enough():
    samples = [Sample((draw(FIGURES[name].path),), label=name) for name in ("line", "circle")]
    recognizer = train_recognizer(FeatureTable.of(labelled_strokes(samples * 2)), ENSEMBLE)
    assert recognize(samples[1].strokes[0], primitives=recognizer.read).primitive == "circle"


def test_too_little_ink_is_counted_in_the_error(table):
    with pytest.raises(InputError, match="8 line, 1 arc"):
        train_recognizer(table[np.arange(9)], ENSEMBLE)


def test_varied_ink_is_seeded_and_has_every_primitive():
    first, second = (FeatureTable.of(varied([], 150, seed=3)) for _ in range(2))
    assert np.array_equal(first.features, second.features)
    assert len(set(first.classes)) == len(PRIMITIVES)


def test_real_ink_by_unseen_writers(corpus):
    table = FeatureTable.of(labelled_strokes(corpus("strokes")[::3]))
    unseen = np.unique(table.writers, return_inverse=True)[1] % 3 == 0
    recognizer, test = train_recognizer(table[~unseen], ENSEMBLE), table[unseen]
    shares = voting.shares(recognizer.opinions(test.features, ENSEMBLE))
    right = test.fair[np.arange(len(test)), shares.argmax(axis=1)]
    assert np.mean([right[test.labels == one].mean() for one in set(test.labels)]) >= 0.95
