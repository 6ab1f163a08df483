"""Trained models on disk: a zip of plain arrays and one JSON header, never a pickle."""

import json
import math
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from algorithms.errors import InputError
from algorithms.whole_files import replacing

FORMAT_VERSION = 1
MAX_MODEL_BYTES = 64 * 2**20  # unpacked
MAX_ARRAYS = 256
HEADER = "header.json"
ZIP_MAGIC = b"PK"


@dataclass(frozen=True)
class ModelFile:
    kind: str
    settings: Mapping[str, Any] = field(default_factory=dict)
    arrays: Mapping[str, NDArray[Any]] = field(default_factory=dict)


def save_model(model: ModelFile, path: Path) -> None:
    header = {"version": FORMAT_VERSION, "kind": model.kind, "settings": model.settings}
    with replacing(path) as file, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        with archive.open(HEADER, "w") as entry:
            entry.write(json.dumps(header).encode())
        for name, array in model.arrays.items():
            with archive.open(f"{name}.npy", "w") as entry:
                np.lib.format.write_array(entry, array, version=(1, 0), allow_pickle=False)


def load_model(path: Path) -> ModelFile:
    try:
        with path.open("rb") as file:
            if file.read(len(ZIP_MAGIC)) != ZIP_MAGIC:
                raise ValueError("give a file that `strokewise train` wrote")
        with zipfile.ZipFile(path) as archive:
            return _read(archive)
    except (
        OSError,
        EOFError,
        KeyError,
        TypeError,
        ValueError,
        RuntimeError,
        zipfile.BadZipFile,
        zlib.error,
        msgspec.DecodeError,
    ) as error:
        raise InputError("invalid_model", f"{path} is not a usable model: {error}") from error


def _read(archive: zipfile.ZipFile) -> ModelFile:
    entries = archive.infolist()
    if len(entries) > MAX_ARRAYS or sum(entry.file_size for entry in entries) > MAX_MODEL_BYTES:
        raise ValueError(f"it holds over {MAX_ARRAYS} arrays or {MAX_MODEL_BYTES >> 20} MiB")
    header = msgspec.json.decode(archive.read(HEADER))
    if header["version"] != FORMAT_VERSION:
        raise ValueError(f"its format {header['version']!r} needs a newer Strokewise")
    arrays = {
        entry.filename.removesuffix(".npy"): _read_array(archive, entry)
        for entry in entries
        if entry.filename != HEADER
    }
    return ModelFile(str(header["kind"]), dict(header["settings"]), arrays)


def _read_array(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> NDArray[Any]:
    with archive.open(entry) as stream:
        # numpy allocates whatever the array's header claims, so check the claim first.
        np.lib.format.read_magic(stream)
        shape, _, dtype = np.lib.format.read_array_header_1_0(stream)
        if dtype.kind not in "biuf" or math.prod(shape) * dtype.itemsize > entry.file_size:
            raise ValueError(f"{entry.filename} is not a whole array of numbers")
        stream.seek(0)
        array = np.lib.format.read_array(stream, allow_pickle=False)
    if not np.isfinite(array).all():
        raise ValueError(f"{entry.filename} holds a value that is not finite")
    return array
