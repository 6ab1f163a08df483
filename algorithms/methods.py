"""Every method by name. The pages, the command line and the tests all read these tables."""

import os
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

from algorithms.corners import istraw, shortstraw
from algorithms.errors import InputError
from algorithms.learned import recognizer as learned
from algorithms.model_files import ModelFile, load_model
from algorithms.primitives import paleosketch
from algorithms.results import Reading
from algorithms.signals import Trace

# A finder returns the raw indices of the interior corners; a recogniser, readings from best down.
CornerFinder = Callable[[Trace], Sequence[int]]
PrimitiveRecognizer = Callable[[Trace], Sequence[Reading]]

# The first entry of each table is the default.
CORNER_FINDERS: dict[str, CornerFinder] = {
    "learned": learned.find_corners,
    "shortstraw": shortstraw.find_corners,
    "istraw": istraw.find_corners,
}
PRIMITIVE_RECOGNIZERS: dict[str, PrimitiveRecognizer] = {
    "learned": learned.read,
    "paleosketch": paleosketch.read,
}
DEFAULT_CORNERS = next(iter(CORNER_FINDERS))
DEFAULT_PRIMITIVES = next(iter(PRIMITIVE_RECOGNIZERS))

# What each kind of model file becomes: an object with `find_corners`, `read`, or both.
MODEL_KINDS: dict[str, Callable[[ModelFile], object]] = {
    learned.KIND: learned.LearnedRecognizer.from_model,
}

Method = TypeVar("Method")


def corner_finder(choice: str | CornerFinder) -> CornerFinder:
    """The finder with this name, or in the model file at this path. A finder is itself."""
    if isinstance(choice, str):
        return _look_up(choice, CORNER_FINDERS, "find_corners", "corner finder")
    return choice


def primitive_recognizer(choice: str | PrimitiveRecognizer) -> PrimitiveRecognizer:
    """The same for primitive recognisers."""
    if isinstance(choice, str):
        return _look_up(choice, PRIMITIVE_RECOGNIZERS, "read", "primitive recogniser")
    return choice


def trained_model(path: Path) -> Any:
    """The model in a file, read again only when the file changes."""
    return _trained_model(path.resolve(), path.stat().st_mtime_ns)


def _look_up(name: str, table: Mapping[str, Method], ability: str, role: str) -> Method:
    if name in table:
        return table[name]
    if not os.path.isfile(name):  # noqa: PTH113  (Path.is_file raises on an overlong name)
        message = f"{name!r} is neither a model file nor a {role}; try {', '.join(table)}"
        raise InputError("unknown_method", message)
    method: Method | None = getattr(trained_model(Path(name)), ability, None)
    if method is None:
        raise InputError("invalid_model", f"the model in {name} is not a {role}")
    return method


@lru_cache(maxsize=16)
def _trained_model(path: Path, modified: int) -> object:
    model = load_model(path)
    if model.kind not in MODEL_KINDS:
        raise InputError("invalid_model", f"{path} holds an unknown kind of model, {model.kind!r}")
    return MODEL_KINDS[model.kind](model)
