"""Two server processes on real PostgreSQL and Redis. They share no folder."""

import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import pytest
import requests
from websocket import WebSocketException

from tests.harness.boards import create_board, drawn, joined, log_of
from tests.harness.channel import Channel, batch
from tests.harness.ink import circle, triangle
from tests.harness.server import Server
from tests.harness.services import Redis, program
from tests.harness.studies import Participant, Study

CLOSED = (OSError, WebSocketException)


@pytest.fixture(scope="module")
def redis(needs):
    needs("redis-server")
    with Redis() as running:
        yield running


@pytest.fixture(scope="module")
def pair(postgres, redis):
    """They start together, on an empty database."""
    settings = {"STROKEWISE_DATABASE": postgres.new_database(), "STROKEWISE_REDIS": redis.url}
    with ExitStack() as stack, ThreadPoolExecutor() as starter:
        servers = list(
            starter.map(stack.enter_context, [Server(environment=settings) for _ in "ab"])
        )
        yield servers
        assert all("Traceback" not in server.log() for server in servers)


@pytest.fixture
def room(pair):
    owner = pair[0].owner()
    return owner, create_board(pair[0], owner)


def database_of(server):
    return server.environment["STROKEWISE_DATABASE"]


@contextmanager
def guest(server, owner, board, role):
    link = owner.post(f"{server.url}/boards/{board}/links/{role}").json()[role]["url"]
    with Channel(server.url) as channel:
        assert channel.call("board:join", {"link": link.rpartition("/")[2]})["role"] == role
        yield channel


def test_they_have_one_owner(pair, room):
    owner, board = room
    assert len({server.link.partition("key=")[2] for server in pair}) == 1
    assert owner.post(f"{pair[1].url}/boards/{board}/rename", {"title": "Plans"}).ok
    assert "Plans" in owner.get(f"{pair[0].url}/boards").text


def test_clients_on_each_see_one_another(pair, room):
    with joined(pair[0], *room) as presenter, guest(pair[1], *room, "draw") as pupil:
        for name, author, witness in [("a", presenter, pupil), ("b", pupil, presenter)]:
            author.emit("stroke:points", batch(name, triangle(), 0, 20))
            assert witness.wait_for("room:frame")[0]["strokes"][name]["x"] == triangle()["x"][:20]
            author.call("board:change", drawn(name, triangle()))
            assert witness.wait_for("board:entry")["change"]["id"] == name
            author.call("stroke:cancel", {"id": name})
            while witness.wait_for("room:frame")[0]["strokes"][name].get("state") != "cancelled":
                pass
        assert log_of(presenter) == log_of(pupil)


def test_a_link_revoked_on_one_closes_its_sockets_on_the_other(pair, room):
    owner, board = room
    with guest(pair[1], *room, "watch") as viewer:
        owner.delete(f"{pair[0].url}/boards/{board}/links/watch").raise_for_status()
        with pytest.raises(CLOSED):
            viewer.wait_for("nothing")


def test_a_crowd_that_writes_at_once_gets_one_order_from_few_connections(pair, room):
    with ExitStack() as stack:
        crowd = [stack.enter_context(joined(pair[n % 2], *room)) for n in range(150)]
        dot = {"x": [0], "y": [0]}
        tickets = [one.ask("board:change", drawn(f"s{n}", dot)) for n, one in enumerate(crowd)]
        numbers = [one.answer(ticket)["seq"] for one, ticket in zip(crowd, tickets, strict=True)]
    assert sorted(numbers) == list(range(1, 151))


def test_a_wait_for_the_database_holds_up_nobody_else(pair, room):
    import psycopg  # Windows on ARM has no wheel of it, and must still collect the other tests.

    with joined(pair[0], *room) as writer, Channel(pair[0].url) as bystander:
        with psycopg.connect(database_of(pair[0])) as rival:
            rival.execute("SELECT 1 FROM boards FOR UPDATE")
            ticket = writer.ask("board:change", drawn("a", triangle()))
            for name in "abcdefgh":
                assert bystander.call("stroke:end", batch(name, circle()))["primitive"] == "circle"
        assert writer.answer(ticket)["seq"] == 1


