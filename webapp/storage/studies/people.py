"""Participants."""

from collections.abc import Callable, Mapping

import sqlalchemy as sa

from algorithms.errors import InputError
from webapp.storage.database import Database, Row
from webapp.storage.studies.catalogue import new_secret
from webapp.storage.studies.tables import participants, studies
from webapp.storage.tables import now

_people = participants.c


def enrol(
    database: Database,
    study_id: int,
    secret: str,
    given_id: str | None,
    places: int,
    fields: Callable[[int], Mapping[str, object]],
) -> Row:
    """Whoever has this secret or this id, or else a newcomer with the `fields` of their number."""
    here = _people.study_id == study_id
    same = _people.secret == secret
    if given_id:
        same |= _people.given_id == given_id
    study = studies.update().where(studies.c.id == study_id)
    with database.write() as connection:
        # This locks the study's row, so that two people never get one number.
        joined = connection.scalar(
            study.values(joined=studies.c.joined).returning(studies.c.joined)
        )
        if known := connection.execute(participants.select().where(here, same)).first():
            return known
        if connection.execute(sa.select(sa.func.count()).where(here)).scalar_one() >= places:
            raise InputError("study_full", "this study has all the participants that it needs")
        number = (joined or 0) + 1
        connection.execute(study.values(joined=number))
        keys = {"secret": secret, "guest_secret": new_secret(), "given_id": given_id}
        start = {"done": 0, "vouched": 0, "consented_at": now(), "seen_at": now()}
        insert = participants.insert().values(study_id=study_id, **keys, **start, **fields(number))
        return connection.execute(insert.returning(participants)).one()


def vouch(database: Database, person: Row) -> None:
    """They say that what guests have drawn so far is their own work."""
    database.change(participants.update().filter_by(id=person.id).values(vouched=person.done))


def has_begun(database: Database, study_id: int, given_id: str) -> bool:
    query = sa.select(_people.id).filter_by(study_id=study_id, given_id=given_id)
    return bool(database.rows(query))


def by_secret(database: Database, secret: str) -> Row | None:
    query = participants.select().where(
        (_people.secret == secret) | (_people.guest_secret == secret)
    )
    return next(iter(database.rows(query)), None)


def by_id(database: Database, study_id: int, participant_id: int) -> Row:
    query = participants.select().where(_people.study_id == study_id, _people.id == participant_id)
    return database.one(query, "there is no such participant; they may have withdrawn")


def listed(database: Database, study_id: int, limit: int | None = None, skip: int = 0) -> list[Row]:
    """Newest first."""
    columns = [column for column in _people if column.name not in ("schedule", "padding")]
    query = sa.select(*columns).where(_people.study_id == study_id).order_by(_people.id.desc())
    return database.rows(query.limit(limit).offset(skip))


def census(database: Database, study_id: int) -> Row:
    """How many are `present`, and how many of those have `finished`."""
    finished = sa.func.count().filter(_people.done == _people.trials)
    query = sa.select(sa.func.count().label("present"), finished.label("finished"))
    return database.rows(query.where(_people.study_id == study_id))[0]
