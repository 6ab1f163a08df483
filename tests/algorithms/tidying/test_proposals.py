import pytest

from algorithms import InputError, recognize
from algorithms.tidying.proposals import propose
from tests.algorithms.pages.drawings import box, pen, ring, word


def ask(strokes, focus=None, neighbours=(), occasion="drawn"):
    focus = frozenset(range(len(strokes)) if focus is None else focus)
    return propose(strokes, lambda i: recognize(strokes[i]), focus, neighbours, occasion)


def names(*arguments, **options):
    return [shape.shape for shape in ask(*arguments, **options).shapes]


def checkbox(at=0):
    return pen(at, at + 22, at + 22 + 22j, at + 22j, at)


def test_a_small_shape_is_ink_until_it_is_selected():
    assert names([checkbox()]) == names([checkbox()], occasion="held") == []
    assert names([checkbox()], occasion="selected") == ["square"]
    assert names(box(0, 22, 22), occasion="selected") == ["square"]
    assert names([ring(0, 9), ring(40j, 9)], occasion="selected") == ["circle"] * 2


def test_a_selected_word_keeps_its_letters():
    assert names(word(0), occasion="selected") == []
    assert names([checkbox(), *word(40)], occasion="selected") == ["square"]


def test_only_shapes_with_ink_in_focus_are_proposed():
    assert names([ring(0, 80), *box(300)], focus=[4]) == ["rectangle"]


def test_a_new_stroke_leaves_the_shape_that_it_crosses():
    strokes = [ring(0, 80), pen(-200 + 30j, 200 + 30j)]
    answer = ask(strokes, [1], ask(strokes[:1]).shapes, "held")
    assert ([shape.shape for shape in answer.shapes], answer.dissolved) == (["line"], ())


def test_an_index_that_is_no_stroke_is_refused():
    with pytest.raises(InputError, match="indices of strokes"):
        ask([ring(0, 80)], focus=[-1])
