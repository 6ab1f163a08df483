"""Making and editing studies."""

import msgspec

from algorithms.errors import InputError
from webapp.storage import Database, Row
from webapp.storage.studies import catalogue
from webapp.studies.plan import Plan

PARTICIPANTS_PATH = "/take"


def create(database: Database, plan: Plan, state: str) -> Row:
    return catalogue.create(database, plan.name, msgspec.json.encode(plan), state)


def revise(database: Database, study: Row, plan: Plan) -> None:
    if plan.name != study.name:
        raise InputError("invalid_plan", f"a study keeps its name, and this one is {study.name!r}")
    if plan != stored_plan(database, study.id, study.version):
        catalogue.revise(database, study.id, msgspec.json.encode(plan))


def stored_plan(database: Database, study_id: int, version: int) -> Plan:
    return msgspec.json.decode(catalogue.plan(database, study_id, version), type=Plan)
