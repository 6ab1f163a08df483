"""What a model file of quadratic classifiers must hold."""

from collections.abc import Sequence
from dataclasses import fields

from algorithms.model_files import ModelFile
from algorithms.primitives.features import FEATURE_NAMES
from algorithms.primitives.quadratic.scaling import Scaling
from algorithms.results import PRIMITIVES


def check_layout(model: ModelFile, needed: Sequence[str]) -> None:
    """Comes before any arithmetic, so that a file cannot ask for more of it than a real model."""
    settings, count = model.settings, len(FEATURE_NAMES)
    primitives, spaces, voters = (settings[key] for key in ("primitives", "spaces", "voters"))
    if tuple(settings["features"]) != FEATURE_NAMES or not _are_some_of(primitives, PRIMITIVES):
        raise ValueError("they were trained on other features or primitives")
    if not (_are_some_of(voters, spaces) and _are_some_of(spaces, spaces)):
        raise ValueError("a voter is missing or repeated")
    if not _are_some_of(needed, spaces):
        raise ValueError(f"they need the spaces {', '.join(needed)}")
    shapes: dict[str, tuple[int, ...]] = {f"scaling.{f.name}": (count,) for f in fields(Scaling)}
    for space in spaces:
        width = min(model.arrays[f"{space}.projection"].shape[-1], count)
        shapes[f"{space}.projection"] = (count, width)
        shapes[f"{space}.means"] = (len(primitives), width)
        shapes[f"{space}.covariances"] = (len(primitives), width, width)
    if {name: array.shape for name, array in model.arrays.items()} != shapes:
        raise ValueError("their arrays do not match their features and primitives")


def _are_some_of(names: Sequence[str], known: Sequence[str]) -> bool:
    """One or more, with none repeated."""
    return 0 < len(names) == len(set(names).intersection(known))
