"""Trained models. Each is the output of a finished job, and is named by it, as in `css-12`."""

import io
from typing import Any, NamedTuple

from algorithms import methods
from algorithms.errors import InputError
from algorithms.model_files import load_model
from algorithms.symbols import SYMBOL_RECOGNIZERS
from webapp.storage import Database
from webapp.storage.studies import work

MODEL_FILE = "trained.model"
# The option under which each kind of model can be chosen.
ROLES = {
    "css": "corners",
    "quadratic": "primitives",
    "ensemble": "primitives",
    **dict.fromkeys(SYMBOL_RECOGNIZERS, "primitives"),
}


class Model(NamedTuple):
    job_id: int
    kind: str
    study: str

    @property
    def name(self) -> str:
        return f"{self.kind}-{self.job_id}"

    @property
    def role(self) -> str:
        return ROLES[self.kind]


def listed(database: Database) -> list[Model]:
    return [Model(*row) for row in work.finished(database, ROLES)]


def named(database: Database, role: str, name: str) -> Model:
    for model in listed(database):
        if (model.role, model.name) == (role, name):
            return model
    raise InputError("unknown_method", f"there is no method or model {name[:80]!r} for {role}")


def load(database: Database, model: Model) -> Any:
    stream: Any = io.BytesIO(work.output(database, model.job_id, MODEL_FILE))
    file = load_model(stream)
    return methods.MODEL_KINDS[file.kind](file)
