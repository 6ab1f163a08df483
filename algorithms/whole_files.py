"""Writes a file whole or not at all, so that a failure never costs what was there before."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from algorithms.errors import InputError


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` if the block ends well. Links and modes are kept."""
    try:
        yield from _draft_of(Path(os.path.realpath(path)))
    except OSError as error:
        raise InputError("unwritable_file", f"cannot write {path}: {error.strerror}") from None


def _draft_of(target: Path) -> Iterator[BinaryIO]:
    if target.exists() and not target.is_file():
        raise OSError(0, "it is a folder or a device")
    # Hidden, so that it is not read as part of a folder that is being converted.
    partial = target.with_name(f".{secrets.token_hex(8)}.partial")
    try:
        with partial.open("xb") as file:
            if target.exists():
                shutil.copymode(target, partial)
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
