import csv
import io
import itertools
import json
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from algorithms.errors import InputError
from algorithms.formats import encode_samples, read_samples, write_samples
from algorithms.formats.records import fields_of, sample_of
from tests.algorithms.formats.reading import read

AWKWARD = ["", " a ", "=1+1", "'=", "'", "-", "x", "007", 'a,"b"\r\nc', "<&]]>", "\0\uffff", "#"]
TEXT = st.sampled_from(AWKWARD) | st.text(max_size=6)
JSON = st.recursive(st.none() | st.integers(-9, 9) | TEXT, st.lists, max_leaves=3)
TAP = {"x": [1], "y": [2]}


def strokes_of(length):
    channel = st.lists(st.floats(-1e15, 1e15), min_size=length, max_size=length)
    optional = dict.fromkeys(("t", "pressure", "tilt_x", "tilt_y"), channel)
    labels = {
        "corners": st.lists(st.integers(0, 3), max_size=2),
        "also": st.lists(TEXT, max_size=1),
    }
    others = {"primitive": TEXT, "pieces": TEXT, "label": JSON}
    return st.fixed_dictionaries({"x": channel, "y": channel}, optional=optional | labels | others)


SAMPLES = st.fixed_dictionaries(
    {"strokes": st.lists(st.integers(1, 4).flatmap(strokes_of), max_size=3)},
    optional={
        "id": TEXT | st.integers(0, 9),
        "writer": TEXT,
        "label": TEXT,
        "shape": TEXT,
        "source": JSON,
    },
).map(sample_of)


def encoded(samples, suffix):
    return b"".join(encode_samples(samples, suffix))


@pytest.mark.parametrize("suffix", ["jsonl", "inkml", "csv", "csv.gz"])
@given(samples=st.lists(SAMPLES, max_size=4))
def test_a_round_trip_keeps_everything(suffix, samples):
    assert read(encoded(samples, suffix)) == list(map(fields_of, samples))


@pytest.mark.parametrize("text", ["=cmd|' /C calc'!A0", "+1", "-x", "@SUM(1)", "\t=1", " =1"])
def test_text_is_no_formula_in_a_spreadsheet(text):
    sample = sample_of({"id": text, "label": text, "strokes": [TAP | {"primitive": text}]})
    (row,) = csv.DictReader(io.StringIO(encoded([sample], "csv").decode("utf-8-sig")))
    assert row["id"] == row["label"] == row["primitive"] == "'" + text


@given(st.lists(SAMPLES, max_size=3))
def test_a_picture_has_a_path_for_each_stroke(samples):
    picture = ElementTree.fromstring(encoded(samples, "svg"))
    assert len(picture.findall(".//{*}path")) == sum(len(sample.strokes) for sample in samples)


@pytest.mark.parametrize("suffix", ["jsonl", "inkml", "csv"])
def test_chunks_come_before_the_samples_end(suffix):
    endless = itertools.repeat(sample_of({"label": "tap", "strokes": [TAP]}))
    assert b"tap" in b"".join(itertools.islice(encode_samples(endless, suffix), 3))


def test_a_failure_leaves_the_old_file_and_nothing_else(tmp_path):
    (tmp_path / "in.jsonl").write_text(json.dumps({"strokes": [TAP]}) + "\nnonsense")
    (tmp_path / "out.csv").write_text("old")
    with pytest.raises(InputError, match="line 2"):
        write_samples(read_samples(tmp_path / "in.jsonl"), tmp_path / "out.csv")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in.jsonl", "out.csv"]
    assert (tmp_path / "out.csv").read_text() == "old"
