import json
import math

import pytest
import requests
import socketio
from hypothesis import given
from hypothesis import strategies as st

from algorithms.errors import InputError
from algorithms.ink import MAX_POINTS
from algorithms.methods import CORNER_FINDERS
from tests.harness.channel import Channel, batch
from tests.harness.ink import circle, scribble, triangle
from webapp.channel.strokes import MAX_HELD_POINTS, MAX_OPEN_STROKES, Batch, StrokeAssembler
from webapp.config import MAX_MESSAGE_BYTES

INK = triangle()
COUNT = len(INK["x"])


def test_previews_follow_the_pen_and_the_end_is_answered(channel, result_of):
    for start, stop, corners in [(0, 15, 0), (15, 35, 1)]:
        channel.emit("stroke:points", batch("a", INK, start, stop))
        preview = channel.wait_for("stroke:preview")
        assert (preview["id"], preview["count"], len(preview["corners"])) == ("a", stop, corners)
    result = channel.call("stroke:end", batch("a", INK, 35))
    assert result == result_of(INK)
    assert result["shape"] == "triangle"


def test_a_burst_of_batches_ends_in_a_preview_of_them_all(channel):
    for index in range(COUNT):
        channel.emit("stroke:points", batch("a", INK, index, index + 1))
    counts = [0]
    while counts[-1] < COUNT:
        counts.append(channel.wait_for("stroke:preview")["count"])
    assert counts == sorted(set(counts))


@pytest.mark.parametrize("end", [{"id": "a"}, batch("a", INK, COUNT), batch("a", INK)])
def test_the_end_may_carry_no_points_or_all_of_them(channel, result_of, end):
    channel.emit("stroke:points", batch("a", INK))
    assert channel.call("stroke:end", end) == result_of(INK)


@given(st.lists(st.tuples(st.integers(0, COUNT), st.integers(1, 20)), max_size=12))
def test_any_cutting_and_resending_gives_the_same_result(server, result_of, cuts):
    with Channel(server.url) as channel:
        sent = 0
        for start, size in cuts:
            start = min(start, sent)
            channel.emit("stroke:points", batch("a", INK, start, start + size))
            sent = min(COUNT, max(sent, start + size))
        for _ in range(2):
            assert channel.call("stroke:end", batch("a", INK, sent)) == result_of(INK)


def test_an_id_can_be_used_again(channel, result_of):
    channel.call("stroke:end", batch("a", INK))
    channel.emit("stroke:points", batch("a", circle(), 0, 20))
    assert channel.call("stroke:end", batch("a", circle(), 20)) == result_of(circle())


def test_other_points_for_the_same_places_replace_the_old(channel, result_of):
    channel.emit("stroke:points", batch("a", INK))
    channel.wait_for("stroke:preview")
    turned = INK | {"y": INK["y"][:10] + [300] * (COUNT - 10)}
    channel.emit("stroke:points", batch("a", turned, 10, 15))
    assert channel.wait_for("stroke:preview")["count"] == 15
    assert channel.call("stroke:end", batch("a", turned, 15)) == result_of(turned)


def test_clients_with_the_same_id_do_not_mix(server, channel, result_of):
    with Channel(server.url) as other:
        channel.call("stroke:points", batch("a", INK, 0, 30))
        other.call("stroke:points", batch("a", circle(), 0, 30))
        assert channel.call("stroke:end", batch("a", INK, 30)) == result_of(INK)
        assert other.call("stroke:end", batch("a", circle(), 30)) == result_of(circle())


@pytest.mark.parametrize("name", CORNER_FINDERS)
def test_a_method_named_once_holds_for_the_stroke(channel, result_of, name):
    ink = scribble(120)
    channel.emit("stroke:points", batch("a", ink, 0, 30) | {"corners": name})
    assert channel.call("stroke:end", batch("a", ink, 30)) == result_of(ink, corners=name)


def test_a_cancelled_stroke_is_forgotten(channel):
    channel.emit("stroke:points", batch("a", INK, 0, 30))
    channel.emit("stroke:cancel", {"id": "a"})
    assert channel.call("stroke:end", batch("a", INK, 30))["error"]["code"] == "gap"


