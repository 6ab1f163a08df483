"""The files that a folder stands for."""

import re
from collections.abc import Iterator
from pathlib import Path, PurePath


def files_in(folder: Path) -> Iterator[Path]:
    """Its files and its folders' files, but no hidden ones, with 2.xml before 10.xml."""
    for path in sorted(folder.iterdir(), key=_natural_order):
        if path.name.startswith((".", "__MACOSX", "~$")):
            continue
        if path.is_file():
            yield path
        elif path.is_dir() and not path.is_symlink():  # a link could lead in a circle
            yield from files_in(path)


def suffix_of(name: str) -> str:
    """The suffix that names a format: `csv` for both a.CSV and a.csv.gz."""
    return PurePath(name.lower().removesuffix(".gz")).suffix.removeprefix(".")


def _natural_order(path: Path) -> tuple[str, str]:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), path.name.casefold()), path.name
