"""The way out: from samples to a file, or to the chunks of a download."""

import os
import zlib
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from algorithms.errors import InputError
from algorithms.formats import inkml, native, svg, table
from algorithms.formats.faults import quoted
from algorithms.formats.folders import suffix_of
from algorithms.ink import Sample
from algorithms.whole_files import replacing

GZIP_FRAMING = 16 + zlib.MAX_WBITS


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
    if not (writer := WRITERS.get(suffix.removesuffix(".gz"))):
        known = ", ".join(f".{name}" for name in WRITERS)
        message = f"cannot write the format {quoted(suffix)}; use {known}, with or without .gz"
        raise InputError("unknown_format", message)
    chunks = writer.write(samples)
    return _gzipped(chunks) if suffix.endswith(".gz") else chunks


def write_samples(
    samples: Iterable[Sample], path: str | os.PathLike[str], suffix: str | None = None
) -> None:
    """Write the format that `path`'s suffix names, or `suffix`: all of it, or nothing."""
    name = Path(path).name.lower()
    packed = ".gz" if name.endswith(".gz") else ""
    chunks = encode_samples(samples, (suffix or suffix_of(name)).removesuffix(".gz") + packed)
    with replacing(path) as file:
        file.writelines(chunks)


def _gzipped(chunks: Iterable[bytes]) -> Iterator[bytes]:
    packer = zlib.compressobj(wbits=GZIP_FRAMING)
    yield from filter(None, map(packer.compress, chunks))
    yield packer.flush()
