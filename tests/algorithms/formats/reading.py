"""Files in, native fields out: the easiest form to compare."""

import pytest

from algorithms.errors import InputError
from algorithms.formats import read_bytes
from algorithms.formats.records import fields_of


def read(content):
    data = content.encode() if isinstance(content, str) else content
    return [fields_of(sample) for sample in read_bytes(data, "ink")]


def strokes(content):
    (sample,) = read(content)
    return sample["strokes"]


def refusal(content):
    with pytest.raises(InputError) as caught:
        read(content)
    return caught.value
