"""Number Cross as a Model. Clause learning cannot count, so the other files here count for it."""

from ...cnf import Model, Sum
from ...cnf.propagation import Contradiction, forced_by
from ...puzzles.number_cross.rules import Line, NumberCross


def encode(puzzle: NumberCross) -> Model:
    model = Model()
    black = model.variables("black", puzzle.cells, "row {}, column {} is black", "row {}, column {} is white")
    for line in puzzle.lines:
        counted = {black[cell] if line.sums_black else -black[cell]: puzzle[cell] for cell in line.cells}
        model.require(Sum(counted, equals=line.label), line.name, cells=line.cells)
    return model


def refute(puzzle: NumberCross) -> Contradiction | None:
    """What one mistyped number leads to."""
    for line in puzzle.lines:
        if line.label > line.total:
            return Contradiction(
                f"the label of {line.name} is {line.label}, but its cells make {line.total}", line.cells
            )
    if puzzle.imbalance:
        rows, columns = sum(puzzle.row_labels), sum(puzzle.column_labels)
        if puzzle.columns_sum_black:
            return Contradiction(f"the labels add up to {rows + columns}, the cells to {sum(map(sum, puzzle.rows))}")
        return Contradiction(f"the row labels add up to {rows}, the column labels to {columns}")
    for line in puzzle.lines:
        if not _can_be_met(puzzle, line):
            return Contradiction(f"no cells of {line.name} add up to its label, {line.label}", line.cells)
    return None


def _can_be_met(puzzle: NumberCross, line: Line) -> bool:
    return forced_by(Sum({v: puzzle[cell] for v, cell in enumerate(line.cells, 1)}, equals=line.label)) is not None
