from random import Random

import pytest

from tests.harness import ink
from tests.harness.studies import Participant, Study, found
from webapp.storage import open_database
from webapp.storage.studies import drawings, erasure, people
from webapp.studies import design, participation
from webapp.studies.plan import Plan, Prompt, Question


def stored_bytes(folder):
    return b"".join(path.read_bytes() for path in folder.rglob("*") if path.is_file())


@pytest.mark.sqlite
def test_withdrawal_leaves_no_trace_in_the_data_folder_or_in_what_was_made(server):
    study, copy = Study(server, questions=[{"name": "note"}]), Study(server)
    staying = Participant(study.link)
    staying.hand_in(0, ink.circle())
    earlier = found('href="([^"]+trained.model)"', study.run("dollar"))
    leaving = Participant(f"{study.link}?pid=id-of-the-leaver", **{"answer-0": "their answer"})
    leaving.hand_in(0, ink.circle() | {"pressure": [0.7654321] * 48})
    later = found('href="([^"]+trained.model)"', study.run("dollar"))
    model = study.owner.get(server.url + later).content
    copy.upload(study.get("/export").content)
    traces = [b"id-of-the-leaver", b"their answer", b"0.7654321"]
    assert all(trace in stored_bytes(server.data) for trace in traces)

    assert "have been deleted" in leaving.withdraw().text
    assert [trace for trace in traces if trace in stored_bytes(server.data)] == []
    assert study.owner.get(server.url + later).status_code == 404
    assert b"127.0.0.1" not in (server.data / "strokewise.sqlite").read_bytes()
    assert study.owner.get(server.url + earlier).content not in (b"", model)
    assert study.owner.get(server.url + earlier).ok
    assert len(study.exported()) == len(copy.exported()) == 1
    assert leaving.hand_in(1, ink.circle()).status_code == 404


def test_a_job_under_way_keeps_nothing_of_someone_who_withdraws(server):
    study = Study(server)
    person = Participant(study.link)
    person.hand_in(0, ink.circle())
    number = found(r"jobs/(\d+)/stop", study.post("/jobs", kind="evaluate").text)
    person.withdraw()
    assert "Erased" in study.latest_job()
    assert "no samples" in study.run("dollar")
    assert study.get(f"/jobs/{number}/report.html").status_code == 404


@pytest.mark.sqlite
def test_deleting_a_study_deletes_its_ink(server):
    study = Study(server)
    Participant(study.link).hand_in(0, ink.circle() | {"pressure": [0.1357913] * 48})
    study.post("/delete")
    assert study.get().status_code == 404
    assert b"0.1357913" not in stored_bytes(server.data)


@pytest.mark.parametrize("seed", [5, 9])
@pytest.mark.sqlite
def test_rows_that_sqlite_has_moved_between_pages_leave_no_trace_either(tmp_path, seed):
    random, database = Random(seed), open_database(tmp_path)
    parts = {"prompts": (Prompt("a"),), "questions": (Question("q"),), "repetitions": 20}
    study = design.create(database, Plan(name="a", consent="a", **parts), "open")
    marks = [f"<{number:03}>" for number in range(30)]
    secrets = [participation.join(database, study, 1, m, m, {"answer-0": m * 40}) for m in marks]
    everyone = {m: people.by_secret(database, key) for m, key in zip(marks, secrets, strict=True)}
    for trial in range(20):
        for mark, person in everyone.items():
            body = (mark * random.randint(20, 1200)).encode()
            entry = drawings.Entry(person.writer, "a", False, False, 0, mark * 20, b"[]", body)
            drawings.add_trial(database, person, trial, entry, guest=False)
    for mark in random.sample(marks, len(marks)):
        erasure.erase_participant(database, everyone[mark])
        assert stored_bytes(tmp_path).count(mark.encode()) == 0
