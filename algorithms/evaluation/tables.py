"""The tables of a summary, with a column for each method as in the thesis."""

from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean

from algorithms.evaluation.pages.measures import MEASURES
from algorithms.evaluation.summary import Figures
from algorithms.evaluation.table import Table, figure

Methods = Mapping[str, Figures]

COUNT_ROWS = {
    "False positives": "false_positives",
    "False negatives": "false_negatives",
    "True positives": "true_positives",
    "True negatives": "true_negatives",
    "Labelled corners": "corners",
    "Accuracy": "accuracy",
    "All-or-nothing": "right",
    "F-measure": "f_measure",
    "Recall": "recall",
    "Precision": "precision",
    "False discovery rate": "false_discovery_rate",
}


def tables_of(summary: Figures) -> dict[str, list[Table]]:
    """The tables of each measure that was taken, by the measure's key in the summary."""
    comparisons = summary["comparisons"]
    sections = {
        "corners": _corner_tables(summary["corners"], comparisons["corners"]),
        "primitives": _reading_tables(
            "Primitives", summary["primitives"], comparisons["primitives"]
        ),
        "shapes": _reading_tables("Shapes", summary["shapes"], [], summary["unit"]),
        "pages": _page_tables(summary["pages"]),
        "sources": _source_tables(summary["sources"]),
    }
    return {measure: list(tables) for measure, tables in sections.items() if summary[measure]}


def _corner_tables(methods: Methods, comparisons: Sequence[Figures]) -> Iterator[Table]:
    rows = COUNT_ROWS | _time_rows() | {"All-or-nothing per ms": "right_per_ms"}
    with_ends, without = (
        {name: figures | figures[key] for name, figures in methods.items()}
        for key in ("with_ends", "without_ends")
    )
    note = "As in the thesis, both ends of a stroke count as corners that were found."
    yield _figures("Corners, with end points", with_ends, rows, note)
    yield _figures("Corners, without end points", without, COUNT_ROWS)
    yield _by_group("Corners: all-or-nothing by kind of stroke", methods)
    yield from _significance("Corners", comparisons)
    yield from _details("Corners: all-or-nothing", methods)


def _reading_tables(
    title: str, methods: Methods, comparisons: Sequence[Figures], unit: str = "stroke"
) -> Iterator[Table]:
    rows = {f"{unit.title()}s": "strokes", "Accuracy": "right"} | _time_rows(unit)
    yield _figures(title, methods, rows)
    yield _by_group(f"{title}: accuracy by class", methods, unit)
    for name, figures in methods.items():
        yield _confusion(f"{title}: confusion matrix of {name}", figures["confusion"])
    yield from _significance(title, comparisons)
    yield from _details(f"{title}: accuracy", methods, unit)


def _time_rows(unit: str = "stroke") -> dict[str, str]:
    return {
        "Time for all (ms)": "total_ms",
        f"Time per {unit} (ms)": "mean_ms",
        "Median time (ms)": "median_ms",
        "99th percentile (ms)": "p99_ms",
    }


def _page_tables(methods: Methods) -> Iterator[Table]:
    titles = {"multi-stroke": "Shapes of several strokes", "page": "Whole pages"}
    for measure, groups in _first(methods).items():
        columns = [figures[measure] for figures in methods.values()]
        rows = [[group, *(figure(column[group]) for column in columns)] for group in groups]
        mean = ["Mean", *(figure(fmean(column.values())) for column in columns)]
        yield Table(titles[measure], ["", *methods], [*rows, mean])


def _source_tables(methods: Methods) -> Iterator[Table]:
    for source, figures in _first(methods).items():
        columns = [sources[source]["measures"] for sources in methods.values()]
        rows = [
            _measure_row(measure, [column.get(measure, {}) for column in columns])
            for measure in MEASURES
            if any(measure in column for column in columns)
        ]
        pages = f"{figures['pages']:,} page{'' if figures['pages'] == 1 else 's'}"
        yield Table(f"Source {source}: {pages}", ["", "count", *methods], rows)


def _measure_row(measure: str, cells: Sequence[Figures]) -> list[str]:
    """Precision counts what was found, which each method may have its own number of."""
    counts = [figure(cell.get("count", 0)) for cell in cells]
    count = counts[0] if len(set(counts)) == 1 else " / ".join(counts)
    return [measure, count, *(figure(cell.get("right")) for cell in cells)]


def _figures(title: str, methods: Methods, keys: Mapping[str, str], note: str = "") -> Table:
    rows = [[name, *(figure(one[key]) for one in methods.values())] for name, key in keys.items()]
    return Table(title, ["", *methods], rows, note)


def _by_group(title: str, methods: Methods, unit: str = "stroke") -> Table:
    mean = ["Mean", "", *(figure(one["mean_of_groups"]) for one in methods.values())]
    rows = [*_breakdown(methods, "by_group"), mean]
    return Table(title, ["", f"{unit}s", *methods], rows, f"The mean is over rows, not {unit}s.")


def _details(title: str, methods: Methods, unit: str = "stroke") -> Iterator[Table]:
    for kind in ("label", "writer"):
        rows = _breakdown(methods, f"by_{kind}")
        yield Table(f"{title} by {kind}", [kind, f"{unit}s", *methods], rows, detail=True)


def _breakdown(methods: Methods, key: str) -> list[list[str]]:
    return [
        [name, figure(group["count"]), *(figure(m[key][name]["right"]) for m in methods.values())]
        for name, group in _first(methods)[key].items()
    ]


def _confusion(title: str, confusion: Mapping[str, Mapping[str, int]]) -> Table:
    answers = {answer for row in confusion.values() for answer in row}
    columns = [*confusion, *sorted(answers.difference(confusion))]
    counts = {label: [row.get(answer, 0) for answer in columns] for label, row in confusion.items()}
    return Table(
        title,
        ["label", *columns],
        [[label, *map(figure, row)] for label, row in counts.items()],
        "Columns are answers. One off the diagonal is still right if the labels accept it too.",
        shades=[[(count / sum(row)) ** 0.5 for count in row] for row in counts.values()],
    )


def _significance(title: str, comparisons: Sequence[Figures]) -> Iterator[Table]:
    """The best method against each other one. The summary has every pair."""
    rows = [
        [
            f"{pair['better']} against {pair['worse']}",
            *(figure(pair["chi_squared"]), _chance(pair["p"])),
            *(figure(pair["mcnemar"]), _chance(pair["mcnemar_p"])),
        ]
        for pair in comparisons
        if pair["better"] == comparisons[0]["better"]
    ]
    note = (
        "The first test is the thesis's, which takes the weaker method's counts as exact."
        " McNemar's pairs the strokes, and is the one to trust."
    )
    if rows:
        header = ["", "chi-squared", "p", "McNemar", "p"]
        yield Table(f"{title}: is the difference significant?", header, rows, note)


def _chance(p: float | None) -> str:
    return "<0.001" if p is not None and p < 0.001 else figure(p)


def _first(methods: Methods) -> Figures:
    return next(iter(methods.values()))
