from dataclasses import replace

import numpy as np
import pytest

from algorithms import InputError, Sample, Stroke, recognize_sample
from algorithms.model_files import load_model, save_model
from algorithms.symbols import (
    SYMBOL_RECOGNIZERS,
    DollarRecognizer,
    Example,
    HausdorffMatcher,
    RubineClassifier,
    examples_of,
)
from benchmarks.symbols import split
from tests.algorithms.strokes import AWKWARD, FIGURES
from tests.algorithms.study_ink import GESTURES, SYMBOLS, by_hand, symbol_samples

pytestmark = pytest.mark.filterwarnings("error")


def trained(kind, symbols, count=8):
    return kind.train(examples_of(symbol_samples(symbols, range(count))))


@pytest.fixture(scope="module", params=SYMBOL_RECOGNIZERS)
def recognizer(request):
    return trained(SYMBOL_RECOGNIZERS[request.param], GESTURES)


def test_names_new_drawings_of_its_gestures(recognizer):
    for sample in symbol_samples(GESTURES, range(100, 104)):
        assert recognizer.match(sample.strokes).label == sample.label


def test_ranks_every_symbol_once_from_best_down(recognizer):
    matches = recognizer.rank(by_hand(GESTURES["vee"], 100))
    confidences = [match.confidence for match in matches]
    assert sorted(match.label for match in matches) == sorted(GESTURES)
    assert confidences == sorted(confidences, reverse=True)


def test_rejects_unrelated_ink(recognizer):
    assert recognizer.match(by_hand([FIGURES["helix"].path[::-1] * 1j], 1)) is None
    assert recognizer.match([AWKWARD["one point"]]) is None
    assert recognizer.match([]) is None


@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_ink_can_be_matched_and_taught(recognizer, name):
    strokes = (AWKWARD[name], AWKWARD["one point"], AWKWARD[name])
    assert 0 <= recognizer.rank(strokes)[0].confidence <= 1
    taught = type(recognizer).train([Example(name, strokes)] * 2)
    assert taught.match(strokes).confidence > 0.99


def test_a_saved_model_names_the_whole_sample(recognizer, tmp_path):
    save_model(recognizer.to_model(), tmp_path / "mine.model")
    strokes = by_hand(GESTURES["star"], 100)
    result = recognize_sample(Sample(strokes), primitives=str(tmp_path / "mine.model"))
    (shape,) = result.shapes
    assert (shape.shape, shape.strokes, result.strokes[0].primitive) == ("star", (0,), "polyline")
    assert shape.confidence == round(recognizer.match(strokes).confidence, 3)


def test_a_damaged_model_is_refused(recognizer, tmp_path):
    save_model(recognizer.to_model(), tmp_path / "mine.model")
    model = load_model(tmp_path / "mine.model")
    damaged = [replace(model, settings={}), replace(model, settings={"labels": ["one"]})]
    for name, array in model.arrays.items():
        for wrong in (array[:-1], array.ravel()[0], array[None]):
            damaged.append(replace(model, arrays={**model.arrays, name: np.asarray(wrong)}))
    for one in damaged:
        with pytest.raises(InputError, match="damaged"):
            type(recognizer).from_model(one)


def test_unlabelled_ink_teaches_nothing(recognizer):
    with pytest.raises(InputError, match="`label`"):
        type(recognizer).train(examples_of([Sample(by_hand(GESTURES["vee"], 0))]))


@pytest.mark.parametrize("label", SYMBOLS)
def test_hausdorff_learns_from_one_example_whatever_the_order_direction_and_size(label):
    matcher = trained(HausdorffMatcher, SYMBOLS, count=1)
    backwards = [path[::-1] for path in reversed(SYMBOLS[label])]
    match = matcher.match(by_hand(backwards, 100, size=3))
    assert (match.label, match.confidence > 0.5) == (label, True)
    assert match.template is matcher.examples[list(SYMBOLS).index(label)]


def test_hausdorff_does_not_mind_how_many_strokes_form_a_symbol():
    matcher = trained(HausdorffMatcher, SYMBOLS, count=1)
    assert matcher.match(by_hand([[0, 100 * 1j**k] for k in range(4)], 100)).label == "plus"


def test_half_of_a_symbol_is_not_the_symbol():
    matcher = trained(HausdorffMatcher, {"lollipop": SYMBOLS["lollipop"]}, count=3)
    assert all(matcher.rank([half])[0].confidence < 0.5 for half in matcher.examples[0].strokes)


def test_dollar_ignores_rotation_and_size():
    recognizer = trained(DollarRecognizer, GESTURES, count=1)
    for turn, (label, paths) in enumerate(GESTURES.items(), start=1):
        assert recognizer.match(by_hand(paths, 100, size=0.3, turn=turn)).label == label


def test_rubine_rejects_a_gesture_that_two_symbols_fit():
    twins = dict.fromkeys(("one", "other"), GESTURES["vee"])
    best = trained(RubineClassifier, twins).rank(by_hand(GESTURES["vee"], 100))[0]
    assert (best.confidence, best.accepted) == (pytest.approx(0.5), False)


def test_rubine_reads_ink_without_times():
    (stroke,) = by_hand(GESTURES["star"], 100)
    assert trained(RubineClassifier, GESTURES).match([Stroke(stroke.x, stroke.y)]).label == "star"


def test_rubine_says_which_symbol_lacks_examples():
    with pytest.raises(InputError, match="'vee'"):
        trained(RubineClassifier, GESTURES, count=1)


@pytest.mark.parametrize(
    ("kind", "file", "source"),
    [(DollarRecognizer, "strokes", "dollar1"), (HausdorffMatcher, "symbols", "mmg")],
)
def test_real_symbols_by_unseen_writers(corpus, kind, file, source):
    samples = [sample for sample in corpus(file) if sample.extra["source"] == source]
    train, test = split(np.random.default_rng(1), samples)
    recognizer = kind.train(examples_of(train))
    answers = [getattr(recognizer.match(one.strokes), "label", None) == one.label for one in test]
    assert np.mean(answers) >= 0.95


@pytest.mark.parametrize("kind", [DollarRecognizer, HausdorffMatcher])
def test_a_model_that_claims_millions_of_strokes_is_refused(kind):
    model, ones = trained(kind, GESTURES, count=1).to_model(), np.ones(2_000_000, dtype=np.int8)
    arrays = {"x": ones, "y": ones, "point_counts": ones, "stroke_counts": np.array([len(ones)])}
    with pytest.raises(InputError, match="2,000,000 strokes"):
        kind.from_model(replace(model, settings={"labels": ["one"]}, arrays=arrays))


@pytest.mark.parametrize(("name", "factor"), [("means", 1e200), ("covariance", 1e-307)])
def test_a_rubine_model_that_would_overflow_is_refused(name, factor):
    model = trained(RubineClassifier, GESTURES).to_model()
    arrays = {**model.arrays, name: model.arrays[name] * factor}
    with pytest.raises(InputError, match="damaged"):
        RubineClassifier.from_model(replace(model, arrays=arrays))
