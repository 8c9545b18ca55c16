"""A Board as text. It reads the same without colour: brackets for a chosen cell, a star for a marked one."""

from ..puzzles.grid import Cell
from .board import Board

_JUNCTIONS = "·╴╶─╵┘└┴╷┐┌┬│┤├┼"  # by the walls that meet there: left 1, right 2, up 4, down 8
_LABEL, _ENTRY, _SHADED, _STAR, _MARKED = "1", "36", "7", "1;30;43", "1;31"


def draw(board: Board, *, colour: bool = False) -> str:
    (height, width), texts = board.size, {**board.entries, **board.clues}
    digits = max(len(str(text)) for text in ["0", *texts.values(), *board.top_labels])

    def painted(text: str, style: str | None) -> str:
        return f"\x1b[{style}m{text}\x1b[0m" if colour and style else text

    def cell_text(cell: Cell) -> str:
        text = str(texts.get(cell, " " if board.tinted else "."))
        style = _ENTRY if cell in board.entries else None
        if cell in board.shaded or cell in board.stars:
            text, style = f"[{text}]".rjust(digits + 2), _SHADED if cell in board.shaded else _STAR
        else:
            text = f"{text} ".rjust(digits + 2)
        if cell in board.marked:
            text, style = text.removesuffix(" ") + "*", _MARKED
        return painted(text.ljust(cell_width), style)

    cell_width = digits + 2 + bool(board.marked and (board.shaded or board.stars))
    walled = bool(board.regions) or board.tinted
    rows, columns = range(1, height + 1), range(1, width + 1)
    # Only lines that hold some wall take up room.
    across = {r for r in range(height + 1) if walled and any(board.has_wall((r, c), (r + 1, c)) for c in columns)}
    down = {c for c in range(width + 1) if walled and any(board.has_wall((r, c), (r, c + 1)) for r in rows)}
    if board.tinted:
        across, down = set(range(height + 1)), set(range(width + 1))

    def joined(gaps: list[str], cells: list[str]) -> str:
        return "".join(gap * (c in down) + cell for c, (gap, cell) in enumerate(zip(gaps, [*cells, ""], strict=True)))

    lines = []
    if board.top_labels:
        labels = [painted(f"{label} ".rjust(digits + 2).ljust(cell_width), _LABEL) for label in board.top_labels]
        lines.append(joined([" "] * (width + 1), labels))
    for r in range(height + 1):
        if r:
            walls = [" │"[board.has_wall((r, c), (r, c + 1))] for c in range(width + 1)]
            label = "  " + painted(str(board.right_labels[r - 1]), _LABEL) if board.right_labels else ""
            lines.append(joined(walls, [cell_text((r, c)) for c in columns]) + label)
        if r in across:
            floors = [" ─"[board.has_wall((r, c), (r + 1, c))] * cell_width for c in columns]
            lines.append(joined([_junction(board, r, c) for c in range(width + 1)], floors))
    return "".join(line.rstrip() + "\n" for line in lines)


def _junction(board: Board, r: int, c: int) -> str:
    """At the corner below and to the right of the cell."""
    here, right, below, beyond = (r, c), (r, c + 1), (r + 1, c), (r + 1, c + 1)
    sides = (here, below), (right, beyond), (here, right), (below, beyond)
    return _JUNCTIONS[sum(board.has_wall(*pair) << bit for bit, pair in enumerate(sides))]
