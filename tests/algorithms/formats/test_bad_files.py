import gzip
import random
import re

import pytest

from algorithms.errors import InputError
from algorithms.formats import WRITERS, encode_samples, limits, read_bytes
from algorithms.formats.records import sample_of
from tests.algorithms.formats.reading import refusal
from tests.algorithms.formats.test_xml_points import LAYOUTS

STROKE = {"x": [1, 2.5], "y": [3, 4], "t": [0, 8], "corners": [1], "primitive": "line"}
SAMPLE = sample_of({"id": 1, "label": "a", "more": [{}], "strokes": 2 * [STROKE]})
SEEDS = [
    *(b"".join(encode_samples(2 * [SAMPLE], suffix)) for suffix in ("jsonl", "inkml", "csv")),
    *(f"<sketch>{layout}</sketch>".encode() for layout in LAYOUTS.values()),
    b'[\n{"word": "a",\n"drawing": [[[1, 2], [3, 4], [5, 6]]]}\n]',
    b'<Gesture Name="a01"><Stroke><Point X="1" Y="2" T="3" Pressure="9"/></Stroke></Gesture>',
    b'Log\nid;x (mm);y;time;event;z\na;1,5;"1.234";00:01.5;down;1\na;2;3;2024-01-01T00:00;up;2\n',
    b"""<?xml version="1.0" encoding="utf-8"?><ink><context id="c"><inkSource><traceFormat>
    <channel name="X"/><channel name="Y" units="cm"/><intermittentChannels><channel name="S"
    default="T"/><channel name="F" min="0" max="9"/></intermittentChannels></traceFormat>
    <channelProperty channel="X" name="resolution" value="2" units="1/in"/></inkSource></context>
    <traceGroup id="g"><trace id="a" contextRef="#c">1 2,'3'#F T ?,"1*F 2,1-1T</trace>
    <trace continuation="end" priorRef="a">1 2</trace></traceGroup><traceGroup><annotation
    type="truth">a</annotation>
    <traceView traceDataRef="g" from="1" to="2:1"/></traceGroup></ink>""",
]
PIECES = [b"", b"1e999", b"1e-320", b"0", b"-", b"nan", b"null", b"\xff", b"\0", b"\r", b"9" * 5000]


def mutated(rng):
    """A good file with a few of its words dropped, doubled or replaced."""
    words = re.findall(rb"[\w.]+|.", rng.choice(SEEDS), re.DOTALL)
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(words))
        choices = rng.choice([PIECES, words, [word for word in words if word.isalnum()]])
        words[at] = rng.choice(choices) + words[at] * (rng.random() < 0.3)
    return b"".join(words)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(4))
def test_a_damaged_file_is_refused_by_name_or_gives_ink_that_can_be_written(seed):
    rng, messages, written = random.Random(seed), [], 0
    for _ in range(600):
        try:
            samples = read_bytes(mutated(rng), "ink")
        except InputError as error:
            messages.append(error.message)
        else:
            written += len(b"".join(encode_samples(samples, rng.choice(list(WRITERS)))))
    assert written
    assert all(re.match(r"ink(, line \d+)?: .{5,300}$", message) for message in messages)


VIEWS = "".join(
    f'<traceGroup id="{n}">' + 9 * f'<traceView traceDataRef="{n - 1}"/>' + "</traceGroup>"
    for n in range(1, 12)
)
SHAPES = "".join(
    f'<shape type="a" id="{n}">' + 9 * f'<shape ref="{n - 1}"/>' + "</shape>" for n in range(1, 12)
)
HOSTILE = {
    "entities": ('<!DOCTYPE ink [<!ENTITY a "aaaa">]><ink>&a;</ink>', "entities"),
    "a file as an entity": (
        '<!DOCTYPE ink [<!ENTITY a SYSTEM "a.txt">]><ink>&a;</ink>',
        "entities",
    ),
    "deep XML": ("<ink>" + "<traceGroup>" * 10**5, "levels of nesting"),
    "deep JSON": ('{"strokes": [], "a": ' + "[" * 99 + "]" * 99 + "}", "levels of nesting"),
    "endless tag": ('<ink a="' + "a" * 3 * 2**20, "bytes in one tag"),
    "endless trace": ("<ink><trace>" + "1 1," * 200_000 + "</trace></ink>", "points in one stroke"),
    "endless rows": ("x,y\n" + "1,1\n" * 200_000, "points in one stroke"),
    "endless cell": ('x,y\n"' + "1\n" * 2000, "the row does not end"),
    "endless arrays": ("[]" * 1000, "no sample between them"),
    "views of views": (f'<ink><trace id="0">1 1</trace>{VIEWS}</ink>', "references to follow"),
    "shapes of shapes": (f'<sketch><shape id="0"/>{SHAPES}</sketch>', "references to follow"),
    "many lists": ('{"a": [' + "[]," * 20_000 + "[]]}", "lists and objects"),
    "bomb": (gzip.compress(b"<ink>" + b" " * 30 * 2**20), "times its size"),
}


@pytest.mark.parametrize("name", HOSTILE)
def test_hostile_files_are_refused(name, monkeypatch):
    monkeypatch.setattr(limits, "MAX_NODES", 10_000)
    content, cause = HOSTILE[name]
    assert cause in refusal(content).message
