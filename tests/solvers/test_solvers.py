"""Every solver does every job, or says that it cannot."""

import os
from pathlib import Path

import brute
import dratify
import pytest
from driving import ANSWERS, KINDS, case, needs, on_linux, sample, script

import puzzlesat
from puzzlesat import TimedOut, Undecided, UsageError
from puzzlesat.cnf import Formula
from puzzlesat.solvers import builtin
from puzzlesat.solvers.external import command_words

CHOICES = [pytest.param({"solver": name}, id=name) for name in builtin.SOLVERS]
CHOICES += [pytest.param({"external": n}, id=n, marks=needs(n)) for n in ("cadical", "minisat", "picosat")]


@pytest.mark.parametrize("choice", CHOICES)
def test_solving_counting_and_optimising(choice):
    for kind in KINDS:
        assert str(puzzlesat.solve(sample(kind), presolve=False, **choice)) == ANSWERS[kind]
        for index, (puzzle, solutions) in enumerate(brute.random_cases(kind, 10)):
            options = choice | {"presolve": index % 2 == 0}
            assert puzzlesat.count(puzzle, **options) == len(solutions)
            if len(solutions) < 12:
                assert puzzlesat.count(puzzle, "blocking", **options) == len(solutions)
                assert {s.value for s in puzzlesat.solutions(puzzle, **options)} == brute.winners(puzzle, solutions)


@pytest.mark.parametrize("choice", CHOICES)
def test_explaining_and_timing_out(choice):
    clash = puzzlesat.read("sudoku", "1 2 0 0\n0 0 3 0\n0 0 0 0\n0 0 0 1\n")
    assert "row 2, column 3: 3 → blank" in puzzlesat.explain(clash, **choice).repairs
    with pytest.raises(TimedOut):
        puzzlesat.solve(case("number-cross", "typo-none-14"), presolve=False, timeout=0.4, **choice)


@pytest.mark.parametrize("name", builtin.SOLVERS)
def test_the_empty_formula_and_the_empty_clause(name):
    solver = builtin.start(name)
    solver.load(Formula())
    assert solver.solve() is True
    solver.add([])
    assert solver.solve() is False and solver.core() == []


PROVERS = [pytest.param({"solver": n}, id=n) for n, abilities in builtin.SOLVERS.items() if abilities.proofs]


@pytest.mark.parametrize("choice", [*PROVERS, pytest.param({"external": "cadical"}, marks=needs("cadical"))])
@pytest.mark.parametrize(
    "kind, text",
    [
        ("number-cross", "3 3 3 3 3\n" + "1 1 1 1 1 3\n" * 5),
        ("starfruit", "3\n" + "1 1 1\n" * 3),
        ("sudoku", "1 1 0 0\n" + "0 0 0 0\n" * 3),
        ("rectangles", "3 ."),
    ],
    ids=KINDS,
)
def test_an_independent_checker_accepts_the_proof(kind, text, choice):
    proof = puzzlesat.prove(puzzlesat.read(kind, text), **choice)
    assert "c refuted" not in proof.formula
    assert dratify.check_proof(dratify.parse_dimacs(proof.formula), proof.drat).ok
    if kind == "number-cross":
        assert not dratify.check_proof(dratify.parse_dimacs(proof.formula), "0\n").ok


def test_there_is_no_proof_of_a_falsehood_nor_from_a_solver_without_them():
    assert puzzlesat.prove(sample("sudoku")) is None
    for choice in {"solver": "kissat404"}, {"solver": "maplesat"}, {"external": "picosat"}:
        with pytest.raises(UsageError, match="proof"):
            puzzlesat.prove(sample("sudoku"), **choice)


@on_linux
@pytest.mark.parametrize(
    "body",
    [
        "exit 1",
        "exit 20",
        "echo s UNKNOWN",
        "echo s SATISFIABLE; echo v 1 2 3 0",
        "echo s SATISFIABLE",
        "echo s UNSATISFIABLE; kill -SEGV $$",
        "echo s UNSATISFIABLE; exit 10",
        "printf '\\377\\376\\0'",
    ],
)
def test_a_failed_program_is_never_taken_for_no_solution(body):
    with pytest.raises(Undecided):
        puzzlesat.solve(sample("sudoku"), external=script("solver", body))


def test_a_missing_program_is_named():
    with pytest.raises(Undecided, match="cannot run no-such-solver"):
        puzzlesat.solve(sample("sudoku"), external="no-such-solver")


@on_linux
def test_a_program_that_is_timed_out_leaves_no_files():
    with pytest.raises(TimedOut):
        puzzlesat.solve(sample("sudoku"), external=script("solver", "echo $1 > path; sleep 100"), timeout=2)
    assert not os.path.exists(Path(Path("path").read_text().strip()).parent)


@pytest.mark.parametrize(
    "command, words",
    [
        ("cadical -q", ["cadical", "-q", "{formula}"]),
        ("/opt/minisat -verb=0", ["/opt/minisat", "-verb=0", "{formula}", "{result}"]),
        ("z3 -dimacs", ["z3", "-dimacs", "{formula}"]),
        ("'my solver' --in={formula} $HOME;", ["my solver", "--in={formula}", "$HOME;"]),
    ],
)
def test_commands(command, words):
    assert command_words(command) == words
