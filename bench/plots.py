"""Cactus, scatter and scaling plots, with a panel for each kind of puzzle."""

import io
import statistics
import warnings
from collections.abc import Callable
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullFormatter

from ..base.errors import printable
from ..base.files import FilePath, write_atomically
from ..decoders.pictures import format_of
from .ranking import VIRTUAL_BEST, grouped, mean_par2, par2, ranked, with_virtual_best
from .results import ANSWERED, Row

Configurations = dict[str, list[Row]]

_MARKERS = "os^vDP*X<>h"
_SHORTEST_SECONDS = 1e-4
_NAMED_OUTLIERS = 3
_STYLE: Any = {"text.parse_math": False, "text.usetex": False, "svg.hashsalt": "puzzlesat", "font.size": 9}


def save(plot: str, rows: list[Row], path: FilePath) -> None:
    kinds, ending, buffer = ranked(rows), format_of(path), io.BytesIO()
    across = min(len(kinds), 2)
    down = -(-len(kinds) // across)
    most_curves = 0 if plot == "scatter" else max(map(len, kinds.values()))
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = Figure(figsize=(5.5 * across, (4.5 + 0.15 * most_curves) * down), layout="constrained")
        for index, (kind, configurations) in enumerate(kinds.items(), 1):
            axes = figure.add_subplot(down, across, index, title=_short(kind), yscale="log")
            axes.grid(alpha=0.25)
            PLOTS[plot](axes, configurations)
            for axis in axes.xaxis, axes.yaxis:  # matplotlib's own log labels are mathtext
                low, high = axis.get_view_interval()
                if axis.get_scale() == "log" and high < 1000 * low:
                    axis.set_major_locator(LogLocator(subs=(1, 2, 5)))
                axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
                axis.set_minor_formatter(NullFormatter())
        figure.savefig(buffer, format=ending, dpi=110)
    write_atomically(path, buffer.getvalue())


def _short(text: str, most: int = 48) -> str:
    text = printable(text)
    return text if len(text) <= most else "…" + text[1 - most :]


def _curves(axes: Axes, curves: dict[str, tuple[list[float], list[float]]]) -> None:
    lines = []
    for index, (name, (across, up)) in enumerate(curves.items()):
        style: dict[str, Any] = {"marker": _MARKERS[index % len(_MARKERS)], "markersize": 3.5, "linewidth": 1.2}
        style = {"color": "black", "linestyle": "--", "linewidth": 1} if name == VIRTUAL_BEST else style
        lines += axes.plot(across, [max(seconds, _SHORTEST_SECONDS) for seconds in up], **style)
    if not any(up for _, up in curves.values()):
        axes.set_ylim(0.1, 10)
    # The texts are set afterwards, since a legend leaves out a label that starts with an underscore.
    below: dict[str, Any] = {"loc": "upper center", "bbox_to_anchor": (0.5, -0.13), "frameon": False, "fontsize": 8}
    legend = axes.legend(lines, ["-"] * len(lines), ncols=1 + (max(map(len, curves)) < 28), **below)
    for text, name in zip(legend.get_texts(), curves, strict=True):
        text.set_text(_short(name))


def _cactus(axes: Axes, configurations: Configurations) -> None:
    groups = with_virtual_best(configurations)
    times = {name: sorted(par2(row) for row in rows if row["status"] in ANSWERED) for name, rows in groups.items()}
    _curves(axes, {name: (list(range(1, len(seconds) + 1)), seconds) for name, seconds in times.items()})
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.set(xlabel="runs solved", ylabel="seconds allowed for each")


def _scaling(axes: Axes, configurations: Configurations) -> None:
    curves = {}
    for name, rows in configurations.items():
        sizes = sorted(grouped(rows, lambda row: float(row["cells"] or row["variables"] or 0)).items())
        curves[name] = [size for size, _ in sizes], [statistics.median(map(par2, group)) for _, group in sizes]
    _curves(axes, curves)
    axes.set(xlabel="cells", ylabel="median PAR-2 seconds")


def _scatter(axes: Axes, configurations: Configurations) -> None:
    """The best configuration against the runner-up, a point an instance."""
    names = [*configurations, *configurations][:2]
    first, second = (grouped(configurations[name], lambda row: str(row["instance"])) for name in names)
    points = {
        instance: (
            max(mean_par2(first[instance]), _SHORTEST_SECONDS),
            max(mean_par2(second[instance]), _SHORTEST_SECONDS),
        )
        for instance in first
        if instance in second
    }
    seconds = [value for point in points.values() for value in point] or [1.0]
    span = min(seconds) / 4, max(seconds) * 4
    axes.plot(span, span, color="grey", linewidth=0.8)
    axes.scatter([x for x, _ in points.values()], [y for _, y in points.values()], s=18)
    for instance in sorted(points, key=lambda name: min(points[name]) / max(points[name]))[:_NAMED_OUTLIERS]:
        axes.annotate(_short(instance, 28), points[instance], xytext=(4, 3), textcoords="offset points", size=7)
    xlabel, ylabel = (f"{_short(name)} (PAR-2 seconds)" for name in names)
    axes.set(xscale="log", xlim=span, ylim=span, xlabel=xlabel, ylabel=ylabel)


PLOTS: dict[str, Callable[[Axes, Configurations], None]] = {"cactus": _cactus, "scatter": _scatter, "scaling": _scaling}
