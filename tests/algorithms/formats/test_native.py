import gzip
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from algorithms.errors import InputError
from algorithms.formats import decode_sample, limits, read_samples

LINE = b'{"id": "a", "strokes": [{"x": [0, 1.5], "y": [2, 3]}]}'


def read(path, content):
    path.write_bytes(content)
    return list(read_samples(path))


def test_every_field_is_read_and_unknown_ones_are_kept():
    ink = {"x": [1, 2], "y": [3, 4], "t": [0, 8], "pressure": [0.25, 0.5], "tilt_x": [5, 6]}
    labels = {"corners": [1], "primitive": "circle", "also": ["ellipse"], "colour": "red"}
    fields = {"id": 7, "writer": 3, "label": "é", "source": {"a": 1}, "strokes": [ink | labels]}
    sample = decode_sample(json.dumps(fields).encode())
    assert {name: list(values) for name, values in sample.strokes[0].channels().items()} == ink
    assert (sample.id, sample.writer, sample.label) == (7, "3", "é")
    assert sample.extra == {"source": {"a": 1}}
    (stroke,) = sample.labels
    assert (stroke.corners, stroke.primitive, stroke.also) == ((1,), "circle", ("ellipse",))
    assert stroke.extra == {"colour": "red"}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("no-final-newline.jsonl", LINE + b"\n" + LINE),
        ("windows.jsonl", b"\xef\xbb\xbf" + LINE + b"\r\n" + LINE + b"\r\n"),
        ("joined.jsonl", 2 * (b"\xef\xbb\xbf" + LINE + b"\n")),
        ("blank-lines.jsonl", b"\n" + LINE + b"\n \t\n" + LINE + b"\n\n"),
        ("pretty.json", 2 * json.dumps(json.loads(LINE), indent=2).encode()),
        ("array.json", b"[" + LINE + b", " + LINE + b"]"),
        ("array-of-lines.json", b"[\n" + LINE + b",\n" + LINE + b"\n]\n"),
        ("pretty-array.txt", json.dumps(2 * [json.loads(LINE) | {"a": '}"{'}], indent=0).encode()),
        ("old-mac.jsonl", LINE + b"\r" + LINE),
        ("unpacked-by-a-browser.jsonl.gz", LINE + b"\n" + LINE),
        ("packed.csv", gzip.compress(LINE + b"\n" + LINE, mtime=0)),
        ("PACKED.JSONL.GZ", 2 * gzip.compress(LINE + b"\n", mtime=0)),
    ],
)
def test_files_as_people_save_them(tmp_path, name, content):
    samples = read(tmp_path / name, content)
    assert [list(sample.strokes[0].x) for sample in samples] == [[0, 1.5], [0, 1.5]]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b'{"strokes": [{"x": [NaN], "y": [1]}]}', "at 'NaN]"),
        (b'{"strokes": [{"x": [1e999], "y": [1]}]}', "out of range"),
        (b'{"strokes": [{"x": ["1"], "y": [1]}]}', "got `str` - at `strokes[0].x[0]`"),
        (b'{"strokes": [{"x": [1, true], "y": [1, 2]}]}', "got `bool`"),
        (b'{"strokes": [{"x": [1, 2], "y": [1]}]}', "strokes[0]: x has 2 values but y has 1"),
        (b'{"strokes": [{"x": [1]}]}', "missing required field `y`"),
        (b'{"x": [1], "y": [1]}', "missing required field `strokes`"),
        (b"[1]", "a sample is a JSON object"),
        (b"{", "ends too soon"),
        (LINE[:-9] + b"\n" + LINE, "ends too soon"),
        (b"[" + LINE, "the array is not closed"),
        (b'{"drawing": [[[1]]]}', "length >= 2 - at `drawing[0]`"),
        (LINE.decode().encode("utf-16"), "UTF-8"),
        pytest.param(b'{"a":' + b"[" * 100_000 + b"}", "nested too deeply", id="deep"),
    ],
)
def test_an_error_names_the_file_the_line_and_the_cause(tmp_path, line, cause):
    with pytest.raises(InputError, match=r"ink\.jsonl, line 3: ") as caught:
        read(tmp_path / "ink.jsonl", LINE + b"\n\n" + line)
    assert cause in caught.value.message


def test_samples_stream_out_before_a_later_fault(tmp_path):
    (tmp_path / "ink.jsonl").write_bytes(LINE + b"\nnonsense")
    assert next(read_samples(tmp_path / "ink.jsonl")).id == "a"


@pytest.mark.parametrize(
    "content", [b"\x1f\x8b" + LINE, gzip.compress(LINE)[:-9]], ids=["spoilt", "cut short"]
)
def test_a_damaged_archive_is_named(tmp_path, content):
    with pytest.raises(InputError, match=r"ink\.jsonl\.gz: "):
        read(tmp_path / "ink.jsonl.gz", content)


def test_a_line_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_TEXT", len(LINE) - 1)
    with pytest.raises(InputError, match="line 1: the line is over"):
        read(tmp_path / "ink.jsonl", LINE)


def test_too_many_strokes_are_refused():
    strokes = [{"x": [0], "y": [0]}] * (limits.MAX_STROKES + 1)
    with pytest.raises(InputError, match="over 20,000 strokes"):
        decode_sample(json.dumps({"strokes": strokes}).encode())


@given(st.lists(st.floats(-1e9, 1e9), min_size=1))
def test_numbers_are_read_exactly(values):
    sample = decode_sample(json.dumps({"strokes": [{"x": values, "y": values}]}).encode())
    assert sample.strokes[0].x.tolist() == values


def test_an_error_in_pretty_json_names_its_own_line(tmp_path):
    with pytest.raises(InputError, match=r"line 4: .* at 'oops"):
        read(tmp_path / "ink.json", b'[\n{\n"id": 1,\n"strokes": oops\n}]')


@pytest.mark.parametrize("times", [[], [[0, 17]]], ids=["simplified", "raw"])
def test_quick_draw(tmp_path, times):
    fields = {
        "word": "cat",
        "key_id": "5",
        "recognized": True,
        "drawing": [[[1, 2], [3, 4], *times]],
    }
    (sample,) = read(tmp_path / "cat.ndjson", json.dumps(fields).encode())
    assert (sample.id, sample.label, sample.extra) == ("5", "cat", {"recognized": True})
    assert [list(each) for each in sample.strokes[0].channels().values()] == fields["drawing"][0]
