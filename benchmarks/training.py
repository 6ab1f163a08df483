"""Scoring and training on synthesised labelled ink. Commands are timed from start to exit."""

from collections.abc import Iterator
from functools import partial
from statistics import median

from algorithms.symbols import SYMBOL_RECOGNIZERS, examples_of
from benchmarks.timing import SCALES, Growth, command, in_python, print_growth
from benchmarks.workload import Workload

STROKES = 200
MATCHES = 30
# `train learned` needs PyTorch and minutes. docs/learned.md has its figures.
KINDS = ("css", "quadratic", "ensemble", *SYMBOL_RECOGNIZERS)


def run(workload: Workload) -> None:
    print_growth([*_commands(workload), *_matches(workload)])


def _commands(workload: Workload) -> Iterator[Growth]:
    files = [workload.file(STROKES * scale, workload.labelled) for scale in SCALES]
    report = ("--report", workload.folder / "report.html")
    jobs: dict[str, tuple[object, ...]] = {
        "features": (),
        "evaluate": (),
        "evaluate --report": report[1:],
        "analyze --splits 5": report,
        **{f"train {kind}": ("--out", workload.folder / "trained.model") for kind in KINDS},
    }
    for job, options in jobs.items():
        times = [command(*job.split(), *options, file) for file in files]
        yield Growth(f"`{job}`", "Command line", f"{STROKES} strokes", times)


def _matches(workload: Workload) -> Iterator[Growth]:
    for name, kind in SYMBOL_RECOGNIZERS.items():
        times = []
        for scale in SCALES:
            model = kind.train(examples_of(workload.labelled[: STROKES * scale]))
            matches = (partial(model.rank, [stroke]) for stroke in workload.strokes(MATCHES))
            times.append(median(map(in_python, matches)))
        yield Growth(f"Match a symbol with `{name}`", "Python", f"{STROKES} examples", times)
