"""What is still open of a puzzle, as a graph: the lines are its nodes, and each open cell joins two."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from ...cnf import Model
from ...puzzles.grid import Cell
from ...puzzles.number_cross.rules import NumberCross


class Edge(NamedTuple):
    row: int
    column: int
    value: int
    black: int
    """The cell's variable."""


class Network:
    """Rows are nodes 0 to `height` − 1, and the columns follow. `need` is the black that each still lacks."""

    def __init__(self, puzzle: NumberCross, model: Model, fixed: Collection[int]) -> None:
        self.height = puzzle.size.height
        self.need = [line.black for line in puzzle.lines]
        self.edges: list[Edge] = []
        self.edges_at: list[list[Edge]] = [[] for _ in self.need]
        self._lines = puzzle.lines
        for (r, c), black in model.groups["black"].items():
            edge = Edge(r - 1, self.height + c - 1, puzzle[r, c], black)
            if black in fixed:
                self.need[edge.row] -= edge.value
                self.need[edge.column] -= edge.value
            elif -black not in fixed:
                self.edges.append(edge)
                self.edges_at[edge.row].append(edge)
                self.edges_at[edge.column].append(edge)

    @property
    def nodes(self) -> range:
        return range(len(self.need))

    def sides(self, nodes: Iterable[int]) -> tuple[list[int], list[int]]:
        """The rows among the nodes, and the columns."""
        ordered = sorted(nodes)
        return [n for n in ordered if n < self.height], [n for n in ordered if n >= self.height]

    def surplus(self, nodes: Iterable[int]) -> int:
        """How much more black the rows among the nodes need than the columns do."""
        return sum(self.need[node] if node < self.height else -self.need[node] for node in nodes)

    def names(self, nodes: Iterable[int]) -> str:
        """Such as "rows 1-3, 7 and column 2"."""
        rows, columns = self.sides(nodes)
        named = [("row", [r + 1 for r in rows]), ("column", [c - self.height + 1 for c in columns])]
        return " and ".join(f"{word}{'s' * (len(listed) > 1)} {_ranges(listed)}" for word, listed in named if listed)

    def cells(self, nodes: Iterable[int]) -> list[Cell]:
        """Where the rows among the nodes cross the columns, or all of their cells if they do not."""
        rows, columns = self.sides(nodes)
        crossings = [(r + 1, c - self.height + 1) for r in rows for c in columns]
        return crossings or [cell for node in rows + columns for cell in self._lines[node].cells]


def _ranges(numbers: list[int]) -> str:
    starts = [n for n in numbers if n - 1 not in numbers]
    ends = [n for n in numbers if n + 1 not in numbers]
    return ", ".join(str(a) if a == b else f"{a}-{b}" for a, b in zip(starts, ends, strict=True))
