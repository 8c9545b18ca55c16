"""Boards laid out as plain shapes, in units of one cell, so that SVG, PNG and PDF look the same."""

import math
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from ..puzzles.grid import Size
from .board import Board

Point = tuple[float, float]

_INK, _FAINT, _ENTRY, _SHADE, _STAR, _MARK = "#1a1a1a", "#b8b8b8", "#1f5fbf", "#33373d", "#ffd23f", "#d92b2b"
_TINTS = ["#dcebfa", "#fdebd0", "#def3dc", "#f6dfe8", "#e8e2f6", "#fbf7cf", "#d8f2f0"]
_MARGIN = 0.3
_DIGIT_WIDTH = 0.66


class Patch(NamedTuple):
    corners: Sequence[Point]
    colour: str


class Stroke(NamedTuple):
    points: Sequence[Point]
    colour: str
    width: float


class Text(NamedTuple):
    centre: Point
    text: str
    colour: str
    size: float
    bold: bool = False


Shape = Patch | Stroke | Text


class Drawing(NamedTuple):
    width: float
    height: float
    shapes: list[Shape]


def lay_out(boards: Sequence[Board]) -> Drawing:
    """Side by side."""
    shapes: list[Shape] = []
    left, height = _MARGIN, 0.0
    for board in boards:
        top = _MARGIN + bool(board.top_labels)
        shapes += _Layout(board, left, top).shapes()
        left += board.size[1] + bool(board.right_labels) + 1
        height = max(height, top + board.size[0] + _MARGIN)
    return Drawing(left - 1 + _MARGIN, height, shapes)


class _Layout(NamedTuple):
    board: Board
    left: float
    top: float

    def shapes(self) -> Iterator[Shape]:
        board = self.board
        if board.tinted:
            tints = _tints(board)
            yield from (Patch(self._square(*cell), tints[region]) for cell, region in board.regions.items())
        yield from (Patch(self._square(*cell), _SHADE) for cell in sorted(board.shaded))
        yield from (Patch(self._star(*cell), _STAR) for cell in sorted(board.stars))
        if board.ruled:
            yield from self._lines()
        yield from (Stroke(self._square(*cell, inset=0.1), _MARK, 0.07) for cell in sorted(board.marked))
        yield from self._texts()

    def _at(self, row: float, column: float) -> Point:
        """The bottom right corner of that cell."""
        return self.left + column, self.top + row

    def _square(self, row: int, column: int, inset: float = 0) -> list[Point]:
        near, far = 1 - inset, inset
        return [
            self._at(row - r, column - c) for r, c in [(near, near), (near, far), (far, far), (far, near), (near, near)]
        ]

    def _star(self, row: int, column: int) -> list[Point]:
        tips = [(0.28 if tip % 2 else 0.5, tip * math.pi / 5) for tip in range(10)]
        return [self._at(row - 0.47 - far * math.cos(turn), column - 0.5 + far * math.sin(turn)) for far, turn in tips]

    def _lines(self) -> Iterator[Stroke]:
        height, width = self.board.size
        yield from (Stroke([self._at(r, 0), self._at(r, width)], _FAINT, 0.025) for r in range(1, height))
        yield from (Stroke([self._at(0, c), self._at(height, c)], _FAINT, 0.025) for c in range(1, width))
        for r in range(height + 1):
            for c in range(width + 1):
                if self.board.has_wall((r, c), (r + 1, c)):
                    yield Stroke([self._at(r, c - 1), self._at(r, c)], _INK, 0.07)
                if self.board.has_wall((r, c), (r, c + 1)):
                    yield Stroke([self._at(r - 1, c), self._at(r, c)], _INK, 0.07)

    def _texts(self) -> Iterator[Text]:
        board = self.board
        labels: dict[tuple[int, int], object] = {(0, c): label for c, label in enumerate(board.top_labels, 1)}
        labels |= {(r, board.size[1] + 1): label for r, label in enumerate(board.right_labels, 1)}
        for texts, ink, bold in (
            (board.clues, _INK, False),
            (board.entries, _ENTRY, False),
            (labels, _INK, True),
        ):
            longest = max((len(str(text)) for text in [*texts.values(), *board.clues.values()]), default=1)
            size = min(0.52, 0.84 / (_DIGIT_WIDTH * longest))
            for (r, c), text in texts.items():
                colour = "#ffffff" if (r, c) in board.shaded else ink
                yield Text(self._at(r - 0.5, c - 0.5), str(text), colour, size, bold)


def _tints(board: Board) -> dict[Hashable, str]:
    """Greedily, so that neighbours differ wherever the tints suffice."""
    neighbours: dict[Hashable, set[Hashable]] = {}
    for r, c in Size(*board.size).cells:
        beside = {board.regions.get(cell) for cell in [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)]}
        neighbours.setdefault(board.regions.get((r, c)), set()).update(beside)
    tints: dict[Hashable, str] = {}
    for index, (region, beside) in enumerate(neighbours.items()):
        turn = _TINTS[index % len(_TINTS) :] + _TINTS
        tints[region] = next((tint for tint in turn if tint not in map(tints.get, beside)), turn[0])
    return tints
