import pytest
from msgspec import UNSET

from algorithms import InputError, Sample, Stroke
from algorithms.page_labels import PageLabels, labelled_pages
from tests.algorithms.labelled_pages import labelled_flowchart

TWO_LINES = (Stroke([0, 50, 100], [0, 0, 0]), Stroke([0, 100], [9, 9]))


def page(**labels):
    return Sample(TWO_LINES, extra=labels)


def line(**fields):
    return {"shape": "line", "strokes": [0]} | fields


def test_labels_are_typed_and_tell_absent_from_empty():
    chart, bare, blank = labelled_pages([labelled_flowchart(id=7), page(pen=1), page(shapes=[])])
    box, arrow, _ = chart.labels.shapes
    assert (box.source, arrow.source, arrow.target, arrow.strokes) == (UNSET, 0, 2, (9, 10))
    assert [text.of for text in chart.labels.texts] == [0, 2]
    assert (bare.labels, blank.labels) == (PageLabels(), PageLabels(shapes=()))
    assert [(one.name, one.source) for one in (chart, bare)] == [("7", "charts"), ("#2", None)]


def test_names_are_read_in_any_case():
    (read,) = labelled_pages([page(shapes=[line(shape=" Rectangle ", also=["DIAMOND"])])])
    assert (read.labels.shapes[0].shape, read.labels.shapes[0].also) == ("rectangle", ("diamond",))


def test_a_source_that_labels_shapes_is_taken_to_name_them_all():
    samples = [page(source="a", shapes=[]), page(source="b", shapes=[])]
    pages = labelled_pages([*samples, page(source="a", shapes=[line()])])
    assert [one.names_every_shape for one in pages] == [True, False, True]


@pytest.mark.parametrize(
    ("labels", "cause"),
    [
        ({"shapes": [3]}, "Expected `object`, got `int` - at `shapes[0]`"),
        ({"shapes": [{"strokes": [0]}]}, "missing required field `shape` - at `shapes[0]`"),
        ({"shapes": [line(strokes=["0"])]}, "got `str` - at `shapes[0].strokes[0]`"),
        ({"shapes": [line(strokes=[True])]}, "got `bool` - at `shapes[0].strokes[0]`"),
        ({"shapes": [line(spans=[[0, 1]])]}, "length 3"),
        ({"wires": [0]}, "got `array` - at `wires`"),
        (
            {"shapes": [line(), line(strokes=[2])]},
            "`shapes[1].strokes` names stroke 2, but the page has only strokes 0 to 1",
        ),
        ({"shapes": [line(target=1)]}, "`shapes[0].target` names shape 1, but the page has only"),
        ({"shapes": [line(source=-1)]}, "`shapes[0].source` names shape -1"),
        ({"shapes": [line(spans=[[5, 0, 1]])]}, "`shapes[0].spans[0]` names stroke 5"),
        ({"shapes": [line(spans=[[0, 0, 3]])]}, "point 3, but stroke 0 has only points 0 to 2"),
        ({"wires": {"strokes": [0], "spans": [[0, 2, 1]]}}, "`wires.spans[0]` runs backwards"),
        ({"texts": [{"strokes": [1], "of": 0}]}, "names shape 0, but the page has none"),
        ({"writing": [-1]}, "`writing` names stroke -1"),
    ],
)
def test_a_bad_label_is_named_with_its_sample(labels, cause):
    with pytest.raises(InputError) as raised:
        labelled_pages([page(), page(**labels)])
    assert raised.value.code == "invalid_sample"
    assert raised.value.message.startswith("sample '#2': ")
    assert cause in raised.value.message
