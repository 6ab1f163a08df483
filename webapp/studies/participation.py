"""Joining a study, and handing in its trials."""

import hashlib
import secrets
from collections.abc import Mapping
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from algorithms.errors import InputError
from algorithms.ink import Sample, StrokeLabels
from webapp.offload import is_slow, offload
from webapp.storage import Database
from webapp.storage.studies import catalogue, drawings, people
from webapp.storage.studies.tables import Row
from webapp.studies.design import stored_plan
from webapp.studies.order import schedule
from webapp.studies.plan import Device, Plan, Prompt
from webapp.studies.screening import sampling_rate, screened
from webapp.wire import Ink

MAX_TRIAL_BYTES = 4 * 2**20
MAX_TRIAL_STROKES = 500
MAX_ANSWER = 500
CODE_LETTERS = "ACDEFHJKMNPRTWXY3479"  # none that is easily mistaken for another
NOT_OPEN = {
    "draft": "this study has not opened yet",
    "paused": "this study is paused for now",
    "closed": "this study has closed",
}

Size = Annotated[float, Meta(ge=0, le=1e6)]


class DrawnStroke(Ink, kw_only=True):
    pointer_type: Device


class Attempt(msgspec.Struct):
    strokes: Annotated[list[DrawnStroke], Meta(min_length=1, max_length=MAX_TRIAL_STROKES)]


class Screen(msgspec.Struct):
    pixel_ratio: Size
    canvas_width: Size
    canvas_height: Size
    coalesced_events: bool


class Trial(Attempt):
    device: Screen
    redone: Annotated[list[Attempt], Meta(max_length=1000)] = []


def require_open(study: Row) -> None:
    if study.state != "open":
        raise InputError("study_not_open", NOT_OPEN[study.state])


def join(
    database: Database,
    study: Row,
    version: int,
    ticket: str,
    given_id: str | None,
    form: Mapping[str, str],
) -> str:
    """The secret of the participant's own page. Sending one `ticket` twice makes one participant.

    Anyone could guess an id, so an id alone earns a guest's secret, which can only draw.
    """
    require_open(study)
    plan = stored_plan(database, study.id, version)
    answers = msgspec.json.encode(_answers(plan, form))
    secret = hashlib.sha256(f"{study.link}:{ticket}".encode()).hexdigest()[:32]

    def fields(number: int) -> dict[str, object]:
        code = "".join(secrets.choice(CODE_LETTERS) for _ in range(8))
        return {
            "version": version,
            "writer": f"p{number:02}-{secrets.token_hex(4)}",
            "code": plan.completion_code or code,
            "answers": answers,
            "schedule": msgspec.json.encode(schedule(plan, number)),
            "trials": plan.trials,
        }

    places = stored_plan(database, study.id, study.version).max_participants
    person = people.enrol(database, study.id, secret, given_id, places, fields)
    if person.secret == secret:
        return secret
    if person.done == person.trials:
        raise InputError("already_finished", "someone with this id has already finished the study")
    return str(person.guest_secret)


def hand_in(database: Database, person: Row, number: int, trial: Trial) -> int:
    """How many trials the person has done. Only their next is stored, so a resend is harmless."""
    if number != person.done or number >= person.trials:
        return int(person.done)
    require_open(catalogue.by_id(database, person.study_id))
    plan = stored_plan(database, person.study_id, person.version)
    _check(plan, trial)
    prompt = plan.prompts[msgspec.json.decode(person.schedule)[number]]
    sample = _sample(person, number, prompt, trial)
    entry = offload(lambda: screened(sample), slow=is_slow(sample.strokes))
    return drawings.add_trial(database, person, number, entry, practice=number < plan.practice)


def _answers(plan: Plan, form: Mapping[str, str]) -> dict[str, str]:
    answers = {}
    for number, question in enumerate(plan.questions):
        answer = form.get(f"answer-{number}", "")
        if len(answer) > MAX_ANSWER or (question.choices and answer not in ("", *question.choices)):
            raise InputError("invalid_request", f"that is not an answer to {question.name!r}")
        if answer.strip():
            answers[question.name] = answer.strip()
    return answers


def _check(plan: Plan, trial: Trial) -> None:
    if plan.strokes == "one" and len(trial.strokes) > 1:
        raise InputError("invalid_sample", "this study takes one stroke for each prompt")
    for stroke in trial.strokes:
        if stroke.pointer_type not in plan.devices:
            message = f"this study takes {' or '.join(plan.devices)}, not {stroke.pointer_type}"
            raise InputError("invalid_sample", message)
    for attempt in trial.redone:
        for stroke in attempt.strokes:
            stroke.stroke()


def _sample(person: Row, number: int, prompt: Prompt, trial: Trial) -> Sample:
    strokes = tuple(stroke.stroke() for stroke in trial.strokes)
    labels = tuple(_prompted(prompt, stroke, alone=len(strokes) == 1) for stroke in trial.strokes)
    device = {
        "pointer_type": trial.strokes[0].pointer_type,
        "sampling_rate": sampling_rate(strokes),
        **msgspec.structs.asdict(trial.device),
    }
    extra: dict[str, Any] = {
        "trial": number + 1,
        "plan_version": person.version,
        "prompt": prompt.wording(),
        "label_source": "prompt",
        "device": device,
        "attempts": len(trial.redone) + 1,
        "redone": msgspec.to_builtins(trial.redone),
    }
    if len(strokes) > 1 and (expected := prompt.expected_primitive()):
        extra["expected_primitive"] = expected
    name = f"{person.writer}-{number + 1}"
    return Sample(
        strokes, labels, name, person.writer, prompt.label, prompt.expected_shape(), extra
    )


def _prompted(prompt: Prompt, stroke: DrawnStroke, *, alone: bool) -> StrokeLabels:
    """A prompt describes the whole drawing, so it labels a stroke only if there is no other."""
    extra: dict[str, str] = {"pointer_type": stroke.pointer_type}
    if not alone or not (primitive := prompt.expected_primitive()):
        return StrokeLabels(extra=extra)
    extra |= {"primitive_source": "prompt"}
    return StrokeLabels(primitive=primitive, pieces=prompt.pieces or None, extra=extra)
