"""Rows summed up by configuration. Only runs on one kind of puzzle are compared."""

import math
import statistics
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from typing import NamedTuple, TypeVar

from .results import ANSWERED, Row

K = TypeVar("K", bound=Hashable)

VIRTUAL_BEST = "virtual best"


class Table(NamedTuple):
    """The first `text_columns` columns hold users' text. The others hold numbers, or None for unknown."""

    columns: list[str]
    text_columns: int
    rows: list[list[str | float | None]]


def grouped(rows: Iterable[Row], key: Callable[[Row], K]) -> dict[K, list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[key(row)].append(row)
    return dict(groups)


def par2(row: Row) -> float:
    """The solve time, or twice the limit for a run with no answer."""
    return float(row["solve_seconds"] if row["status"] in ANSWERED else 2 * row["timeout"])


def mean_par2(rows: list[Row]) -> float:
    return statistics.fmean(map(par2, rows))


def ranked(rows: list[Row]) -> dict[str, dict[str, list[Row]]]:
    """For each kind, each configuration's rows: the most often solved first, then by PAR-2."""
    ranking = {}
    for kind, its_rows in sorted(grouped(rows, lambda row: str(row["kind"])).items()):
        groups = grouped(its_rows, _namer(its_rows))
        order = sorted(groups, key=lambda name: (-_solved(groups[name]) / len(groups[name]), mean_par2(groups[name])))
        ranking[kind] = {name: groups[name] for name in order}
    return ranking


def _namer(rows: list[Row]) -> Callable[[Row], str]:
    """A configuration is named by the settings in which it differs from the others."""

    def settings(row: Row) -> dict[str, object]:
        return {**row["configuration"], "timeout": row["timeout"], "memory": row["memory"]}

    names = dict.fromkeys(name for row in rows for name in settings(row))
    varying = [name for name in names if len({repr(settings(row).get(name)) for row in rows}) > 1]

    def name_of(row: Row) -> str:
        chosen = settings(row)
        shown = [name for name in varying or row["configuration"] if chosen.get(name)]
        return " ".join(name if chosen[name] is True else f"{name}={chosen[name]}" for name in shown) or "default"

    return name_of


def with_virtual_best(configurations: dict[str, list[Row]]) -> dict[str, list[Row]]:
    """Where there are rivals, one more configuration that takes the fastest of them on each run."""
    if len(configurations) < 2:
        return configurations
    rows = (row for group in configurations.values() for row in group)
    runs = grouped(rows, lambda row: (row["instance"], row["puzzle"], row["repeat"]))
    return configurations | {VIRTUAL_BEST: [min(rivals, key=par2) for rivals in runs.values()]}


def summary(rows: list[Row]) -> Table:
    columns = ["kind", "configuration", "solved", "runs", "PAR-2 (s)", "conflicts", "variables", "clauses", "spread"]
    table = Table(columns, 2, [])
    for kind, configurations in ranked(rows).items():
        for name, group in with_virtual_best(configurations).items():
            sizes = (_median(row[measure] for row in group) for measure in ("variables", "clauses"))
            table.rows.append(
                [kind, name, _solved(group), len(group), mean_par2(group), _conflicts(group), *sizes, _spread(group)]
            )
    return table


def by_instance(rows: list[Row]) -> Table:
    table = Table(["kind", "instance", "configuration", "solved", "runs", "PAR-2 (s)", "conflicts"], 3, [])
    for kind, configurations in ranked(rows).items():
        for name, its_rows in configurations.items():
            for instance, group in grouped(its_rows, lambda row: str(row["instance"])).items():
                table.rows.append(
                    [kind, instance, name, _solved(group), len(group), mean_par2(group), _conflicts(group)]
                )
    table.rows.sort(key=lambda row: (str(row[0]), str(row[1])))
    return table


def _solved(rows: list[Row]) -> int:
    return sum(row["status"] in ANSWERED for row in rows)


def _median(values: Iterable[float | None]) -> int | None:
    known = [value for value in values if value is not None]
    middle = statistics.median_low(known) if known else math.inf
    return None if middle == math.inf else round(middle)


def _conflicts(rows: list[Row]) -> int | None:
    """A run with no answer counts as endless, or a configuration would gain by failing on the hard instances."""
    return _median(row["conflicts"] if row["status"] in ANSWERED else math.inf for row in rows)


def _spread(rows: list[Row]) -> float | None:
    """The slowest repeat over the fastest: the median among instances that every repeat solved."""
    repeats = [g for g in grouped(rows, lambda row: row["puzzle"]).values() if len(g) == _solved(g) > 1]
    ratios = [max(map(par2, group)) / max(min(map(par2, group)), 1e-6) for group in repeats]
    return statistics.median(ratios) if ratios else None
