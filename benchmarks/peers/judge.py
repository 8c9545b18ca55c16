"""Reading the judges' formats, for the peers. It shares nothing with puzzlesat."""

import sys
from collections import defaultdict
from pathlib import Path

Cell = tuple[int, int]


def text() -> str:
    return Path(sys.argv[2]).read_text()


def numbers() -> list[list[int]]:
    return [[int(word) for word in line.split()] for line in text().splitlines() if line.strip()]


def sudokus() -> list[list[int]]:
    if " " in text().strip().splitlines()[-1]:
        return [[digit for row in numbers() for digit in row]]
    lines = [line for line in text().splitlines() if line and line[0] != "#"]
    return [[int(digit) for digit in line[:81].replace(".", "0")] for line in lines]


def sudoku_units() -> list[list[int]]:
    rows = [[9 * r + c for c in range(9)] for r in range(9)]
    boxes = [[rows[b // 3 * 3 + i // 3][b % 3 * 3 + i % 3] for i in range(9)] for b in range(9)]
    return rows + [list(column) for column in zip(*rows, strict=True)] + boxes


def diagonals(n: int) -> list[list[Cell]]:
    lines = defaultdict(list)
    for r in range(n):
        for c in range(n):
            lines["+", r + c].append((r, c))
            lines["-", r - c].append((r, c))
    return list(lines.values())


def rectangle_cover(frame: str) -> tuple[int, list[list[int]]]:
    """How many candidate rectangles there are, and for each cell those that cover it, numbered from 0."""
    grid = [
        [int(line[i : i + 2].strip() or 0) for i in range(1, len(line) - 1, 3)] for line in frame.splitlines()[1::2]
    ]
    clues = {(r, c): area for r, row in enumerate(grid) for c, area in enumerate(row) if area}
    covering: dict[Cell, list[int]] = {(r, c): [] for r, row in enumerate(grid) for c in range(len(row))}
    count = 0
    for (r, c), area in clues.items():
        for height, width in ((h, area // h) for h in range(1, area + 1) if area % h == 0):
            for top in range(max(0, r - height + 1), min(r, len(grid) - height) + 1):
                for left in range(max(0, c - width + 1), min(c, len(grid[0]) - width) + 1):
                    cells = [(y, x) for y in range(top, top + height) for x in range(left, left + width)]
                    if sum(cell in clues for cell in cells) == 1:
                        for cell in cells:
                            covering[cell].append(count)
                        count += 1
    return count, list(covering.values())
