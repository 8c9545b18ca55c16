"""Telling the formats apart, and the two that are tables of clues."""

from collections.abc import Iterator, Sequence

from ...base.errors import BadInput, quote
from .. import tables
from ..grid import Size, as_rows, spaced
from ..source import Source
from ..text import Line
from . import frames, links
from .rules import ANY_AREA, Rectangles, clue_text

_MARKS = {"": 0, ".": 0, "-": 0, "_": 0, "?": ANY_AREA}


def read(source: Source) -> Iterator[Rectangles | BadInput]:
    if source.strict:
        return iter([frames.read(frames.exact_lines(source), strict=True, limits=source.limits)])
    named = {"puzzlink": links.read_puzzlink, "tatham": links.read_tatham}.get(source.format or "")
    if named or (not source.format and source.starts_with(_is_link, within=2)):
        return source.one_a_line(_is_link, named or _read_link)

    def parse(lines: Sequence[Line]) -> Rectangles:
        is_frame = any(line.text.lstrip().startswith(("+-", "|", "+ ")) for line in lines)
        if source.format == "judge" or (not source.format and is_frame):
            return frames.read(lines, limits=source.limits)
        header, *rows = map(tables.split, lines)
        has_header = len(header.trimmed) == 2 and all(map(tables.is_number, header.trimmed))
        is_wider = any(len(row.cells) != len(header.cells) for row in rows)
        formats = {"janko": _read_janko, "grid": _read_grid}
        return source.in_any_format(lines, formats, "janko" if has_header and is_wider else "grid")

    return source.puzzles(parse, stands_alone=lambda puzzle: sum(puzzle.clues.values()) == len(puzzle.cells))


def _is_link(text: str) -> bool:
    return links.is_puzzlink(text) or links.is_tatham(text)


def _read_link(line: Line) -> Rectangles:
    return links.read_tatham(line) if links.is_tatham(line.text) else links.read_puzzlink(line)


def _read_janko(lines: Sequence[Line]) -> Rectangles:
    header, *rows = map(tables.split, lines)
    size = tables.read_size(header)
    return _puzzle(rows, size, lines[-1].number)


def _read_grid(lines: Sequence[Line]) -> Rectangles:
    rows = [tables.split(line) for line in lines]
    filled = [row for row in rows if row.trimmed]
    if not filled:
        raise BadInput("the input holds no puzzle")
    clues = [[_clue(text, row.line) for text in row.cells] for row in filled]
    used = Size(rows.index(filled[-1]) + 1, max(len(row.trimmed) for row in filled))
    if not tables.empties_are_blanks(filled):
        size = Size(len(filled), sorted(len(row.trimmed) for row in filled)[len(filled) // 2])
    else:  # empty rows and columns at the end belong to the grid if the clues' areas need them
        whole = Size(len(rows), max(len(row.cells) for row in rows))
        area = sum(map(sum, clues))
        widths = [w for w in range(used.width, whole.width + 1) if area % w == 0]
        sizes = [Size(area // w, w) for w in widths if used.height <= area // w <= whole.height]
        if len(sizes) > 1:
            raise BadInput(f"the grid may be {sizes[0]} or {sizes[1]}; write its blanks as dots")
        gap = next((line for line in lines[1:] if line.after_gap), None)
        if gap and not sizes and area > whole.height * whole.width:
            raise BadInput("the blank line above may be an empty row; write its blanks as dots", gap.number)
        size = sizes[0] if sizes else whole
    size.check_limit()
    return _puzzle(rows, size, lines[-1].number)


def _clue(text: str, line: int) -> int:
    if len(text) > 1 and text.strip("0123456789.-_") == "" and (text[0] == "0" or not tables.is_number(text)):
        raise BadInput(f"{quote(text)} is no clue; cells need spaces between them, as 12 may be 1 and 2", line)
    area = _MARKS[text] if text in _MARKS else tables.number(text, line)
    if area < 0 and text not in _MARKS:
        raise BadInput(f"a clue must be 1 or more, not {area}", line)
    return area


def _puzzle(rows: list[tables.Row], size: Size, last_line: int) -> Rectangles:
    """A spreadsheet's empty rows are kept only as far as the grid needs them."""
    filled = [row for row in rows if row.trimmed]
    last = max((index + 1 for index, row in enumerate(rows) if row.trimmed), default=0)
    rows = tables.fitted(filled if len(filled) >= size.height else rows[: max(last, size.height)], size.width)
    tables.expect_rows(rows, size.height, last_line)
    return Rectangles(as_rows([_clue(text, row.line) for text in row.cells] for row in rows))


def write_janko(puzzle: Rectangles) -> str:
    return spaced([puzzle.size, *([clue_text(area) or "-" for area in row] for row in puzzle.rows)])


def write_grid(puzzle: Rectangles) -> str:
    return spaced([clue_text(area) or "." for area in row] for row in puzzle.rows)
