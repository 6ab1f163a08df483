"""Times a large study's pages and exports: `python -m benchmarks.studies INK.jsonl [SAMPLES]`.

The study is filled with the file's strokes, over and over, and three people have labelled all but
a tenth of it. Memory is read from /proc, so it needs Linux.
"""

import re
import sys
import threading
import time
from collections.abc import Callable
from functools import partial
from itertools import combinations, cycle, islice
from pathlib import Path

import msgspec
import requests
import sqlalchemy as sa

from algorithms.ink import Sample, Stroke
from benchmarks.timing import milliseconds, print_times, spread_of_strokes
from tests.harness.channel import Channel, Ink, batch
from tests.harness.server import Server
from tests.harness.studies import Participant, Study, found
from webapp.storage import Database, open_database
from webapp.storage.studies import catalogue, drawings, people, tables, verdicts
from webapp.studies import participation
from webapp.studies.labelling import Label, Truth
from webapp.studies.screening import screened

TRIALS = 100
RUNS = 20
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


def resident_megabytes(server: Server) -> float:
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.findall(r"VmRSS:\s+(\d+)", status)[0]) / 1024


def download(study: Study, server: Server, file: str) -> None:
    before = peak = resident_megabytes(server)
    size, start = 0, time.perf_counter()
    response = study.owner.get(f"{study.url}/export?file={file}", stream=True)
    for chunk in response.iter_content(2**18):
        size += len(chunk)
        peak = max(peak, resident_megabytes(server)) if size % 2**20 < len(chunk) else peak
    seconds = time.perf_counter() - start
    print(
        f"{file}: {size / 2**20:,.0f} MB in {seconds:.0f} s; server {before:.0f} to {peak:.0f} MB"
    )


def train(study: Study) -> None:
    start = time.perf_counter()
    outcome = found('data-state="(.+?)"', study.run("rubine"))
    print(f"training: {outcome} in {time.perf_counter() - start:.0f} s")


def drawing_during(work: Callable[[], object], server: Server, inks: list[Ink]) -> list[float]:
    """The times from pen-up to result for someone who draws until `work` is done."""
    worker, times = threading.Thread(target=work), []
    with Channel(server.url) as channel:
        worker.start()
        for number, ink in enumerate(cycle(inks)):
            times.append(milliseconds(partial(channel.call, "stroke:end", batch(str(number), ink))))
            time.sleep(0.05)
            if not worker.is_alive():
                break
    return times


def fetch(client: requests.Session, url: str) -> None:
    client.get(url).raise_for_status()


def main(file: Path, count: int) -> None:
    inks = spread_of_strokes(file, 500)
    with Server() as server:
        study = Study(server, repetitions=TRIALS)
        for name in ("second", "third"):
            study.invite(name)
        fill(open_database(server.data), study.plan["name"], inks, count)
        person = Participant(study.link)
        urls = [f"{server.url}/studies", *(study.url + page for page in PAGES)]
        times = {
            url.removeprefix(server.url): [
                milliseconds(partial(fetch, study.owner, url)) for _ in range(RUNS)
            ]
            for url in urls
        }
        trials = enumerate(inks[:TRIALS])
        times["hand in a trial"] = [milliseconds(partial(person.hand_in, *one)) for one in trials]
        times["withdraw"] = [milliseconds(person.withdraw)]
        meanwhile: dict[str, Callable[[], object]] = {
            "nothing else": partial(time.sleep, 5),
            "a JSON Lines export": partial(download, study, server, "ink.jsonl"),
            "a CSV export": partial(download, study, server, "points.csv"),
            "training": partial(train, study),
        }
        for name, work in meanwhile.items():
            times[f"pen-up to result, during {name}"] = drawing_during(work, server, inks)
        print_times(times)


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 50_000)
