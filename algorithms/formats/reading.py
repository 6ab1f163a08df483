"""The way in: from a path, bytes or a stream to samples."""

import gzip
import io
from collections.abc import Iterator
from typing import IO

from algorithms.formats import native
from algorithms.formats.native import read_samples as read_samples
from algorithms.ink import Sample


def read_bytes(data: bytes, name: str) -> list[Sample]:
    """Every sample in a file's bytes, or an error that calls the file `name`."""
    return list(read_stream(io.BytesIO(data), name))


def read_stream(stream: IO[bytes], name: str) -> Iterator[Sample]:
    """As `read_samples`, from an open binary stream that errors will call `name`."""
    source = gzip.GzipFile(fileobj=stream) if name.endswith(".gz") else stream
    return native.read_stream(source, name)  # type: ignore[arg-type]