def test_killing_one_loses_nothing(pair, room):
    changes = [drawn(f"s{number}", triangle()) for number in range(200)]
    with joined(pair[0], *room) as doomed, guest(pair[1], *room, "watch") as viewer:
        tickets = [doomed.ask("board:change", change) for change in changes]
        acknowledged = [doomed.answer(ticket)["seq"] for ticket in tickets[:30]]
        pair[0].kill()
        assert [entry["seq"] for entry in log_of(viewer)][:30] == acknowledged
        with joined(pair[1], *room) as returned:
            for change in changes[30:]:
                returned.call("board:change", change)
        log = log_of(viewer)
    assert [entry["change"]["id"] for entry in log] == [change["id"] for change in changes]
    pair[0].start()
    with joined(pair[0], *room) as again:
        assert log_of(again) == log


def test_drawing_goes_on_without_redis_and_news_resumes_with_it(pair, room, redis):
    with joined(pair[0], *room) as presenter, guest(pair[1], *room, "watch") as viewer:
        redis.stop()
        try:
            assert presenter.call("board:change", drawn("a", triangle()))["seq"] == 1
            while viewer.wait_for("board:head")["head"] < 1:
                pass
        finally:
            redis.start()
        while not any(name == "room:frame" for name, _ in viewer.events):
            presenter.call("room:cursor", {"at": [1, 2]})
            viewer.call("board:read", {})


def test_they_outlast_a_restart_of_postgresql(pair, room, postgres):
    with joined(pair[0], *room) as presenter:
        postgres.stop()
        try:
            refusal = presenter.call("board:change", drawn("a", triangle()))["error"]
        finally:
            postgres.start()
        assert refusal["code"] == "storage_unavailable"
        assert "tester" not in refusal["message"]
        assert str(postgres.port) not in refusal["message"]
        assert presenter.call("board:change", drawn("a", triangle()))["seq"] == 1


@pytest.mark.parametrize("path", ["/room/a%00b", "/take/a%00b", "/label/a%00b", "/boards/a%00b"])
def test_text_that_postgresql_cannot_hold_is_refused(pair, room, path):
    assert room[0].get(pair[0].url + path).status_code in (400, 403, 404)


def test_a_backup_restores_boards_studies_and_the_owner(pair, room, postgres, tmp_path):
    with joined(pair[0], *room) as presenter:
        presenter.call("board:change", drawn("a", triangle()))
        log = log_of(presenter)
    study = Study(pair[0])
    Participant(study.link.replace(pair[0].url, pair[1].url)).hand_in(
        0, circle()
    ).raise_for_status()
    dump, empty = tmp_path / "strokewise.dump", postgres.new_database()
    backup = [program("pg_dump"), "--format=custom", f"--file={dump}", database_of(pair[0])]
    subprocess.run(backup, check=True)
    subprocess.run([program("pg_restore"), "--no-owner", f"--dbname={empty}", dump], check=True)
    with Server("--database", empty) as restored, joined(restored, *room) as presenter:
        assert log_of(presenter) == log
        exported = study.exported()
        study.url = study.url.replace(pair[0].url, restored.url)
        assert study.exported() == exported
        assert len(exported) == 1
        assert requests.get(study.link.replace(pair[0].url, restored.url)).ok


def test_a_withdrawal_on_one_leaves_nothing_in_the_database(pair):
    def dump():
        return subprocess.check_output([program("pg_dump"), database_of(pair[0])], text=True)

    link = Study(pair[0]).link.replace(pair[0].url, pair[1].url)
    leaving = Participant(f"{link}?pid=id-of-the-leaver")
    leaving.hand_in(0, circle() | {"pressure": [0.7654321] * 48}).raise_for_status()
    traces = ["id-of-the-leaver", b"0.7654321".hex()]
    assert all(trace in dump() for trace in traces)
    leaving.withdraw().raise_for_status()
    assert not any(trace in dump() for trace in traces)
