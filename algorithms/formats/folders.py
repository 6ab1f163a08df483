"""The files that a folder stands for."""

import re
from collections.abc import Iterator
from pathlib import Path, PurePath

# Names, one a line, the tables that `analyze` wrote beside it. They are CSV, but they are not ink.
OWN_TABLES = ".strokewise-tables"


def files_in(folder: Path) -> Iterator[Path]:
    """Its files and its folders' files, but no hidden ones, with 2.xml before 10.xml."""
    tables = _own_tables(folder)
    for path in sorted(folder.iterdir(), key=_natural_order):
        if path.name.startswith((".", "__MACOSX", "~$")) or path.name in tables:
            continue
        if path.is_file():
            yield path
        elif path.is_dir() and not path.is_symlink():  # a link could lead in a circle
            yield from files_in(path)


def suffix_of(name: str) -> str:
    """The suffix that names a format: `csv` for both a.CSV and a.csv.gz."""
    return PurePath(name.lower().removesuffix(".gz")).suffix.removeprefix(".")


def _own_tables(folder: Path) -> set[str]:
    listing = folder / OWN_TABLES
    return set(listing.read_text("utf-8", "replace").splitlines() if listing.is_file() else ())


def _natural_order(path: Path) -> tuple[str, str]:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), path.name.casefold()), path.name
