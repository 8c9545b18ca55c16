"""The puzzle and its rule checker."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from ..grid import Cell, Grid

Colouring = Sequence[Sequence[int | None]]
"""1 is black and 0 is white. Only a partial answer has None, for a cell that is still open."""


class Line(NamedTuple):
    """A row or a column."""

    name: str
    cells: list[Cell]
    label: int
    sums_black: bool
    total: int

    @property
    def black(self) -> int:
        """What its black cells must add up to."""
        return self.label if self.sums_black else self.total - self.label


@dataclass(frozen=True)
class NumberCross(Grid):
    row_labels: tuple[int, ...]
    column_labels: tuple[int, ...]
    columns_sum_black: bool = True
    """False in janko.at's convention, where every label sums the white cells."""

    @cached_property
    def row_lines(self) -> list[Line]:
        return [
            Line(f"row {r}", [(r, c) for c in range(1, len(row) + 1)], label, False, sum(row))
            for r, (row, label) in enumerate(zip(self.rows, self.row_labels, strict=True), 1)
        ]

    @cached_property
    def column_lines(self) -> list[Line]:
        columns = zip(zip(*self.rows, strict=True), self.column_labels, strict=True)
        return [
            Line(
                f"column {c}",
                [(r, c) for r in range(1, len(col) + 1)],
                label,
                self.columns_sum_black,
                sum(col),
            )
            for c, (col, label) in enumerate(columns, 1)
        ]

    @property
    def lines(self) -> list[Line]:
        return self.row_lines + self.column_lines

    @property
    def imbalance(self) -> int:
        """How much more black the columns ask for than the rows. Any solution makes it 0."""
        return sum(line.black for line in self.column_lines) - sum(line.black for line in self.row_lines)

    def in_other_convention(self) -> "NumberCross":
        """The same numbers, with the column labels summing the other colour."""
        return replace(self, columns_sum_black=not self.columns_sum_black)


def check(puzzle: NumberCross, colouring: Colouring) -> Iterator[str]:
    for axis, values, colours, labels, colour in [
        ("row", puzzle.rows, colouring, puzzle.row_labels, 0),
        (
            "column",
            _turned(puzzle.rows),
            _turned(colouring),
            puzzle.column_labels,
            int(puzzle.columns_sum_black),
        ),
    ]:
        for index, (line, its_colours, label) in enumerate(zip(values, colours, labels, strict=True), 1):
            pairs = list(zip(line, its_colours, strict=True))
            reached = sum(value or 0 for value, its in pairs if its == colour)
            reachable = reached + sum(value or 0 for value, its in pairs if its is None)
            if not reached <= label <= reachable:
                amount = f"at most {reachable}" if reached < reachable < label else reached
                yield f"the {('white', 'black')[colour]} cells of {axis} {index} make {amount}, not {label}"


def _turned(rows: Colouring) -> Colouring:
    return list(zip(*rows, strict=True))
