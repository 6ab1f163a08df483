"""Errors that say where in a file they arose."""

from collections.abc import Iterator
from contextlib import contextmanager

from algorithms.errors import InputError


class LineError(InputError):
    """An error whose message starts with its line."""


def fault(line: int, code: str, cause: str) -> LineError:
    return LineError(code, f"line {line}: {cause}")


@contextmanager
def at_line(line: int) -> Iterator[None]:
    """Give this line to errors that know of none nearer their cause."""
    try:
        yield
    except LineError:
        raise
    except InputError as error:
        raise fault(line, error.code, error.message) from None


def in_file(name: str, error: InputError) -> InputError:
    joint = ", " if isinstance(error, LineError) else ": "
    return InputError(error.code, name + joint + error.message)


def quoted(text: str) -> str:
    """A file's own text, short and harmless enough for a message."""
    return repr(text[:40])
