"""Sudoku as a Model, in the formulations of Lynce and Ouaknine (2006) and of Weber (2005)."""

from functools import cache
from itertools import chain

from ..cnf import AtMostOne, Clause, ExactlyOne, Model, Role
from ..cnf.propagation import Contradiction
from ..puzzles.grid import Size, place
from ..puzzles.sudoku.rules import Sudoku, repeats, units

# What each cell requires of its digits, and what each unit requires of a digit's places.
FORMULATIONS = {
    "extended": (ExactlyOne, ExactlyOne),
    "efficient": (ExactlyOne, AtMostOne),
    "minimal": (Clause, AtMostOne),
}


def encode(puzzle: Sudoku, formulation: str) -> Model:
    shared = rules(puzzle.side, formulation)
    model, digit = shared.holding(shared.requirements), shared.groups["digit"]
    for cell, given in puzzle.givens.items():
        model.require(Clause([digit[(*cell, given)]]), f"the {given} at {place(cell)}", cells=[cell])
    return model


@cache
def rules(side: int, formulation: str) -> Model:
    in_a_cell, in_a_unit = FORMULATIONS[formulation]
    cells, digits = Size(side, side).cells, range(1, side + 1)
    model = Model()
    digit = model.variables("digit", [(*cell, d) for cell in cells for d in digits], "row {}, column {} is {}")
    for r, c in cells:
        model.require(in_a_cell(digit[r, c, d] for d in digits), place((r, c)), Role.RULE, [(r, c)])
    for name, unit in units(side).items():
        for d in digits:
            model.require(in_a_unit(digit[r, c, d] for r, c in unit), f"the {d} of {name}", Role.RULE, unit)
    return model


def rules_and_givens(puzzle: Sudoku) -> tuple[Model, list[int]] | None:
    """For one solver that keeps the rules. A larger grid is better off with its givens presolved away."""
    side = puzzle.side
    if side > 9:
        return None
    return rules(side, "extended"), [side * index + d for index, d in enumerate(chain(*puzzle.rows)) if d]


def refute(puzzle: Sudoku) -> Contradiction | None:
    return next((Contradiction(f"there are {words}", cells) for words, cells in repeats(puzzle)), None)
