"""Small random puzzles, and all their solutions by plain search. It shares no code with the product."""

from itertools import permutations, product
from random import Random

import puzzlesat


def text_of(rows):
    return "".join(" ".join(map(str, row)) + "\n" for row in rows)


def number_cross(random):
    height, width = random.randint(1, 5), random.randint(1, 5)
    pool = random.choice([range(1, 10), [1], [1, 2], [2, 4, 6, 3], [8, 9], [3, 6, 9, 1]])
    values = [[random.choice(pool) for _ in range(width)] for _ in range(height)]
    black = [[random.random() < 0.5 for _ in range(width)] for _ in range(height)]
    labels = [sum(v for v, b in zip(*pair, strict=True) if not b) for pair in zip(values, black, strict=True)]
    labels += [sum(values[r][c] * black[r][c] for r in range(height)) for c in range(width)]
    if random.random() < 0.4:  # two typos that cancel
        up, down = random.randrange(len(labels)), random.randrange(len(labels))
        amount = min(labels[down], random.choice(pool))
        labels[up] += amount
        labels[down] -= amount
    text = text_of([labels[height:], *([*row, label] for row, label in zip(values, labels, strict=False))])
    return text, colourings(values, labels[:height], labels[height:])


def colourings(values, row_labels, column_labels):
    partial = [((), [0] * len(column_labels))]
    for row, label in zip(values, row_labels, strict=True):
        fitting = [
            colours
            for colours in product((0, 1), repeat=len(row))
            if sum(v for v, b in zip(row, colours, strict=True) if not b) == label
        ]
        grown = (
            ((*rows, colours), [s + v * b for s, v, b in zip(sums, row, colours, strict=True)])
            for rows, sums in partial
            for colours in fitting
        )
        partial = [(rows, sums) for rows, sums in grown if all(map(int.__le__, sums, column_labels))]
    return {rows for rows, sums in partial if sums == list(column_labels)}


def rectangles(random):
    height, width = random.randint(1, 5), random.randint(1, 6)
    grid, free = [["-"] * width for _ in range(height)], set(product(range(height), range(width)))
    while free:
        top, left = min(free)
        shapes = [set(product(range(top, top + h), range(left, left + w))) for h in (1, 2, 3) for w in (1, 2, 3)]
        shapes = [shape for shape in shapes if shape <= free]
        cells = random.choice([shape for shape in shapes if len(shape) in (2, 4)] * 3 + shapes)
        r, c = random.choice(sorted(cells))
        grid[r][c] = "?" if random.random() < 0.15 else len(cells)
        free -= cells
    if random.random() < 0.3:
        (a, b), (c, d) = ((random.randrange(height), random.randrange(width)) for _ in range(2))
        grid[a][b], grid[c][d] = grid[c][d], grid[a][b]
    return text_of([[height, width], *grid]), set(tilings(grid, set(product(range(height), range(width)))))


def tilings(grid, free):
    if not free:
        yield ()
        return
    top, left = min(free)
    for height, width in product(range(1, len(grid) + 1), range(1, len(grid[0]) + 1)):
        cells = set(product(range(top, top + height), range(left, left + width)))
        if cells <= free and [grid[r][c] for r, c in cells if grid[r][c] != "-"] in (["?"], [len(cells)]):
            for rest in tilings(grid, free - cells):
                yield ((top + 1, left + 1, height, width), *rest)


def sudoku(random):
    side = random.choice([4, 4, 6])
    full = list(next(fillings([0] * side * side, side, random)))
    digits = [digit * (random.random() < (0.25 if side == 4 else 0.4)) for digit in full]
    if random.random() < 0.3:
        digits[random.randrange(len(digits))] = random.randint(1, side)

    def rows(flat):
        return tuple(tuple(flat[start : start + side]) for start in range(0, len(flat), side))

    return text_of(rows(digits)), {rows(filling) for filling in fillings(digits, side)}


def fillings(digits, side, random=None):
    def peers(index):
        r, c = divmod(index, side)
        return {
            digits[y * side + x]
            for y, x in product(range(side), repeat=2)
            if (y, x) != (r, c) and (y == r or x == c or (y // 2, x // (side // 2)) == (r // 2, c // (side // 2)))
        }

    def fill():
        if 0 not in digits:
            yield tuple(digits)
            return
        index = digits.index(0)
        allowed = sorted(set(range(1, side + 1)) - peers(index))
        for digit in random.sample(allowed, len(allowed)) if random else allowed:
            digits[index] = digit
            yield from fill()
        digits[index] = 0

    return iter(()) if any(digit and digit in peers(i) for i, digit in enumerate(digits)) else fill()


def starfruit(random):
    n = random.randint(1, 7)
    pool = random.choice([range(-(10**9), 10**9), range(-3, 4), [0], [0, 10**9 - 1, 10**9], range(-99, 0)])
    points = [[random.choice(pool) for _ in range(n)] for _ in range(n)]
    return text_of([[n], *points]), placements(n)


def placements(n):
    found = (tuple(enumerate(columns, 1)) for columns in permutations(range(1, n + 1)))
    return {p for p in found if len({r + c for r, c in p}) == len({r - c for r, c in p}) == n}


def points_of(puzzle, plants):
    return sum(puzzle.data.rows[r - 1][c - 1] for r, c in plants)


def random_cases(kind, count):
    """Puzzles with their solutions, the same each time."""
    make = {"number-cross": number_cross, "rectangles": rectangles, "sudoku": sudoku, "starfruit": starfruit}[kind]
    for seed in range(count):
        text, solutions = make(Random(seed))
        yield puzzlesat.read(kind, text, input_format="janko" if kind == "rectangles" else "judge"), solutions


def winners(puzzle, solutions):
    if puzzle.kind.name != "starfruit" or not solutions:
        return solutions
    best = max(points_of(puzzle, plants) for plants in solutions)
    return {plants for plants in solutions if points_of(puzzle, plants) == best}
