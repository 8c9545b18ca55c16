"""The puzzle and its rule checker."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import chain
from operator import itemgetter

from ..grid import Cell, Grid, Rows, Size, place

BOXES = {4: Size(2, 2), 6: Size(2, 3), 9: Size(3, 3), 12: Size(3, 4), 16: Size(4, 4), 25: Size(5, 5)}
SIDES = ", ".join(map(str, BOXES))


@dataclass(frozen=True)
class Sudoku(Grid):
    """0 is a blank. A puzzle that came as one line is answered in one line."""

    one_line: bool = field(default=False, compare=False)

    @property
    def side(self) -> int:
        return len(self.rows)

    @property
    def givens(self) -> dict[Cell, int]:
        return {cell: digit for cell, digit in self.items() if digit}


def box_of(cell: Cell, side: int) -> int:
    """Boxes are numbered in reading order."""
    height, width = BOXES[side]
    return (cell[0] - 1) // height * (side // width) + (cell[1] - 1) // width + 1


@cache
def units(side: int) -> dict[str, list[Cell]]:
    """Each row, column and box, by name."""
    found: dict[str, list[Cell]] = {}
    for cell in Size(side, side).cells:
        for name in f"row {cell[0]}", f"column {cell[1]}", f"box {box_of(cell, side)}":
            found.setdefault(name, []).append(cell)
    return dict(sorted(found.items(), key=lambda item: "rcb".index(item[0][0])))


@cache
def _unit_pickers(side: int) -> list[Callable[[Sequence[int]], Sequence[int]]]:
    return [itemgetter(*((r - 1) * side + c - 1 for r, c in cells)) for cells in units(side).values()]


def repeats(grid: Grid) -> Iterator[tuple[str, list[Cell]]]:
    """Each digit that a unit holds twice, in words and as cells."""
    for name, cells in units(len(grid.rows)).items():
        seen: dict[int, Cell] = {}
        for cell in cells:
            digit = grid[cell]
            if digit and seen.setdefault(digit, cell) != cell:
                yield f"two {digit}s in {name}", [seen[digit], cell]


def check(puzzle: Sudoku, rows: Rows, *, partial: bool = False) -> Iterator[str]:
    side, digits = puzzle.side, list(chain.from_iterable(rows))
    wanted = set(range(1, side + 1))
    # Bulk solving checks thousands of grids a second, so a right one is passed in few steps.
    lost = [given for given, digit in zip(chain(*puzzle.rows), digits, strict=True) if given and given != digit]
    if not lost and all([wanted == set(pick(digits)) for pick in _unit_pickers(side)]):  # noqa: C419
        return
    for cell, digit in Grid(rows).items():
        if digit not in wanted and (digit or not partial):
            yield f"{place(cell)} needs a digit from 1 to {side}"
        elif digit and puzzle[cell] not in (0, digit):
            yield f"{place(cell)} is given as {puzzle[cell]}, not {digit}"
    yield from (f"there are {words}" for words, _ in repeats(Grid(rows)))
