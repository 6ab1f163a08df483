"""Deleting so that nothing can be read back from the data folder."""

import time

import gevent
import sqlalchemy as sa

from webapp.storage.database import LOCK_RETRY, Database, Row
from webapp.storage.studies.tables import jobs, outputs, participants, samples, studies

BATCH = 200  # samples in one transaction, so that others can write in between
PATIENCE = 5.0  # seconds
ERASED = "Deleted, since it was made from ink that has been withdrawn or removed. Run it again."


def erase_participant(database: Database, person: Row) -> None:
    """A pseudonym is unique across studies, so copies that were imported elsewhere go too."""
    with database.write() as connection:
        # Without this lock on their row, a trial could arrive between the next two steps.
        theirs = participants.c.id == person.id
        connection.execute(participants.update().where(theirs).values(done=participants.c.done))
        _erase_samples(connection, samples.c.writer == person.writer)
        connection.execute(participants.delete().where(theirs))
    _empty_log(database)


def erase_guests_trials(database: Database, person: Row) -> None:
    """Takes the person back to the last trial that they vouch for, and admits no more guests."""
    rewind = participants.update().filter_by(id=person.id)
    rewind = rewind.values(done=participants.c.vouched, guest_secret=None)
    with database.write() as connection:
        done = connection.scalar(rewind.returning(participants.c.done)) or 0
        theirs = samples.c.participant_id == person.id
        _erase_samples(connection, theirs & (samples.c.trial >= done))
    _empty_log(database)


def erase_job(database: Database, job_id: int) -> None:
    """With an import go its samples."""
    _erase_in_batches(database, samples.c.import_id == job_id)
    database.change(jobs.delete().where(jobs.c.id == job_id))
    _empty_log(database)


def erase_staged(database: Database, job_id: int) -> None:
    _erase_in_batches(database, (samples.c.import_id == job_id) & samples.c.study_id.is_(None))


def erase_study(database: Database, study_id: int) -> None:
    _erase_in_batches(database, samples.c.study_id == study_id)
    database.change(studies.delete().where(studies.c.id == study_id))
    _empty_log(database)


def _erase_in_batches(database: Database, which: sa.ColumnElement[bool]) -> None:
    while True:
        with database.write() as connection:
            ids = connection.scalars(sa.select(samples.c.id).where(which).limit(BATCH)).all()
            _erase_samples(connection, samples.c.id.in_(ids))
        if len(ids) < BATCH:
            return
        gevent.sleep(LOCK_RETRY)


def _erase_samples(connection: sa.Connection, which: sa.ColumnElement[bool]) -> None:
    """Reports show ink and models hold it, so every job that could read these goes with them."""
    firsts = sa.select(samples.c.study_id, sa.func.min(samples.c.id)).where(which)
    for study_id, first in connection.execute(firsts.group_by(samples.c.study_id)).all():
        tainted = (jobs.c.study_id == study_id) & (jobs.c.last_sample >= first)
        tainted &= jobs.c.kind != "import"
        connection.execute(jobs.update().where(tainted).values(state="erased", message=ERASED))
        made = outputs.c.job_id.in_(sa.select(jobs.c.id).where(tainted))
        connection.execute(outputs.delete().where(made))
    connection.execute(samples.delete().where(which))


def _empty_log(database: Database) -> None:
    """SQLite zeroes deleted rows, but its write-ahead log still holds the pages as they were."""
    if database.engine.dialect.name != "sqlite":
        return
    deadline = time.monotonic() + PATIENCE
    while _is_log_in_use(database):
        if time.monotonic() > deadline:  # Another program is reading, perhaps for a backup.
            gevent.spawn_later(PATIENCE, _empty_log, database)
            return
        gevent.sleep(LOCK_RETRY)


def _is_log_in_use(database: Database) -> bool:
    with database.read() as connection:
        return bool(connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar())
