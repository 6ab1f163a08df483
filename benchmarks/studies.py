"""A study's pages and jobs. Three people have labelled all but a tenth of its samples."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import combinations, cycle, islice

import msgspec
import requests
import sqlalchemy as sa

from algorithms.ink import Sample, Stroke
from benchmarks.timing import SCALES, milliseconds, print_medians, resident_megabytes
from benchmarks.workload import Workload
from tests.harness.channel import Channel, Ink, batch
from tests.harness.server import Server
from tests.harness.studies import Participant, Study, found
from webapp.storage import Database, open_database
from webapp.storage.studies import catalogue, drawings, people, tables, verdicts
from webapp.studies import participation
from webapp.studies.labelling import Label, Truth
from webapp.studies.screening import screened

SAMPLES = 5000
TRIALS = 100
RUNS = 10
PAGES = [
    "",
    "/samples",
    "/samples?show=disputed",
    "/samples?label=rare",
    "/labellers",
    "/label",
    "/label/queue",
    "/results",
    "/plan",
]


def fill(database: Database, name: str, inks: list[Ink], count: int) -> None:
    study = catalogue.by_name(database, name)
    samples = (Sample((Stroke(**ink),), label=f"shape {n % 9}") for n, ink in enumerate(inks))
    entries = cycle([screened(sample) for sample in samples])
    for number in range(count // TRIALS):
        secret = participation.join(database, study, 1, str(number), f"id{number}", {})
        person = people.by_secret(database, secret)
        assert person
        theirs = [entry._replace(writer=person.writer) for entry in islice(entries, TRIALS)]
        place = {"study_id": study.id, "participant_id": person.id, "practice": False}
        with database.write() as connection:
            drawings.insert(connection, theirs, **place)
    label_most(database, [labeller.id for labeller in verdicts.listed(database, study.id)])


def label_most(database: Database, labellers: list[int]) -> None:
    label = [Label((), "line", "person", "person")]
    most, ids = tables.samples.c.id % 10 > 0, tables.samples.c.id
    truth = msgspec.json.encode(Truth(label, ["owner"]))
    rows = [(tables.labels, (one, msgspec.json.encode(label))) for one in labellers]
    pairs = [
        (tables.comparisons, (0, *two, "line", "line", True)) for two in combinations(labellers, 2)
    ]
    with database.write() as connection:
        connection.execute(
            tables.samples.update().where(most), {"standing": "confirmed", "truth": truth}
        )
        for table, values in [*rows, *pairs]:
            query = sa.select(ids, *map(sa.literal, values)).where(most)
            connection.execute(table.insert().from_select(list(table.c), query))


def download(study: Study, server: Server, file: str, memory: list[float]) -> None:
    response = study.owner.get(f"{study.url}/export?file={file}", stream=True)
    response.raise_for_status()
    memory += (resident_megabytes(server.process.pid) for _ in response.iter_content(2**20))


def train(study: Study) -> None:
    entry = study.run("rubine")
    assert found('data-state="(.+?)"', entry) == "done", entry


def drawing_during(
    work: Callable[[], object], server: Server, inks: list[Ink]
) -> tuple[float, list[float]]:
    """The time of `work`, and from pen-up to result for someone who draws until it is done."""
    times = []
    with Channel(server.url) as channel, ThreadPoolExecutor(1) as thread:
        working = thread.submit(milliseconds, work)
        for number, ink in enumerate(cycle(inks)):
            times.append(milliseconds(partial(channel.call, "stroke:end", batch(str(number), ink))))
            time.sleep(0.05)
            if working.done():
                break
    return working.result(), times


def fetch(client: requests.Session, url: str) -> None:
    client.get(url).raise_for_status()


def run(workload: Workload) -> None:
    inks = workload.inks(500)
    times, memory = zip(*(measure(inks, SAMPLES * scale) for scale in SCALES), strict=True)
    print_medians("HTTP", f"{SAMPLES:,} samples", times)
    print("While exporting, the server held up to {:.0f} MB and {:.0f} MB.\n".format(*memory))


def measure(inks: list[Ink], count: int) -> tuple[dict[str, list[float]], float]:
    """Each job's times, and the most memory that an export took."""
    with Server() as server:
        study = Study(server, repetitions=TRIALS)
        for name in ("second", "third"):
            study.invite(name)
        fill(open_database(server.data), study.plan["name"], inks, count)
        urls = {"`/studies`": f"{server.url}/studies"}
        urls |= {f"`/studies/N{page}`": study.url + page for page in PAGES}
        times = {
            name: [milliseconds(partial(fetch, study.owner, url)) for _ in range(RUNS)]
            for name, url in urls.items()
        }
        person, trials = Participant(study.link), enumerate(inks[:RUNS])
        times["Hand in a trial"] = [milliseconds(partial(person.hand_in, *one)) for one in trials]
        times["Withdraw"] = [milliseconds(person.withdraw)]
        memory: list[float] = []
        jobs: dict[str, Callable[[], object]] = {
            "Export JSON Lines": partial(download, study, server, "ink.jsonl", memory),
            "Export CSV": partial(download, study, server, "points.csv", memory),
            "Train `rubine`": partial(train, study),
        }
        for name, work in jobs.items():
            spent, pen_ups = drawing_during(work, server, inks)
            times |= {name: [spent], f"{name}: someone's pen-up to result meanwhile": pen_ups}
    return times, max(memory)
