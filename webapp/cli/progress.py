"""Progress on standard error, when a person is there to see it."""

import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

import typer

Item = TypeVar("Item")


def counted(items: Iterable[Item], label: str) -> Iterator[Item]:
    hidden = not sys.stderr.isatty()
    with typer.progressbar(
        items, label=label, show_pos=True, file=sys.stderr, hidden=hidden, update_min_steps=50
    ) as bar:
        yield from bar
