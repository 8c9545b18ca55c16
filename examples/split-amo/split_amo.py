"""At most one, by splitting: three literals and a new variable exclude each other; its negation joins the rest."""

from itertools import combinations

from puzzlesat import Encoding


def encode(formula, constraint):
    literals = list(constraint.literals)
    while len(literals) > 4:
        none_of_these = formula.new_variable()
        pairwise(formula, [*literals[:3], none_of_these])
        literals = [-none_of_these, *literals[3:]]
    pairwise(formula, literals)


def pairwise(formula, literals):
    for first, second in combinations(literals, 2):
        formula.add([-first, -second])


ENCODING = Encoding(
    "split",
    "amo",
    encode,
    source="folklore",
    size="3n clauses, n/2 variables",
    complete_for=("<=", "="),
    preserves_count_for=("=",),
)
