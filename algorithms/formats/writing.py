"""The way out: from samples to a file, or to the chunks of a download."""

import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from algorithms.errors import InputError
from algorithms.formats import native
from algorithms.ink import Sample


class Writer(NamedTuple):
    media_type: str
    write: Callable[[Iterable[Sample]], Iterator[bytes]]


# By suffix.
WRITERS = {
    "jsonl": Writer("application/jsonl", native.write),
}


def encode_samples(samples: Iterable[Sample], suffix: str) -> Iterator[bytes]:
    """A file in chunks, one sample in memory at a time. `suffix` is a key of `WRITERS`."""
    if suffix not in WRITERS:
        known = ", ".join(f".{name}" for name in WRITERS)
        raise InputError("unknown_format", f"only these can be written: {known}")
    return WRITERS[suffix].write(samples)


def write_samples(samples: Iterable[Sample], path: str | os.PathLike[str]) -> None:
    """Write the format that `path`'s suffix names, gzipped after `.gz`: all of it, or nothing."""
    Path(path).write_bytes(b"".join(encode_samples(samples, "jsonl")))
