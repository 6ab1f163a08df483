"""A method's constants, with what a page needs to offer them and a name needs to override them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import field, fields, replace
from typing import Any, TypeVar

from algorithms.errors import InputError

Number = TypeVar("Number", int, float)
Record = TypeVar("Record", bound=Any)

TRUTHS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


def tunable(default: Number, low: Number, high: Number, description: str, origin: str) -> Number:
    """A dataclass field whose `metadata` holds its range, its meaning and where it comes from."""
    metadata = {"low": low, "high": high, "description": description, "origin": origin}
    return field(default=default, metadata=metadata)


def switch(default: bool, description: str, origin: str) -> bool:
    """The same for a setting that is on or off."""
    return field(default=default, metadata={"description": description, "origin": origin})


def selection(
    default: tuple[str, ...], choices: Sequence[str], description: str, origin: str
) -> tuple[str, ...]:
    """The same for one or more of `choices`."""
    metadata = {"choices": tuple(choices), "description": description, "origin": origin}
    return field(default=default, metadata=metadata)


def overridden(settings: Record, text: str) -> Record:
    """The settings with the changes in a text such as `window=4,line_ratio=0.9`."""
    known = {setting.name: setting for setting in fields(settings)}
    changes: dict[str, object] = {}
    for assignment in text.split(","):
        written, _, value = assignment.partition("=")
        name = written.strip().replace("-", "_")
        if name not in known:
            raise _invalid(f"there is no setting {written[:40]!r}; try {', '.join(known)}")
        if name in changes:
            raise _invalid(f"{name} is set twice")
        changes[name] = _parsed(name, value.strip(), known[name].default, known[name].metadata)
    return replace(settings, **changes)


def as_text(settings: Any) -> str:
    """Every setting, in the form that `overridden` reads."""
    values = ((setting.name, getattr(settings, setting.name)) for setting in fields(settings))
    return ",".join(
        f"{name}={'+'.join(value) if isinstance(value, tuple) else str(value).lower()}"
        for name, value in values
    )


def _parsed(name: str, text: str, default: Any, metadata: Mapping[str, Any]) -> object:
    if isinstance(default, bool):
        if text.lower() in TRUTHS:
            return TRUTHS[text.lower()]
        expected = "true or false"
    elif isinstance(default, tuple):
        chosen = tuple(dict.fromkeys(re.split(r"[+\s]+", text)))  # a URL turns + into a space
        if set(chosen) <= set(metadata["choices"]):
            return chosen
        expected = f"one or more of {', '.join(metadata['choices'])}, joined by +"
    else:
        number = _number(text, type(default))
        if number is not None and metadata["low"] <= number <= metadata["high"]:
            return number
        kind = "a whole number" if isinstance(default, int) else "a number"
        expected = f"{kind} from {metadata['low']:g} to {metadata['high']:g}"
    raise _invalid(f"{name} must be {expected}, not {text[:60]!r}")


def _number(text: str, kind: type[Number]) -> Number | None:
    try:
        return kind(text)
    except ValueError:
        return None


def _invalid(message: str) -> InputError:
    return InputError("invalid_setting", message)
