"""The way out: from samples to a file, or to the chunks of a download."""

import os
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple, TypeVar

from algorithms.errors import InputError
from algorithms.formats import inkml, native, svg, table
from algorithms.formats.faults import quoted
from algorithms.formats.folders import suffix_of
from algorithms.ink import Sample
from algorithms.whole_files import replacing

GZIP_FRAMING = 16 + zlib.MAX_WBITS

Entry = TypeVar("Entry")


class Writer(NamedTuple):
    media_type: str
    write: Callable[[Iterable[Sample]], Iterator[bytes]]


# By suffix.
WRITERS = {
    "jsonl": Writer("application/jsonl", native.write),
    "inkml": Writer("application/inkml+xml", inkml.write),
    "csv": Writer("text/csv", table.write),
    "svg": Writer("image/svg+xml", svg.write),
}


def encode_samples(samples: Iterable[Sample], suffix: str) -> Iterator[bytes]:
    """A file in chunks, one sample in memory at a time.

    `suffix` is a key of `WRITERS`, with `.gz` after it for a gzipped file.
    """
    chunks = writer_for(suffix, WRITERS).write(samples)
    return _gzipped(chunks) if suffix.endswith(".gz") else chunks


def write_samples(
    samples: Iterable[Sample], path: str | os.PathLike[str], suffix: str | None = None
) -> None:
    """Write the format that `path`'s suffix names, or `suffix`: all of it, or nothing."""
    write_chunks(writer_for(suffix or suffix_of(Path(path).name), WRITERS).write(samples), path)


def writer_for(suffix: str, writers: Mapping[str, Entry]) -> Entry:
    """The entry of a table of writers, or an error that lists the table's suffixes."""
    if (writer := writers.get(suffix.removesuffix(".gz"))) is None:
        known = ", ".join(f".{name}" for name in writers)
        asked = f"the format {quoted(suffix)}" if suffix else "a name with no suffix"
        message = f"cannot write {asked}; use {known}, with or without .gz"
        raise InputError("unknown_format", message)
    return writer


def write_chunks(chunks: Iterable[bytes], path: str | os.PathLike[str]) -> None:
    """All of them or nothing, and gzipped if the name ends in .gz."""
    with replacing(path) as file:
        file.writelines(_gzipped(chunks) if Path(path).name.lower().endswith(".gz") else chunks)


def _gzipped(chunks: Iterable[bytes]) -> Iterator[bytes]:
    packer = zlib.compressobj(wbits=GZIP_FRAMING)
    yield from filter(None, map(packer.compress, chunks))
    yield packer.flush()
