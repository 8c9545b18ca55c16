"""The judge's format, one puzzle a line, janko.at's, and drawn grids."""

import re
from collections.abc import Iterator, Sequence

from ...base.errors import BadInput, quote
from .. import tables
from ..grid import Rows, cut_into_rows, spaced
from ..source import Source
from ..text import Line
from . import layouts
from .rules import BOXES, SIDES, Sudoku

_FIRST_FIELD = re.compile(r"""\s*["']?([^\s,;:|#"']*)""")
_LINE_CELLS = re.compile(r"[0-9._*xX-]*")
_RUN_OF_CELLS = re.compile(r"[0-9._*xX-]{16}")
_LINE_VALUES = bytes.maketrans(b"0123456789._*xX-", bytes([*range(10), *[0] * 6]))


def read(source: Source) -> Iterator[Sudoku | BadInput]:
    if source.format == "line" or (not source.format and source.starts_with(_looks_like_a_line, within=3)):
        return source.one_a_line(_RUN_OF_CELLS.search, _read_line)

    def parse(lines: Sequence[Line]) -> Sudoku:
        likely = "janko" if _has_header(lines) else "grid"
        formats = {
            "judge": lambda lines: _read_judge(lines, source),
            "grid": _read_grid,
            "janko": _read_janko,
        }
        return source.in_any_format(lines, formats, likely)

    return source.puzzles(parse)


def _first_field(text: str) -> str:
    match = _FIRST_FIELD.match(text)
    return match[1] if match else ""


def _looks_like_a_line(text: str) -> bool:
    """Too long for a row, and no rule drawn in dashes or stars."""
    field = _first_field(text)
    return len(field) >= 60 and len(_LINE_CELLS.sub("", field)) < 9 and bool(re.search(r"[0-9xX]|\.\.", field))


def _read_line(line: Line) -> Sudoku:
    cells = _first_field(line.text)
    if not _LINE_CELLS.fullmatch(cells):
        raise BadInput(f"{quote(_LINE_CELLS.sub('', cells)[0])} is neither a digit nor a blank", line.number)
    if len(cells) != 81:
        raise BadInput(f"expected 81 cells, but found {len(cells)}", line.number)
    return Sudoku(cut_into_rows(cells.encode().translate(_LINE_VALUES), 9), one_line=True)


def _read_judge(lines: Sequence[Line], source: Source) -> Sudoku:
    rows = tables.full_rows(lines)
    cells = [(row.line, text) for row in rows for text in row.cells]
    side = next((side for side in BOXES if side * side == len(cells)), 0)
    regular = side and {len(row.cells) for row in rows} in ({1}, {side}, {len(cells)})
    # A judge ignores line breaks. But among the other sizes, four rows of nine would pass for a 6×6.
    if not regular and side != 9:
        for row in rows:
            row.numbers()
        layouts.read_rows(lines)
        raise BadInput(f"expected 81 numbers, or the square of {SIDES}, but found {len(cells)}")
    digits = [layouts.digit(str(tables.number(text, line)), side, line) for line, text in cells]
    if not regular and not source.strict:
        uneven = next(row for row in rows if len(row.cells) != side)
        source.warnings.append(f"line {uneven.line} is no row of 9; the 81 numbers were read in order")
    return Sudoku(cut_into_rows(digits, side))


def _read_grid(lines: Sequence[Line]) -> Sudoku:
    return Sudoku(layouts.read_rows(lines))


def _has_header(lines: Sequence[Line]) -> bool:
    cells = tables.split(lines[0]).trimmed
    return len(cells) == 2 and cells[0] == cells[1] and cells[0] in map(str, BOXES)


def _read_janko(lines: Sequence[Line]) -> Sudoku:
    size = tables.read_size(tables.split(lines[0]))
    if not _has_header(lines):
        raise BadInput(f"a Sudoku is a square of side {SIDES}, not {size}", lines[0].number)
    return Sudoku(layouts.read_rows(lines[1:], size.width))


def read_answer(puzzle: Sudoku, lines: Sequence[Line]) -> Rows:
    one_line = len(lines) == 1 and puzzle.side == 9
    return _read_line(lines[0]).rows if one_line else layouts.read_rows(lines, puzzle.side)


def write_judge(puzzle: Sudoku) -> str:
    return spaced(puzzle.rows)


def write_line(puzzle: Sudoku) -> str:
    if puzzle.side != 9:
        raise BadInput(f"the line format holds only 9x9 grids, not {puzzle.size}")
    return "".join(str(digit or ".") for row in puzzle.rows for digit in row) + "\n"


def write_janko(puzzle: Sudoku) -> str:
    return spaced([puzzle.size, *([digit or "-" for digit in row] for row in puzzle.rows)])


def write_grid(puzzle: Sudoku) -> str:
    (height, width), digits = BOXES[puzzle.side], len(str(puzzle.side))
    lines = []
    for index, row in enumerate(puzzle.rows):
        boxes = [" ".join(f"{digit or '.':>{digits}}" for digit in box) for box in cut_into_rows(row, width)]
        if index and index % height == 0:
            lines.append("-+-".join("-" * len(box) for box in boxes))
        lines.append(" | ".join(boxes))
    return "\n".join(lines) + "\n"
