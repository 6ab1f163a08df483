"""The methods that a client over the network may choose."""

from collections.abc import Collection
from typing import NamedTuple

from algorithms import methods
from algorithms.errors import InputError


class Methods(NamedTuple):
    corners: str = methods.DEFAULT_CORNERS
    primitives: str = methods.DEFAULT_PRIMITIVES

    def choose(self, corners: str | None, primitives: str | None) -> "Methods":
        """These methods, with any that the client named in their place."""
        return Methods(
            _listed("corners", corners or self.corners, methods.CORNER_FINDERS),
            _listed("primitives", primitives or self.primitives, methods.PRIMITIVE_RECOGNIZERS),
        )


def _listed(option: str, name: str, names: Collection[str]) -> str:
    # Locally a name may be a model's path. A client must never make the server open one.
    if name not in names:
        message = f"{option} must be one of {', '.join(names)}, not {name[:80]!r}"
        raise InputError("unknown_method", message)
    return name
