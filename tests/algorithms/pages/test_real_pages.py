"""Floors on real ink. The shipped network has seen it, so these guard the code around it."""

import pytest

from algorithms import Sample, Stroke, recognize_sample, tidy_sample
from tests.algorithms.pages.drawings import flowchart, pen, word
from tests.algorithms.pages.promises import is_faithful


def of_source(corpus, source, every):
    return [page for page in corpus("pages") if page.extra["source"] == source][::every]


def test_diagrams_give_up_their_shapes_and_keep_their_words(corpus):
    family = {"square": "rectangle", "circle": "ellipse"}
    found, kept = [], []
    for sample in corpus("diagrams")[::3]:
        shapes = recognize_sample(sample).shapes
        names = {s: family.get(shape.shape, shape.shape) for shape in shapes for s in shape.strokes}
        kept += [stroke not in names for stroke in sample.extra["writing"]]
        found += [
            names.get(drawn["strokes"][0]) == family.get(drawn["shape"], drawn["shape"])
            for drawn in sample.extra["shapes"]
            if drawn["shape"] not in ("line", "arrow head")
        ]
    assert sum(found) > 0.96 * len(found)
    assert sum(kept) > 0.998 * len(kept)


def test_flowcharts_are_read_as_their_graphs(corpus):
    def graph(shapes):
        ink = [max(shape["strokes"]) for shape in shapes]
        arrows = (s for s in shapes if None not in (s.get("source"), s.get("target")))
        return {(ink[arrow["source"]], ink[arrow["target"]]) for arrow in arrows}

    found = wanted = 0
    for page in of_source(corpus, "flowchart", 12):
        shapes = recognize_sample(page).shapes
        read = [{"strokes": s.strokes, "source": s.source, "target": s.target} for s in shapes]
        links = graph(page.extra["shapes"])
        found, wanted = found + len(links & graph(read)), wanted + len(links)
    assert found > 0.93 * wanted


def test_letters_and_formulas_stay_ink(corpus):
    writing = corpus("handwriting")[::8] + of_source(corpus, "maths", 10)
    assert sum(bool(recognize_sample(one).shapes) for one in writing) < 0.02 * len(writing)


@pytest.mark.parametrize(("source", "every"), [("doodle", 25), ("logic", 20), ("circuit", 10)])
def test_other_drawings_are_not_spoilt(corpus, source, every):
    pages = of_source(corpus, source, every)
    shapes = [(s, page.strokes) for page in pages for s in tidy_sample(page).shapes]
    assert len(shapes) > 0.5 * sum(len(page.strokes) for page in pages)
    assert all(is_faithful(*pair) for pair in shapes)


def test_a_closed_stroke_has_one_name_alone_and_in_company(corpus):
    closed = [s for s in corpus("strokes") if s.shape or s.labels[0].primitive == "circle"]
    company = [*flowchart(), *word(100 + 200j), pen(300j, 500 + 300j)]
    for sample in closed[::40]:
        (stroke,) = sample.strokes
        beside = Stroke(stroke.x - stroke.x.max() - 120, stroke.y - stroke.y.min(), stroke.t)
        alone, among = (recognize_sample(Sample((beside, *rest))).shapes for rest in ([], company))
        assert [s.shape for s in among if 0 in s.strokes] == [s.shape for s in alone]
