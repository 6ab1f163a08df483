"""Progress on standard error."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

import typer

Item = TypeVar("Item")


def counted(items: Iterable[Item], label: str) -> Iterator[Item]:
    hidden = not sys.stderr.isatty()
    with typer.progressbar(
        items, label=label, show_pos=True, file=sys.stderr, hidden=hidden, update_min_steps=50
    ) as bar:
        yield from bar
        bar.update_min_steps = 0  # or the count ends at a multiple of 50
        bar.update(0)


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[[int, int], None]]:
    """A bar on a terminal, and a line for each tenth in a log. No thread disturbs the timings."""
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    live = console.is_terminal
    with Progress(console=console, auto_refresh=False, transient=True, disable=not live) as bar:
        task = bar.add_task(title, total=None)

        shown = 0

        def show(done: int, total: int) -> None:
            nonlocal shown
            previous, shown = shown, done * (200 if live else 10) // total
            if shown > previous and live:
                bar.update(task, completed=done, total=total, refresh=True)
            elif shown > previous and total >= 1000:
                typer.echo(f"{title}: {shown * 10}%", err=True)

        yield show
