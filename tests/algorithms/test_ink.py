import numpy as np
import pytest

from algorithms import InputError, Stroke
from algorithms.ink import MAX_POINTS


def test_a_stroke_keeps_its_own_unchangeable_copy():
    x = np.array([1.0, 2.0])
    stroke = Stroke(x, [3, 4])
    x[0] = 99
    assert stroke.x.tolist() == [1, 2]
    with pytest.raises(ValueError, match="read-only"):
        stroke.x[0] = 0


def test_a_part_keeps_the_channels_that_the_stroke_has():
    part = Stroke([1, 2, 3], [4, 5, 6], pressure=[0.1, 0.2, 0.3]).part(1)
    channels = {name: values.tolist() for name, values in part.channels().items()}
    assert channels == {"x": [2, 3], "y": [5, 6], "pressure": [0.2, 0.3]}


@pytest.mark.parametrize(
    ("channels", "cause"),
    [
        ({"x": [], "y": []}, "x is empty"),
        ({"y": [1]}, "x has 2 values but y has 1"),
        ({"t": [1, 2, 3]}, "x has 2 values but t has 3"),
        ({"y": [1, float("nan")]}, r"y\[1\] is nan"),
        ({"t": [float("inf"), 1]}, r"t\[0\] is inf"),
        ({"x": [0, -1e16]}, r"x\[1\] is -1e\+16"),
        *(
            ({"x": values}, "x must be a flat list of numbers")
            for values in (
                None,
                5,
                "12",
                ["1", "2"],
                [1, None],
                [[1], [2]],
                [1, [2]],
                [True, False],
            )
        ),
    ],
)
def test_bad_ink_is_refused_with_its_cause(channels, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        Stroke(**{"x": [1, 2], "y": [3, 4], **channels})
    assert refusal.value.code == "invalid_stroke"


def test_the_size_limit_is_exact():
    assert len(Stroke(np.zeros(MAX_POINTS), np.zeros(MAX_POINTS))) == MAX_POINTS
    with pytest.raises(InputError) as refusal:
        Stroke(np.zeros(MAX_POINTS + 1), np.zeros(MAX_POINTS + 1))
    assert refusal.value.code == "too_large"