NEXT = batch("a", INK, 30, 32)
FULL = [0] * MAX_POINTS
BAD_BATCHES = {
    "x[1] is nan": NEXT | {"x": [1, math.nan]},
    "t[0] is inf": NEXT | {"t": [math.inf, 1]},
    "got `str` - at `y[0]`": NEXT | {"y": ["1", 2]},
    "got `null` - at `x[0]`": NEXT | {"x": [None, 2]},
    "x has 2 values but y has 1": NEXT | {"y": [1]},
    "from is 31, but only 30": NEXT | {"from": 31},
    ">= 0 - at `from`": NEXT | {"from": -1},
    "from is missing": NEXT | {"from": None},
    "this batch has x, y": NEXT | {"t": None},
    "may have 100,000": NEXT | {"x": FULL, "y": FULL, "t": FULL},
    "corners must be one of": NEXT | {"corners": "model.json"},
    "at `id`": NEXT | {"id": 5},
    "Expected `object`": "points",
}


@pytest.mark.parametrize("event", ["stroke:points", "stroke:end"])
@pytest.mark.parametrize("cause", BAD_BATCHES)
def test_a_bad_batch_is_refused_by_name_and_harms_nothing(channel, result_of, event, cause):
    channel.emit("stroke:points", batch("a", INK, 0, 30))
    error = channel.call(event, BAD_BATCHES[cause])["error"]
    assert cause in error["message"]
    assert channel.wait_for("stroke:error")["error"] == error
    assert channel.call("stroke:end", batch("a", INK, 30)) == result_of(INK)


def test_open_strokes_are_limited(channel):
    for number in range(MAX_OPEN_STROKES):
        channel.emit("stroke:points", batch(str(number), INK, 0, 2))
    assert channel.call("stroke:points", batch("a", INK))["error"]["code"] == "too_many_strokes"
    channel.emit("stroke:cancel", {"id": "0"})
    assert channel.call("stroke:points", batch("a", INK)) is None


def test_the_points_held_for_a_client_are_limited():
    strokes, half = StrokeAssembler(None), [1.0] * (MAX_HELD_POINTS // 2)
    for name in "ab":
        strokes.extend(Batch(name, 0, half, half))
    with pytest.raises(InputError, match="points in all"):
        strokes.extend(Batch("c", 0, [1], [1]))
    for name in "abc":
        strokes.end(Batch(name, 0, half, half))
    assert len(strokes.end(Batch("b"))) == len(half)
    with pytest.raises(InputError, match="no points have arrived"):
        strokes.end(Batch("a"))


def test_a_message_past_the_limit_is_cut_off_before_it_ends(server, channel, result_of):
    with Channel(server.url) as sender:
        unfinished_frame = b"\x81\xff" + (2 * MAX_MESSAGE_BYTES).to_bytes(8) + bytes(4)
        sender.socket.sock.sendall(unfinished_frame + b"4" * (MAX_MESSAGE_BYTES + 1))
        while (frame := sender.socket.recv_frame()).data == b"2":  # a ping
            pass
        assert int.from_bytes(frame.data[:2]) == 1009  # "message too big"
    assert channel.call("stroke:end", batch("a", INK)) == result_of(INK)


def test_a_long_stroke_gets_the_same_answer_on_its_own_thread(channel, result_of):
    ink = scribble(20_000)
    channel.emit("stroke:points", batch("a", ink, 0, 15_000))
    assert channel.wait_for("stroke:preview")["count"] == 15_000
    assert channel.call("stroke:end", batch("a", ink, 15_000)) == result_of(ink)


def test_the_standard_client_works(server, result_of):
    with socketio.SimpleClient() as client:
        client.connect(server.url)
        assert client.call("stroke:end", batch("a", INK)) == result_of(INK)


def test_one_polling_request_may_carry_many_batches(server, result_of):
    url = f"{server.url}/socket.io/?EIO=4&transport=polling"
    url += f"&sid={json.loads(requests.get(url).text[1:])['sid']}"
    batches = [json.dumps(["stroke:points", batch("a", INK, n, n + 1)]) for n in range(COUNT)]
    packets = ["40", *(f"42{text}" for text in batches), '421["stroke:end",{"id":"a"}]']
    requests.post(url, "\x1e".join(packets)).raise_for_status()
    (answer,) = (reply for reply in requests.get(url).text.split("\x1e") if reply[:3] == "431")
    assert json.loads(answer[3:]) == [result_of(INK)]
