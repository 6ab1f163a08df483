import pytest
import requests
from websocket import WebSocketBadStatusException

from tests.harness.channel import Channel

PATHS = ["/", "/healthz", "/static/logo.svg", "/socket.io/?EIO=4&transport=polling"]
FOREIGN = [
    {"Host": "other.example"},
    {"Host": "localhost.other.example"},
    {"Host": "[broken"},
    {"Origin": "http://other.example"},
    {"Origin": "http://127.0.0.1:1"},
    {"Origin": "null"},
]


@pytest.mark.parametrize("path", PATHS)
@pytest.mark.parametrize("headers", FOREIGN, ids=str)
def test_foreign_hosts_and_origins_are_refused(server, path, headers):
    response = requests.get(server.url + path, headers=headers)
    assert (response.status_code, response.json()["error"]["code"]) == (403, "forbidden")


@pytest.mark.parametrize("name", ["localhost", "127.0.0.1", "[::1]"])
def test_loopback_names_are_served(server, name):
    host = f"{name}:{server.port}"
    assert requests.get(server.url, headers={"Host": host, "Origin": f"http://{host}"}).ok


@pytest.mark.parametrize(
    "options",
    [{"origin": "http://other.example"}, {"host": "other.example", "suppress_origin": True}],
)
def test_foreign_websockets_are_refused(server, options):
    with pytest.raises(WebSocketBadStatusException, match="403"):
        Channel(server.url, **options)


def test_pages_forbid_inline_and_foreign_code(server):
    policy = requests.get(server.url).headers["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy
