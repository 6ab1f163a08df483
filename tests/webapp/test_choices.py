import pytest
import requests

from algorithms.learned.recognizer import SHIPPED_MODEL
from tests.harness.channel import batch
from tests.harness.ink import scribble

INK = scribble(200)


@pytest.fixture(params=["HTTP", "channel"])
def ask(request, server, channel):
    def over_http(name):
        url = f"{server.url}/api/recognize"
        answer = requests.post(url, params={"corners": name}, json={"strokes": [INK]}).json()
        return answer.get("strokes", [answer])[0]

    def over_the_channel(name):
        return channel.call("stroke:end", batch("s", INK) | {"corners": name})

    return over_http if request.param == "HTTP" else over_the_channel


def test_a_name_may_carry_settings(ask, result_of):
    name = "shortstraw:points_per_diagonal=20"
    corners = result_of(INK, corners=name)["corners"]
    assert ask(name)["corners"] == corners != result_of(INK, corners="shortstraw")["corners"]


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("shortstraw:points_per_diagonal=1e9", "invalid_setting"),
        ("shortstraw:colour=red", "invalid_setting"),
        ("learned:window=3", "invalid_setting"),
        (str(SHIPPED_MODEL), "unknown_method"),
        (f"{SHIPPED_MODEL}:window=3", "unknown_method"),
    ],
    ids=["range", "name", "no settings", "path", "path with settings"],
)
def test_bad_settings_and_paths_are_refused(ask, name, code):
    assert ask(name)["error"]["code"] == code
