"""Jobs and their outputs. A job is waiting, running, done, failed or erased."""

from collections.abc import Collection, Mapping

import sqlalchemy as sa

from algorithms.errors import InputError
from webapp.storage.database import Database, Row
from webapp.storage.studies import drawings
from webapp.storage.studies.tables import jobs, outputs, samples, studies
from webapp.storage.tables import now

MAX_ACTIVE = 6
SILENCE = 60_000  # ms without a sign of life, after which a job's process is taken for dead
ACTIVE = jobs.c.state.in_(("waiting", "running"))


def add(database: Database, study_id: int, kind: str, options: bytes) -> int:
    with database.write() as connection:
        if len(connection.execute(sa.select(jobs.c.id).where(_alive())).all()) >= MAX_ACTIVE:
            raise InputError("busy", f"{MAX_ACTIVE} jobs are under way; wait for one to end")
        last = connection.scalar(sa.select(sa.func.max(samples.c.id))) or 0
        job = {"study_id": study_id, "kind": kind, "options": options, "last_sample": last}
        start = {"state": "waiting", "progress": 0, "message": "", "created_at": now()}
        insert = jobs.insert().values(alive_at=now(), **job, **start)
        return int(connection.execute(insert.returning(jobs.c.id)).scalar_one())


def by_id(database: Database, job_id: int) -> Row:
    return database.one(jobs.select().where(jobs.c.id == job_id), "there is no such job")


def listed(database: Database, study_id: int) -> list[Row]:
    """Newest first."""
    return database.rows(jobs.select().filter_by(study_id=study_id).order_by(jobs.c.id.desc()))


def silent(database: Database) -> list[int]:
    return [job.id for job in database.rows(jobs.select().where(ACTIVE, ~_alive()))]


def is_next(database: Database, job_id: int) -> bool:
    return not database.rows(sa.select(jobs.c.id).where(_alive(), jobs.c.id < job_id))


def report(database: Database, job_id: int, **fields: object) -> bool:
    """A sign of life. False once the job has been stopped."""
    with database.write() as connection:
        return _change(connection, job_id, alive_at=now(), **fields)


def finish(database: Database, job: Row, message: str, files: Mapping[str, bytes]) -> bool:
    """Keeps nothing if the job was stopped meanwhile, as it is when someone withdraws."""
    with database.write() as connection:
        if not _change(connection, job.id, state="done", progress=1, message=message):
            return False
        for name, body in files.items():
            connection.execute(outputs.insert().values(job_id=job.id, name=name, body=body))
        drawings.publish(connection, job)
    return True


def fail(database: Database, job_id: int, message: str) -> None:
    with database.write() as connection:
        _change(connection, job_id, state="failed", message=message)


def output(database: Database, job_id: int, name: str) -> bytes:
    query = outputs.select().filter_by(job_id=job_id, name=name)
    return bytes(database.one(query, "there is no such result; it may have been deleted").body)


def finished(database: Database, kinds: Collection[str]) -> list[Row]:
    """Those of every study, newest first, each with its `study`'s name."""
    query = sa.select(jobs.c.id, jobs.c.kind, studies.c.name.label("study")).join(studies)
    query = query.where(jobs.c.state == "done", jobs.c.kind.in_(kinds))
    return database.rows(query.order_by(jobs.c.id.desc()))


def _alive() -> sa.ColumnElement[bool]:
    return ACTIVE & (jobs.c.alive_at > now() - SILENCE)


def _change(connection: sa.Connection, job_id: int, **fields: object) -> bool:
    update = jobs.update().where(jobs.c.id == job_id, ACTIVE).values(**fields)
    return connection.execute(update).rowcount == 1
