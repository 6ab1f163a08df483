import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import gevent.socket
import pytest
import requests
from flask import request

from tests.harness.channel import Channel, batch
from tests.harness.ink import triangle
from tests.harness.server import Server, eventually, strokewise_with
from webapp.app import create_app
from webapp.config import Settings
from webapp.serving.listener import Listener

# A proxy on loopback is believed, so these headers stand for clients elsewhere.
SCHOOL, HOME = {"X-Forwarded-For": "198.51.100.7"}, {"X-Forwarded-For": "203.0.113.9"}
POST = b"POST /api/recognize HTTP/1.1\r\nHost: localhost\r\n"


@pytest.fixture(scope="module")
def strict():
    limits = {
        "serving__request_limits__BURST": 20,
        "serving__request_limits__REQUESTS_PER_SECOND": 0.1,
    }
    limits |= {"serving__connection__PATIENCE": 1, "serving__connection__LINGER": 0.3}
    with Server(program=strokewise_with(**limits)) as server:
        yield server
        assert "Traceback" not in server.log()


def connect(server):
    return socket.create_connection(("127.0.0.1", server.port), timeout=20)


def test_a_class_of_200_behind_one_address_is_served(server):
    def attend(_):
        with requests.Session() as pupil:
            pupil.headers.update(SCHOOL)
            lab = pupil.post(f"{server.url}/api/lab", json={"stroke": triangle_alone})
            reading = pupil.post(f"{server.url}/api/recognize", json={"strokes": [triangle()]})
            return pupil.get(server.url).status_code, reading.status_code, lab.status_code, lab.text

    triangle_alone = {name: triangle()[name] for name in "xy"}
    with ThreadPoolExecutor(200) as pupils:
        outcomes = set(pupils.map(attend, range(200)))
    # The findings include timings, so they are equal only if they were worked out once.
    assert [outcome[:3] for outcome in outcomes] == [(200, 200, 200)]


def test_a_flooding_address_is_refused_and_others_are_not(strict):
    url = f"{strict.url}/healthz"
    answers = [requests.get(url, headers=SCHOOL) for _ in range(21)]
    assert [answer.status_code for answer in answers] == [200] * 20 + [429]
    assert answers[-1].json()["error"]["code"] == "too_many_requests"
    assert answers[-1].headers["Retry-After"] == "1"
    assert not requests.get(url, headers={"X-Forwarded-For": "127.0.0.1, 198.51.100.7"}).ok
    assert requests.get(url, headers=HOME).ok
    assert strict.owner().get(url, headers=SCHOOL).ok


def test_only_a_proxy_is_believed_about_its_client(tmp_path):
    app = create_app(Settings(data=tmp_path, proxies=("10.0.0.0/24",)))
    app.add_url_rule("/who", "who", lambda: request.remote_addr)
    for peer, client in [("10.0.0.5", "203.0.113.9"), ("10.0.1.5", "10.0.1.5")]:
        answer = app.test_client().get("/who", headers=HOME, environ_base={"REMOTE_ADDR": peer})
        assert answer.text == client


def test_an_address_cannot_fill_memory_with_bodies(server):
    head = POST + b"X-Forwarded-For: 192.0.2.1\r\nContent-Length: %d\r\n" % 2**24
    uploads = [connect(server) for _ in range(8)]
    for upload in uploads:
        upload.sendall(head + b"Expect: 100-continue\r\n\r\n")
        assert b"Continue" in upload.recv(100)

    def ask(address):
        url, headers = f"{server.url}/api/recognize", {"X-Forwarded-For": address}
        return requests.post(url, json={"strokes": [triangle()]}, headers=headers).status_code

    assert (ask("192.0.2.1"), ask("192.0.2.2")) == (429, 200)
    uploads.pop().close()
    eventually(lambda: ask("192.0.2.1") == 200)  # The seven that are stalled hold up nobody.
    for upload in uploads:
        upload.close()


def test_an_address_has_only_so_many_connections(monkeypatch, tmp_path):
    monkeypatch.setattr("webapp.serving.listener.MAX_CONNECTIONS_PER_ADDRESS", 2)
    listener = Listener("127.0.0.1", 0)
    listener.application = create_app(Settings(data=tmp_path))
    listener.addresses = listener.application.extensions["addresses"]
    monkeypatch.setattr(listener.addresses, "is_proxy", lambda _: False)
    listener.start()
    first, second, third = (gevent.socket.create_connection(listener.address, 5) for _ in range(3))
    with first, second, third:
        assert third.recv(1) == b""
        second.sendall(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert b"200 OK" in second.recv(100)
    listener.stop(timeout=0)


@pytest.mark.parametrize(
    ("opening", "drip"),
    [
        (b"", b""),
        (b"GET /", b"a"),
        (POST + b"X-Slow: ", b"a"),
        (POST + b"Content-Length: 9999\r\n\r\n", b" "),
        (POST + b"Content-Length: 99999999999\r\n\r\n", b" " * 2**14),
    ],
    ids=["silent", "path", "header", "body", "endless body"],
)
def test_a_client_that_never_finishes_is_cut_off(strict, opening, drip):
    with connect(strict) as client, suppress(ConnectionError):
        client.sendall(opening)
        client.settimeout(0.1)
        for _ in range(150):
            client.sendall(drip)
            with suppress(TimeoutError):
                if client.recv(2**16) == b"":
                    return
        pytest.fail("it is still connected")


def test_a_client_that_stops_reading_is_cut_off(strict):
    asking = b"GET /static/vendor/lucide-static/icon-nodes.json HTTP/1.1\r\nHost: localhost\r\n\r\n"

    def is_cut_off():
        try:
            client.sendall(asking * 5)
        except ConnectionError:
            return True

    with connect(strict) as client:
        eventually(is_cut_off)


def test_a_slow_but_steady_upload_and_a_quiet_websocket_go_on(strict):
    def body():
        yield b'{"strokes": [{"x": [0, 100], "y": [0, 0]}]}'
        for _ in range(15):
            time.sleep(0.1)
            yield b" " * 500

    with Channel(strict.url) as channel:
        assert requests.post(f"{strict.url}/api/recognize", body()).ok
        assert channel.call("stroke:end", batch("a", triangle()))["shape"] == "triangle"
