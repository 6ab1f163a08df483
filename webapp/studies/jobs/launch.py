"""The server's side of a job: check the request, start the process, and notice if it dies."""

import os
import subprocess
import sys
from pathlib import Path
from typing import IO

import gevent
import msgspec

import webapp
from algorithms import methods
from algorithms.errors import InputError
from webapp.recognition import trained_models
from webapp.storage import Database
from webapp.storage.studies import erasure, jobs

DATABASE_VARIABLE = "STROKEWISE_JOB_DATABASE"  # An argument would show its password to everyone.
DIED = "Its process stopped before it finished. Run it again."
TITLES = {
    "import": "Import",
    "evaluate": "Evaluation",
    "analyze": "Analysis report",
    "css": "Subset-selection threshold",
    "quadratic": "Quadratic classifier",
    "ensemble": "Ensemble of quadratic classifiers",
    "hausdorff": "Symbols of any number of strokes",
    "dollar": "Gestures at any angle ($1)",
    "rubine": "Gestures (Rubine)",
}


class Options(msgspec.Struct, omit_defaults=True):
    corners: list[str] = []
    primitives: list[str] = []
    file: str = ""


def start(
    database: Database, study_id: int, kind: str, options: Options, upload: IO[bytes] | None = None
) -> None:
    """An import reads `upload`, a real file, as its standard input."""
    if kind not in TITLES or (kind == "import") != (upload is not None):
        raise InputError("invalid_request", f"there is no job of the kind {kind[:80]!r}")
    chosen_models(database, options)
    job_id = jobs.add(database, study_id, kind, msgspec.json.encode(options))
    roots = [str(Path(webapp.__file__).parents[1]), os.environ.get("PYTHONPATH")]
    environment = {
        DATABASE_VARIABLE: database.engine.url.render_as_string(hide_password=False),
        "PYTHONPATH": os.pathsep.join(filter(None, roots)),
        "OMP_NUM_THREADS": "1",
    }
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", "webapp.studies.jobs.worker", str(job_id)],
        stdin=upload or subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        env=os.environ | environment,
    )
    gevent.spawn(_watch, database, job_id, process)


def abandon(database: Database, job_id: int, why: str) -> None:
    jobs.fail(database, job_id, why)
    erasure.erase_staged(database, job_id)


def fail_silent_jobs(database: Database) -> None:
    """Fails the jobs that died with nobody watching, as in a power cut."""
    for job_id in jobs.silent(database):
        abandon(database, job_id, DIED)


def chosen_models(database: Database, options: Options) -> list[trained_models.Model]:
    """The names that are not built in. Any other name, such as a path, is refused."""
    roles = (
        ("corners", options.corners, methods.CORNER_FINDERS),
        ("primitives", options.primitives, methods.PRIMITIVE_RECOGNIZERS),
    )
    return [
        _model(database, role, name)
        for role, names, built_in in roles
        for name in names
        if name not in built_in
    ]


def _model(database: Database, role: str, name: str) -> trained_models.Model:
    if (model := trained_models.find(database, role, name)) is None:
        raise InputError("unknown_method", f"there is no method or model {name[:80]!r} for {role}")
    return model


def _watch(database: Database, job_id: int, process: subprocess.Popen[bytes]) -> None:
    while process.poll() is None:
        gevent.sleep(0.5)
    if process.returncode:
        abandon(database, job_id, DIED)
