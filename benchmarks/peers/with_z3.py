"""`with_z3.py KIND FILE`: Number Cross and Starfruit with z3's pseudo-Boolean constraints."""

import sys

import judge
import z3


def number_cross() -> None:
    labels, *rows = judge.numbers()
    black = [[z3.Bool(f"{r},{c}") for c in range(len(labels))] for r in range(len(rows))]
    solver = z3.SolverFor("QF_FD")
    for (*values, label), cells in zip(rows, black, strict=True):
        solver.add(z3.PbEq(list(zip(cells, values, strict=True)), sum(values) - label))
    for c, label in enumerate(labels):
        solver.add(z3.PbEq([(cells[c], row[c]) for cells, row in zip(black, rows, strict=True)], label))
    if solver.check() == z3.unsat:
        print("No solution")
        return
    model = solver.model()
    print("\n".join(" ".join(str(int(z3.is_true(model[x]))) for x in cells) for cells in black))


def starfruit() -> None:
    (n,), *points = judge.numbers()
    plant = {(r, c): z3.Bool(f"{r},{c}") for r in range(n) for c in range(n)}
    solver = z3.Optimize()
    for i in range(n):
        solver.add(z3.PbEq([(plant[i, c], 1) for c in range(n)], 1), z3.PbEq([(plant[r, i], 1) for r in range(n)], 1))
    for line in judge.diagonals(n):
        solver.add(z3.AtMost(*(plant[cell] for cell in line), 1))
    best = solver.maximize(z3.Sum([z3.If(x, points[r][c], 0) for (r, c), x in plant.items()]))
    print(best.value() if solver.check() == z3.sat else "no solution")


{"number-cross": number_cross, "starfruit": starfruit}[sys.argv[1]]()
