from algorithms import Sample, recognize_sample
from algorithms.results import TextBlock
from tests.algorithms.pages.drawings import flowchart, word
from tests.algorithms.pages.lectures import FIGURES, Lecturer

HAND = Lecturer(0)


def read(strokes):
    return recognize_sample(Sample(tuple(strokes)))


def links(strokes):
    return [(shape.source, shape.target) for shape in read(strokes).shapes]


def test_an_arrow_links_its_boxes_and_each_word_labels_its_own():
    result = read(flowchart())
    assert [(s.source, s.target) for s in result.shapes] == [(None, None), (0, 2), (None, None)]
    assert result.texts == (TextBlock((4, 5, 6, 7, 8), 0), TextBlock((15, 16, 17, 18, 19), 2))


def test_a_word_labels_the_arrow_beside_it_or_else_nothing():
    result = read([*flowchart(), *word(240 + 28j, 18), *word(100 + 500j)])
    assert [block.of for block in result.texts] == [0, 2, 1, None]


def test_all_the_writing_in_a_node_is_one_block():
    result = read([HAND.box(0, 420, 200), *word(25 + 25j), *word(290 + 150j)])
    assert result.texts == (TextBlock(tuple(range(1, 11)), 0),)


def test_an_arrow_that_ends_on_another_has_its_target():
    boxes = [HAND.box(0, 150, 70), HAND.box(300j, 150, 70), HAND.box(330 + 150j, 150, 70)]
    arrows = [*HAND.arrow(75 + 73j, 75 + 297j), *HAND.arrow(327 + 185j, 80 + 185j)]
    assert links([*boxes, *arrows])[3:] == [(0, 1), (2, 1)]


def test_a_plain_connector_has_ends_too():
    assert links(FIGURES["tree"](HAND)[0])[3:] == [(0, 1), (0, 2)]


def test_lines_across_or_along_a_figure_link_nothing():
    for name in ("bars", "table", "triangle with its altitude", "parabola on axes"):
        assert set(links(FIGURES[name](HAND)[0])) == {(None, None)}, name


def test_a_frame_is_not_what_the_arrows_inside_it_point_at():
    assert links([*flowchart(), HAND.box(-40 - 40j, 630, 200)])[1] == (0, 2)
