"""The kinds of chart that only the analysis needs."""

from collections.abc import Mapping, Sequence
from typing import Final

import numpy as np
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.ticker import MaxNLocator

from algorithms.evaluation.report.charts import COLOURS, Chart, drawing, short_name
from algorithms.geometry import Floats, Indices

HEAT = LinearSegmentedColormap.from_list("heat", ["#fdf3d8", "#7dd3c8", COLOURS[0], "#1e1b4b"])
LEGEND: Final = "outside upper center"


def histogram(title: str, values: Sequence[float], marks: Mapping[str, float]) -> Chart:
    """With a named upright line at each mark."""
    chart = Chart(title)
    with drawing(chart, 2.8) as axes:
        low, high = min(*values, *marks.values()), max(*values, *marks.values())
        axes.hist(values, 20, range=(low - 0.002, min(high + 0.002, 1)), rwidth=0.9, alpha=0.8)
        for (name, value), colour in zip(marks.items(), ("#1d2030", COLOURS[2]), strict=False):
            axes.axvline(value, color=colour, linestyle="--", label=f"{name} {value:.3f}")
        axes.set(xlabel="accuracy", ylabel="splits")
        axes.yaxis.set_major_locator(MaxNLocator(5, integer=True))
        axes.grid(axis="y")
        axes.figure.legend(loc=LEGEND, ncols=2)
    return chart


def curves(
    title: str,
    counts: Sequence[int],
    series: Mapping[str, Sequence[float]],
    x_axis: str,
    y_axis: str,
) -> Chart:
    chart = Chart(title)
    with drawing(chart, 3.0) as axes:
        for name, values in series.items():
            axes.plot(counts, values, marker="o", markersize=3, label=name)
        axes.set(xlabel=x_axis, ylabel=y_axis)
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
        axes.grid()
        if len(series) > 1:
            axes.figure.legend(loc=LEGEND, ncols=len(series))
    return chart


def writer_bars(title: str, names: Sequence[str], series: Mapping[str, Sequence[float]]) -> Chart:
    """Upright, so that forty writers take no more room than four."""
    chart, places, width = Chart(title), np.arange(len(names)), 0.8 / len(series)
    with drawing(chart, 5.0) as axes:
        for number, (name, values) in enumerate(series.items()):
            axes.bar(places - 0.4 + number * width, values, width, align="edge", label=name)
        labels = [short_name(name) for name in names]
        axes.set_xticks(places, labels, rotation=90, fontsize=_label_size(names))
        axes.set(ylabel="accuracy", ylim=(0, 1))
        axes.margins(x=0.01)
        axes.grid(axis="y")
        axes.figure.legend(loc=LEGEND, ncols=len(series))
    return chart


def heat_map(title: str, names: Sequence[str], values: Floats, rows: str, columns: str) -> Chart:
    """Cells that are NaN stay blank."""
    chart, labels = Chart(title), [short_name(name) for name in names]
    with drawing(chart, 5.0) as axes:
        cells = axes.pcolormesh(np.ma.masked_invalid(values), cmap=HEAT)
        places, size = np.arange(len(names)) + 0.5, _label_size(names)
        axes.set_xticks(places, labels, rotation=90, fontsize=size)
        axes.set_yticks(places, labels, fontsize=size)
        axes.set(xlabel=columns, ylabel=rows, ylim=(len(names), 0))
        axes.tick_params(length=0)
        axes.figure.colorbar(cells, shrink=0.7)
    return chart


def cluster_map(title: str, names: Sequence[str], places: Floats, clusters: Indices) -> Chart:
    chart = Chart(title)
    with drawing(chart, 4.2) as axes:
        for cluster in np.unique(clusters):
            x, y = places[clusters == cluster].T
            axes.scatter(x, y, s=45, marker="os^D"[cluster % 4], label=f"cluster {cluster + 1}")
        for name, place in zip(names, places, strict=True):
            axes.annotate(short_name(name), place, (4, 3), textcoords="offset points", fontsize=6)
        axes.set(xlabel="first principal component of style", ylabel="second")
        axes.margins(0.1)
        axes.figure.legend(loc=LEGEND, ncols=4)
    return chart


def _label_size(names: Sequence[str]) -> float:
    return min(8, 240 / len(names))
