"""Random puzzles, and a puzzle's neighbours one edit away."""

import math
from collections.abc import Collection, Iterator
from dataclasses import replace
from random import Random

from ..grid import Cell, Grid, Rows, Size, as_rows, place
from .formats import JUDGE_VALUE
from .rules import NumberCross


def labelled(values: Rows, black: Collection[Cell]) -> NumberCross:
    """The puzzle that this colouring solves."""
    grid = Grid(values)
    rows, columns = [0] * grid.size.height, [0] * grid.size.width
    for (r, c), value in grid.items():
        if (r, c) in black:
            columns[c - 1] += value
        else:
            rows[r - 1] += value
    return NumberCross(values, tuple(rows), tuple(columns))


def planted(size: Size, random: Random, lean: float = 0) -> tuple[Rows, set[Cell]]:
    """Random values, and their black cells.

    With `lean`, each line tends to one colour, its larger cells the most. That leaves fewer solutions.
    """
    values = as_rows([random.randint(1, JUDGE_VALUE) for _ in range(size.width)] for _ in range(size.height))
    row_lean, column_lean = ([random.uniform(-lean, lean) for _ in range(count)] for count in size)
    black = set()
    for (r, c), value in Grid(values).items():
        if random.uniform(-1, 1) < math.tanh(value * (row_lean[r - 1] + column_lean[c - 1])):
            black.add((r, c))
    return values, black


def random_puzzle(size: Size, random: Random) -> NumberCross:
    return labelled(*planted(size, random))


def edits(puzzle: NumberCross, suspects: Collection[Cell]) -> Iterator[tuple[str, NumberCross]]:
    """Every change of one number that balances the totals; no other can give a solution."""
    excess = puzzle.imbalance
    if not excess:
        return
    column_step = -excess if puzzle.columns_sum_black else excess
    for field, lines, step in [
        ("column_labels", puzzle.column_lines, column_step),
        ("row_labels", puzzle.row_lines, -excess),
    ]:
        for line in lines:
            if 0 <= line.label + step <= line.total:
                labels = tuple(other.label + step * (other is line) for other in lines)
                changed = replace(puzzle, **{field: labels})  # type: ignore[arg-type]
                yield f"{line.name}: {line.label} → {line.label + step}", changed
    if puzzle.columns_sum_black:  # otherwise a cell's value is in both totals, and cancels
        most = max(JUDGE_VALUE, *map(max, puzzle.rows))
        for cell, value in puzzle.items():
            if 1 <= value + excess <= most:
                changed = replace(puzzle, rows=puzzle.rows_with({cell: value + excess}))
                yield f"{place(cell)}: {value} → {value + excess}", changed
