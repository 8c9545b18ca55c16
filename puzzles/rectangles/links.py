"""One-line formats: puzz.link addresses, and the game IDs of Simon Tatham's collection."""

import re
from collections.abc import Callable, Iterator
from itertools import groupby

from ...base.errors import BadInput, quote
from .. import tables
from ..grid import Size, cut_into_rows
from ..text import Line
from .rules import ANY_AREA, Rectangles

_PUZZLINK = re.compile(r"(?:\S*[?&])?shikaku(?:_edit|_play)?/([0-9]+)/([0-9]+)(?:/([^/\s]*))?/?")
_PUZZLINK_PART = re.compile(r"[0-9a-z.]|-[0-9a-f]{2}|\+[0-9a-f]{3}|(.)")
_TATHAM = re.compile(r"(?:\S*#)?([0-9]+)x([0-9]+)(?:e[0-9.]+)?a?:(\S*)")
_TATHAM_PART = re.compile(r"[a-z_]|[0-9]+|(.)")


def is_puzzlink(text: str) -> bool:
    return bool(re.search(r"(^\s*shikaku|[?&]\w+)/[0-9]+/[0-9]+", text))


def is_tatham(text: str) -> bool:
    return bool(_TATHAM.fullmatch(_address(text)))


def _address(text: str) -> str:
    return text.strip(" \t,;\"'<>").replace("%3A", ":").replace("%2B", "+")


def read_puzzlink(line: Line) -> Rectangles:
    size, parts = _take_apart(line, _PUZZLINK, _PUZZLINK_PART, "an address like …?shikaku/WIDTH/HEIGHT/…")
    cells: list[int] = []
    for part in parts:
        if "g" <= part <= "z":
            cells += [0] * (ord(part) - ord("f"))
        else:
            cells.append(ANY_AREA if part == "." else _area(int(part.lstrip("+-"), 16), line))
    room = size.height * size.width
    if any(cells[room:]):
        raise BadInput(f"the address has clues beyond the end of its {size} grid", line.number)
    return Rectangles(cut_into_rows((cells + [0] * room)[:room], size.width))


def read_tatham(line: Line) -> Rectangles:
    size, parts = _take_apart(line, _TATHAM, _TATHAM_PART, "a game ID like WIDTHxHEIGHT:…")
    cells: list[int] = []
    for part in parts:
        if part.isalpha():
            cells += [0] * (ord(part) - ord("a") + 1)
        elif part != "_":
            cells.append(_area(tables.number(part, line.number), line))
    if len(cells) != size.height * size.width:
        raise BadInput(f"the ID has {len(cells)} cells, its {size} grid {size.height * size.width}", line.number)
    return Rectangles(cut_into_rows(cells, size.width))


def _take_apart(line: Line, whole: re.Pattern[str], part: re.Pattern[str], wanted: str) -> tuple[Size, list[str]]:
    match = whole.fullmatch(_address(line.text))
    if not match:
        raise BadInput(f"{quote(line.text)} is not {wanted}", line.number)
    size = tables.read_size(tables.Row(line.number, [match[2], match[1]]))
    parts = list(part.finditer(match[3] or ""))
    if strays := [found[1] for found in parts if found[1]]:
        raise BadInput(f"{quote(strays[0])} has no meaning in {wanted}", line.number)
    return size, [found[0] for found in parts]


def _area(area: int, line: Line) -> int:
    if not area:
        raise BadInput("a clue cannot be 0", line.number)
    return area


def write_puzzlink(puzzle: Rectangles) -> str:
    def clue(area: int) -> str:
        if area > 0xFFF:
            raise BadInput(f"a puzz.link address cannot hold a clue of {area}")
        return "." if area == ANY_AREA else ["", "-", "+"][len(f"{area:x}") - 1] + f"{area:x}"

    body = "".join(_runs(puzzle, "ghijklmnopqrstuvwxyz", clue, ""))
    return f"https://puzz.link/p?shikaku/{puzzle.size.width}/{puzzle.size.height}/{body}\n"


def write_tatham(puzzle: Rectangles) -> str:
    if ANY_AREA in puzzle.clues.values():
        raise BadInput("a game ID cannot hold a clue of any area")
    body = "".join(_runs(puzzle, "abcdefghijklmnopqrstuvwxyz", str, "_"))
    return f"{puzzle.size.width}x{puzzle.size.height}:{body}\n"


def _runs(puzzle: Rectangles, letters: str, clue: Callable[[int], str], between: str) -> Iterator[str]:
    """Runs of blanks as letters, the first of which is one blank, and runs of clues."""
    for are_clues, run in groupby((area for row in puzzle.rows for area in row), bool):
        if are_clues:
            yield between.join(map(clue, run))
        else:
            longest, rest = divmod(len(list(run)), len(letters))
            yield letters[-1] * longest + (letters[rest - 1] if rest else "")
