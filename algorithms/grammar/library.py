"""The shapes that a page may hold beyond the built-in ones: defined in XML, or taught."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from os import PathLike
from pathlib import Path

from algorithms.errors import InputError
from algorithms.grammar.definitions import MAX_BYTES, Definition, in_building_order, parse
from algorithms.ink import Stroke
from algorithms.shapes import Geometry

SHIPPED_FOLDER = Path(__file__).with_name("shipped")
MAX_DEFINITIONS = 64


@dataclass(frozen=True, slots=True)
class Match:
    """A taught symbol, which counts from a confidence of 0.5.

    `geometry` is in the page's coordinates. Without it, or where it is not true to the ink, each
    stroke is drawn as its own fit.
    """

    name: str
    confidence: float
    geometry: tuple[Geometry, ...] = ()


Matcher = Callable[[Sequence[Stroke]], Match | None]


@dataclass(frozen=True)
class Library:
    """`Library()` is empty. A definition replaces an earlier one of the same name."""

    definitions: tuple[Definition, ...] = ()  # each after those that it uses as components
    matchers: tuple[Matcher, ...] = ()

    @staticmethod
    @cache
    def shipped() -> "Library":
        return Library().with_folder(SHIPPED_FOLDER)

    def with_xml(self, text: str | bytes, source: str = "the definition") -> "Library":
        """Adds one `<shapeDefinition>`. Errors name `source`."""
        return self._with([parse(text, source)])

    def with_folder(self, folder: str | PathLike[str]) -> "Library":
        """Adds each `.xml` file in a folder."""
        try:
            paths = sorted(filter(_is_definition, Path(folder).iterdir()))
            _check_count(len(paths))
            return self._with([parse(_opening(path), path.name) for path in paths])
        except OSError as error:
            message = f"cannot read {error.filename}: {error.strerror}"
            raise InputError("unreadable_file", message) from error

    def with_matcher(self, matcher: Matcher) -> "Library":
        return replace(self, matchers=(*self.matchers, matcher))

    def _with(self, added: Iterable[Definition]) -> "Library":
        by_name = {definition.kind: definition for definition in (*self.definitions, *added)}
        _check_count(len(by_name))
        return replace(self, definitions=in_building_order(by_name))


def _is_definition(path: Path) -> bool:
    # macOS and editors leave hidden companions beside a file.
    return path.suffix.lower() == ".xml" and not path.name.startswith(".") and path.is_file()


def _opening(path: Path) -> bytes:
    """Enough of a file to hold any definition, or to show that it is too long."""
    with path.open("rb") as file:
        return file.read(MAX_BYTES + 1)


def _check_count(count: int) -> None:
    if count > MAX_DEFINITIONS:
        message = f"a library may hold {MAX_DEFINITIONS} definitions, not {count}"
        raise InputError("too_large", message)
