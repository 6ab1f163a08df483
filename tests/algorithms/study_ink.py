"""Labelled samples by synthetic writers, as a study would collect them."""

import json
import zlib

import numpy as np

from algorithms.geometry import evenly_spaced
from algorithms.ink import Sample, StrokeLabels
from tests.algorithms.strokes import FIGURES, arc, draw

SYMBOLS = {
    "plus": [[-100, 100], [-100j, 100j]],
    "cross": [[-80 - 80j, 80 + 80j], [80 - 80j, -80 + 80j]],
    "tee": [[-90, 90], [0, 200j]],
    "bang": [[0, 160j], [200j, 1 + 201j]],
    "bar": [[0, 200j]],
    "lollipop": [arc(0, 50, 0.25, 1), [50j, 200j]],
}
GESTURES = {name: [FIGURES[name].path] for name in ("vee", "zigzag", "triangle", "spiral", "star")}


def by_hand(paths, seed, size=1.0, turn=0.0):
    """The paths as strokes, a little stretched, turned and shaky."""
    rng = np.random.default_rng(seed)
    pose = size * rng.uniform(0.85, 1.15) * np.exp(1j * (turn + rng.normal(0, 0.05)))
    stretch, place = complex(*rng.normal(0, 0.025, 2)), complex(*rng.uniform(0, 500, 2))
    even = (evenly_spaced(np.asarray(path, dtype=complex), 400) for path in paths)
    moved = [place + pose * (path + stretch * path.conj()) for path in even]
    steps = [min(4 * size, abs(np.diff(path)).sum()) for path in moved]
    return tuple(
        draw(path, step, 0.4 * size, seed=seed) for path, step in zip(moved, steps, strict=True)
    )


def symbol_samples(symbols, seeds):
    return [
        Sample(by_hand(paths, seed), id=f"{label}-{seed}", label=label)
        for label, paths in symbols.items()
        for seed in seeds
    ]


def writer_samples(writer, names, repeats=4, size=1.0):
    rng = np.random.default_rng(zlib.crc32(str(writer).encode()))
    return [
        Sample(
            by_hand([FIGURES[name].path], rng.integers(2**32), size, rng.normal(0, 0.3)),
            (StrokeLabels(primitive=FIGURES[name].primitive),),
            writer=writer,
            label=name,
        )
        for name in names
        for _ in range(repeats)
    ]


def write_ink(path, samples):
    lines = []
    for sample in samples:
        strokes = [{k: v.tolist() for k, v in one.channels().items()} for one in sample.strokes]
        for stroke, labels in zip(strokes, sample.labels, strict=False):
            stroke["primitive"] = labels.primitive
        names = {"id": sample.id, "writer": sample.writer, "label": sample.label}
        lines.append(json.dumps(names | {"strokes": strokes}))
    path.write_text("\n".join(lines))
    return path
