"""The native format: JSON Lines, one drawing a line, plain or gzipped."""

import gzip
import re
import zlib
from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import Path
from typing import BinaryIO

import msgspec

from algorithms.errors import InputError
from algorithms.formats.records import fields_of, sample_of
from algorithms.ink import Sample

MAX_LINE_BYTES = 128 * 2**20


def read_samples(path: str | PathLike[str]) -> Iterator[Sample]:
    """A file's samples, one in memory at a time. An error names the file, line and cause."""
    file = Path(path)
    try:
        with gzip.open(file) if file.suffix.lower() == ".gz" else file.open("rb") as stream:
            yield from read_stream(stream, str(path))
    except (OSError, EOFError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError("unreadable_file", f"{path}: {cause}") from None


def read_stream(stream: BinaryIO | gzip.GzipFile, name: str) -> Iterator[Sample]:
    """As `read_samples`, from an open binary stream that errors will call `name`."""
    for number, line in enumerate(iter(lambda: stream.readline(MAX_LINE_BYTES + 1), b""), start=1):
        try:
            if len(line) > MAX_LINE_BYTES:
                raise InputError("too_large", f"the line is over {MAX_LINE_BYTES // 2**20} MiB")
            if text := _text(line).strip():
                yield sample_of(_parse(text))
        except InputError as error:
            raise InputError(error.code, f"{name}, line {number}: {error.message}") from None


def decode_sample(data: bytes) -> Sample:
    """One sample from its JSON."""
    return sample_of(_parse(_text(data)))


def _text(data: bytes) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError("invalid_json", "this is not UTF-8 text; save it as UTF-8") from None


def _parse(text: str) -> object:
    try:
        return msgspec.json.decode(text)
    except RecursionError:
        raise InputError("invalid_json", "the JSON is nested too deeply") from None
    except msgspec.DecodeError as error:
        raise InputError("invalid_json", _explain(str(error), text)) from None


def _explain(fault: str, text: str) -> str:
    """A byte offset is little help in a line of numbers, so quote what stands there."""
    if place := re.search(r"\(byte (\d+)\)", fault):
        found = text.encode()[int(place[1]) :][:20].decode(errors="replace")
        return f"{fault} at {found!r}"
    if "truncated" in fault:
        return "the JSON ends too soon; a sample is one whole object, on one line in a file"
    return fault


def write(samples: Iterable[Sample]) -> Iterator[bytes]:
    for sample in samples:
        yield msgspec.json.encode(fields_of(sample)) + b"\n"
