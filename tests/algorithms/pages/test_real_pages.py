"""Guards against regressions on real ink, which the shipped networks have seen."""

import numpy as np
import pytest

from algorithms import InputError, recognize_sample
from algorithms.grammar.networks import Networks
from algorithms.training.page import train

FAMILY = {"square": "rectangle", "circle": "ellipse"}


def test_diagrams_give_up_their_shapes_and_keep_their_words(corpus):
    found, kept = [], []
    for sample in corpus("diagrams")[::3]:
        shapes = recognize_sample(sample).shapes
        names = {s: FAMILY.get(shape.shape, shape.shape) for shape in shapes for s in shape.strokes}
        kept += [stroke not in names for stroke in sample.extra["writing"]]
        found += [
            names.get(drawn["strokes"][0]) == FAMILY.get(drawn["shape"], drawn["shape"])
            for drawn in sample.extra["shapes"]
            if drawn["shape"] not in ("line", "arrow head")
        ]
    assert sum(found) > 0.95 * len(found)
    assert sum(kept) > 0.995 * len(kept)


def test_lone_letters_stay_ink(corpus):
    letters = corpus("handwriting")[::4]
    assert sum(bool(recognize_sample(letter).shapes) for letter in letters) < 0.02 * len(letters)


def test_training_is_repeatable_and_survives_a_model_file(corpus):
    drawings = corpus("diagrams")[:8] + corpus("symbols") + corpus("strokes")[::20]
    first, second = (train(drawings, corpus("handwriting")[:50], pages=8).to_model() for _ in "ab")
    again = Networks.from_model(second).to_model()
    assert all((array == again.arrays[name]).all() for name, array in first.arrays.items())


def test_training_names_the_ink_that_it_lacks():
    with pytest.raises(InputError, match="no letter"):
        train([], [])


def test_an_arrow_is_drawn_over_all_its_ink_and_a_no_keeps_its_n(corpus):
    pages = corpus("diagrams")
    for page, stroke in [(15, 84), (25, 15), (39, 52)]:
        assert all(stroke not in shape.strokes for shape in recognize_sample(pages[page]).shapes)
    for page in (pages[13], pages[23]):
        for arrow in (shape for shape in recognize_sample(page).shapes if shape.shape == "arrow"):
            drawn = np.concatenate([piece.at(np.linspace(0, 1, 99)) for piece in arrow.geometry])
            ink = np.concatenate(
                [page.strokes[s].x + 1j * page.strokes[s].y for s in arrow.strokes]
            )
            assert np.abs(ink[:, None] - drawn).min(axis=1).max() < 25
