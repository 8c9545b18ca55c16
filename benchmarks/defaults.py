"""Each kind's cases under each likely default solver: the total seconds, a run cut off counting as the cutoff."""

import time
from dataclasses import replace
from pathlib import Path

import puzzlesat

CASES = Path(__file__).resolve().parent / "cases"
SOLVERS = ["cadical195", "cadical300", "glucose4", "minicard"]
CUTOFF = 10


def puzzles(kind: str) -> list[puzzlesat.Puzzle]:
    if kind == "sudoku":
        return [puzzlesat.generate(kind, 25, seed, unique=False) for seed in range(1, 7)]
    folders = {"starfruit": "starfruit*"}.get(kind, kind)
    return [puzzlesat.read(kind, path) for path in sorted(CASES.glob(f"{folders}/*.in"))]


print(f"| seconds | {' | '.join(SOLVERS)} |\n|---|{'--:|' * len(SOLVERS)}")
for kind in "number-cross", "rectangles", "starfruit", "sudoku":
    cells, listed = [], puzzles(kind)
    for solver in SOLVERS:
        started = time.perf_counter()
        for puzzle in listed:
            list(puzzlesat.solve_each([replace(puzzle, kind=replace(puzzle.kind, solver=solver))], timeout=CUTOFF))
        cells.append(f"{time.perf_counter() - started:.1f}")
    print(f"| {kind} | {' | '.join(cells)} |", flush=True)
