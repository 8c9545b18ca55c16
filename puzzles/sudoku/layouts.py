"""Sudoku grids as people draw them: with rules between the boxes, packed tight, or in a spreadsheet."""

import re
from collections import Counter
from collections.abc import Sequence

from ...base.errors import BadInput, quote
from .. import tables
from ..grid import Rows, as_rows
from ..tables import Row
from ..text import Line
from .rules import BOXES, SIDES

_BARS = re.compile("[|!│┃║]")
_DRAWING = "-+=|!*.:' " + "".join(map(chr, range(0x2500, 0x2580)))
_ONLY_IN_RULES = re.compile(r"[+=─━═]|[*.:']---|---[*.:']")


def digit(text: str, side: int, line: int) -> int:
    if not text or text in tables.BLANK_MARKS:
        return 0
    if not tables.is_number(text):
        raise BadInput(f"{quote(text)} is neither a digit nor a blank", line)
    value = tables.number(text, line)
    if not 0 <= value <= side:
        raise BadInput(f"a {side}x{side} Sudoku has no digit {value}", line)
    return value


def read_rows(lines: Sequence[Line], side: int | None = None) -> Rows:
    rows = [_cells(line) for line in lines if not _is_rule(line.text)]
    if not rows:
        raise BadInput("the input holds no grid", lines[-1].number if lines else None)
    side = side or _side_of(rows)
    rows = tables.fitted(_without_dash_rules(rows, side), side)
    digits = as_rows([digit(text, side, row.line) for text in row.cells] for row in rows)
    tables.expect_rows(rows, side, lines[-1].number)
    return digits


def _is_rule(text: str) -> bool:
    """A row may have dashes and dots for blanks too, but hardly both with no digit between them."""
    return not text.strip(_DRAWING) and bool(_ONLY_IN_RULES.search(text))


def _cells(line: Line) -> Row:
    row = tables.split(line._replace(text=_BARS.sub(" ", line.text)))
    words = row.trimmed
    packed = "".join(words)
    # 530070000, or 530 070 000. Spaced grids have no word that long, but for 7.0 and the like.
    is_packed = all(words) and len(packed) <= 10 and len(words) <= 3 and len({len(w) for w in words}) <= 2
    return Row(row.line, list(packed)) if words and is_packed and len(packed) > len(words) else row


def _may_be_a_rule(row: Row) -> bool:
    return not "".join(row.cells).strip("-")


def _side_of(rows: list[Row]) -> int:
    """The commonest width. A spreadsheet's padding hides it, and then the number of rows tells."""
    filled = [row for row in rows if not _may_be_a_rule(row)] or rows
    width = Counter(len(row.cells) for row in filled).most_common(1)[0][0]
    used = max(len(row.trimmed) for row in filled)
    if any("" in row.cells for row in filled) and not (width in BOXES and width <= len(rows)):
        widest = max(len(row.cells) for row in filled)
        width = next((side for side in BOXES if max(used, len(filled)) <= side <= widest), width)
    if width not in BOXES:
        for row in filled:
            for text in row.cells:
                digit(text, max(BOXES), row.line)
        line = next(row.line for row in filled if len(row.cells) == width)
        raise BadInput(f"a row has {width} cells, but a Sudoku's side is one of {SIDES}", line)
    return width


def _without_dash_rules(rows: list[Row], side: int) -> list[Row]:
    """A line of dashes, or of empty cells, is a blank row only if the grid needs it."""
    filled = [row for row in rows if not _may_be_a_rule(row)]
    if len(filled) >= side:
        return filled
    dashes = [row for row in rows if not _may_be_a_rule(row) or len(row.trimmed) in (0, side)]
    while len(dashes) > side and not dashes[-1].trimmed and dashes[0].trimmed:
        dashes.pop()  # a spreadsheet's padding
    if len(dashes) <= side:
        return dashes
    band = BOXES[side].height
    for bordered in False, True:
        rules = range(0 if bordered else band, len(rows), band + 1)
        if len(rows) - len(rules) == side and all(_may_be_a_rule(rows[index]) for index in rules):
            return [row for index, row in enumerate(rows) if index not in rules]
    doubtful = next(row for row in dashes if _may_be_a_rule(row))
    raise BadInput("some lines without digits are blank rows and some are not; write blanks as 0", doubtful.line)
