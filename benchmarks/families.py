"""Hunt for Number Cross puzzles that take long: many structured families, sizes and seeds, with shuffled lines."""

import argparse
import math
import time
from collections.abc import Callable
from random import Random

import puzzlesat

Value = Callable[[Random, float, float], int]
Chance = Callable[[Random, float, float], float]


def any_of(*values: int) -> Value:
    return lambda random, down, across: random.choice(values)


def multiples_between_blocks(blocks: int, modulus: int, links: float = 0) -> Value:
    def value(random: Random, down: float, across: float) -> int:
        is_free = int(down * blocks) == int(across * blocks) or random.random() < links
        return random.choice(range(1, 10) if is_free else range(modulus, 10, modulus))

    return value


def staircase(blocks: int, noise: float) -> Chance:
    def chance(random: Random, down: float, across: float) -> float:
        step = int(down * blocks) - int(across * blocks)
        return 0.5 if step == 0 else noise if step > 0 else 1 - noise

    return chance


def even(share: float) -> Chance:
    return lambda random, down, across: share


DIGITS = any_of(*range(1, 10))
FAMILIES: dict[str, tuple[Value, Chance]] = {
    "random": (DIGITS, even(0.5)),
    "sparse": (DIGITS, even(0.12)),
    "gradient": (DIGITS, lambda random, down, across: 1 / (1 + math.exp(10 * (down - across)))),
    "3 blocks": (DIGITS, staircase(3, 0)),
    "2 leaky blocks": (DIGITS, staircase(2, 0.01)),
    "4 leaky blocks": (DIGITS, staircase(4, 0.005)),
    "ones in blocks": (any_of(1), staircase(3, 0.01)),
    "8 and 9": (any_of(8, 9), even(0.5)),
    "sparse 8 and 9": (any_of(8, 9), even(0.12)),
    "7 to 9": (any_of(7, 8, 9), even(0.5)),
    "5 and 7": (any_of(5, 7), even(0.5)),
    "1 and 9": (any_of(1, 9), even(0.5)),
    "nines, a few ones": (any_of(1, *[9] * 9), even(0.5)),
    "parity blocks": (multiples_between_blocks(3, 2), even(0.5)),
    "linked thirds": (multiples_between_blocks(2, 3, 0.004), even(0.5)),
}


def puzzle_text(family: str, height: int, width: int, seed: int, typos: bool) -> str:
    """With `typos`, two labels are off by amounts that cancel, so that the totals still agree."""
    random, (value, chance) = Random(f"{family} {height} {width} {seed}"), FAMILIES[family]
    places = [random.sample(range(count), count) for count in (height, width)]
    cells = [[(random, r / height, c / width) for c in places[1]] for r in places[0]]
    cells = [[(value(*cell), random.random() < chance(*cell)) for cell in row] for row in cells]
    labels = [sum(v for v, black in row if not black) for row in cells]
    labels += [sum(v for v, black in column if black) for column in zip(*cells, strict=True)]
    if typos:
        up, down = random.sample(range(len(labels)), 2)
        amount = min(random.randint(1, 9), labels[down])
        labels[up], labels[down] = labels[up] + amount, labels[down] - amount
    rows = [labels[height:], *([*(v for v, _ in row), label] for row, label in zip(cells, labels, strict=False))]
    return "".join(" ".join(map(str, row)) + "\n" for row in rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", default="10x10,14x14,17x17,20x20,30x30,50x50,3x50,8x50")
    parser.add_argument("--seeds", type=int, default=1)
    parser.add_argument("--cutoff", type=float, default=20)
    parser.add_argument("--family", action="append", choices=FAMILIES)
    arguments = parser.parse_args()
    sizes, times = arguments.sizes.split(","), []
    print(f"| slowest seconds | {' | '.join(sizes)} |\n|---|{'--:|' * len(sizes)}")
    for family in arguments.family or FAMILIES:
        cells = []
        for height, width in (map(int, size.split("x")) for size in sizes):
            for seed in range(2 * arguments.seeds):
                puzzle = puzzlesat.read("number-cross", puzzle_text(family, height, width, seed // 2, seed % 2 == 1))
                started = time.perf_counter()
                (answer,) = puzzlesat.solve_each([puzzle], timeout=arguments.cutoff)
                if answer.status == "no-solution" and seed % 2 == 0:
                    raise SystemExit(f"a planted puzzle was called unsolvable:\n{puzzle}")
                times.append(math.inf if answer.error else time.perf_counter() - started)
            slowest = max(times[-2 * arguments.seeds :])
            cells.append(f"{slowest:.1f}" if slowest < math.inf else f">{arguments.cutoff:g}")
        print(f"| {family} | {' | '.join(cells)} |", flush=True)
    limits = 1, 5, arguments.cutoff
    print(
        f"\nOf {len(times)} puzzles: "
        + ", ".join(f"{sum(t <= most for t in times)} within {most:g} s" for most in limits)
    )


if __name__ == "__main__":
    main()
