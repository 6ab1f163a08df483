"""A participant's pages. The study's link leads to consent, and consent to a page of their own.

Each address holds its own secret, so a forged request has nothing to borrow from a cookie.
"""

import hashlib
from typing import Any

import msgspec
from flask import make_response, render_template, request
from werkzeug import Response

from algorithms.errors import InputError
from algorithms.pipeline import recognize
from webapp.offload import is_slow, offload
from webapp.storage import current_database
from webapp.storage.studies import catalogue, erasure, people
from webapp.storage.studies.tables import Row
from webapp.studies import participation
from webapp.studies.design import PARTICIPANTS_PATH, stored_plan
from webapp.studies.participation import MAX_TRIAL_BYTES, NOT_OPEN, Trial
from webapp.studies.plan import Plan
from webapp.studies.routes.common import ID, blueprint, go_to, number, study_of
from webapp.wire import Ink, decoded

ID_PARAMETERS = ("prolific_pid", "participant", "participant_id", "pid")
MAX_GIVEN_ID = 128
COOKIE_SECONDS = 365 * 24 * 3600

routes = blueprint("participant", PARTICIPANTS_PATH, owners=False)


@routes.get("/<link>")
def welcome(link: str) -> Response | str:
    database = current_database()
    study = catalogue.by_link(database, link)
    secret = request.cookies.get(_cookie(study, _given_id()), "")
    if secret and people.by_secret(database, secret):
        return go_to(".trials", secret=secret)
    if study.state != "open":
        return _notice("Not open", f"{NOT_OPEN[study.state].capitalize()}.")
    return consent_page(stored_plan(database, study.id, study.version), study, preview=False)


@routes.post("/<link>")
def consent(link: str) -> Response:
    database, form = current_database(), request.form
    study, given_id = catalogue.by_link(database, link), _given_id()
    if form.get("consent") != "yes" or len(ticket := form.get("ticket", "")) < 32:
        raise InputError("invalid_request", "taking part needs your consent, on the study's page")
    secret = participation.join(database, study, number("version"), ticket, given_id, form)
    response = go_to(".trials", secret=secret)
    flags: dict[str, Any] = {"httponly": True, "samesite": "Lax", "secure": request.is_secure}
    response.set_cookie(_cookie(study, given_id), secret, COOKIE_SECONDS, path=_path(), **flags)
    return response


@routes.get("/as/<secret>")
def trials(secret: str) -> str:
    person = _person(secret)
    plan = stored_plan(current_database(), person.study_id, person.version)
    schedule = msgspec.json.decode(person.schedule)
    return trials_page(plan, study_of(person.study_id), schedule, person, secret)


@routes.get("/as/<secret>/progress")
def progress(secret: str) -> dict[str, Any]:
    person = _person(secret)
    return _progress(person, person.done, study_of(person.study_id))


@routes.put(f"/as/<secret>/trials/<{ID}:trial>")
def hand_in(secret: str, trial: int) -> dict[str, Any]:
    request.max_content_length = MAX_TRIAL_BYTES
    drawn = decoded(request.get_data(), Trial)
    person = _person(secret)
    done = participation.hand_in(current_database(), person, trial, drawn)
    return _progress(person, done, study_of(person.study_id))


@routes.post("/as/<secret>/reading")
def read(secret: str) -> Response:
    person = _person(secret)
    return reading(stored_plan(current_database(), person.study_id, person.version))


@routes.post("/as/<secret>/withdraw")
def withdraw(secret: str) -> Response:
    person = _person(secret)
    if secret != person.secret:
        raise InputError(
            "forbidden", "withdraw in the browser where you began, or ask the researcher"
        )
    erasure.erase_participant(current_database(), person)
    message = "Your drawings and answers have been deleted. You can close this page."
    return _forget(person, make_response(_notice("You have withdrawn", message)))


@routes.post("/as/<secret>/leave")
def leave(secret: str) -> Response:
    """Hands a shared device to the next participant."""
    person = _person(secret)
    return _forget(person, go_to(".welcome", link=study_of(person.study_id).link))


def consent_page(plan: Plan, study: Row, *, preview: bool) -> str:
    ticket = catalogue.new_secret()
    return render_template(
        "take/consent.html", plan=plan, study=study, preview=preview, ticket=ticket
    )


def trials_page(
    plan: Plan, study: Row, schedule: list[int], person: Row | None, secret: str | None
) -> str:
    """Without a person it is a preview, which sends no trial anywhere."""
    session = {
        "home": request.script_root + request.path,
        "writer": person and person.writer,
        "prompts": [
            {"text": one.wording(), "drawing": one.drawing, "marksStart": not one.text}
            for one in plan.prompts
        ],
        "schedule": schedule,
        "practice": plan.practice,
        "oneStroke": plan.strokes == "one",
        "devices": plan.devices,
        "showRecognition": plan.show_recognition,
        "progress": _progress(person, person.done, study) if person else None,
    }
    guest = person is not None and secret != person.secret
    shown = {"plan": plan, "study": study, "secret": secret, "guest": guest}
    return render_template("take/trials.html", setup=session, **shown)


def reading(plan: Plan) -> Response:
    if not plan.show_recognition:
        raise InputError("forbidden", "this study shows no recognition")
    request.max_content_length = MAX_TRIAL_BYTES
    stroke = decoded(request.get_data(), Ink).stroke()
    result = offload(lambda: recognize(stroke), slow=is_slow([stroke]))
    return Response(msgspec.json.encode(result), mimetype="application/json")


def _person(secret: str) -> Row:
    if (person := people.by_secret(current_database(), secret)) is None:
        raise InputError(
            "not_found", "nothing is stored under this link; it may have been withdrawn"
        )
    return person


def _progress(person: Row, done: int, study: Row) -> dict[str, Any]:
    return {
        "done": done,
        "state": study.state,
        "code": person.code if done == person.trials else None,
    }


def _given_id() -> str | None:
    values = {name.lower(): value.strip() for name, value in request.args.items()}
    given = next(filter(None, map(values.get, ID_PARAMETERS)), "")
    if len(given) > MAX_GIVEN_ID or not given.isprintable():
        message = f"the id in the link must be text of up to {MAX_GIVEN_ID} characters"
        raise InputError("invalid_request", message)
    # A placeholder that nobody filled in would make everyone the same participant.
    return None if given.startswith(("{{", "${")) else given or None


def _cookie(study: Row, given_id: str | None) -> str:
    """A name for each study and id, so that people can take turns at one browser."""
    key = f"{study.id}:{study.created_at}:{given_id or ''}"
    return f"participant-{hashlib.sha256(key.encode()).hexdigest()[:12]}"


def _path() -> str:
    return request.script_root + PARTICIPANTS_PATH


def _forget(person: Row, response: Response) -> Response:
    response.delete_cookie(_cookie(study_of(person.study_id), person.given_id), path=_path())
    return response


def _notice(title: str, message: str) -> str:
    return render_template("take/notice.html", title=title, message=message)
