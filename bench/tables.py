"""A table for the terminal, or as CSV, Markdown or LaTeX. In each of them, users' text stays text."""

import csv
import io
import re
from collections.abc import Callable

from ..base.errors import printable
from .ranking import Table

_LATEX = {
    **{mark: "\\" + mark for mark in "&%$#_{}"},
    **{mark: "{" + mark + "}" for mark in "[]*-`'"},  # no optional argument, star or ligature
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
}


def _cells(table: Table, escape: Callable[[str], str], *, grouping: str = ",", unknown: str = "-") -> list[list[str]]:
    def shown(value: str | float | None) -> str:
        if isinstance(value, str):
            return escape(printable(value))
        if value is None:
            return unknown
        return f"{value:{grouping}}" if isinstance(value, int) else f"{value:.{3 if value < 1 else 2}f}"

    return [table.columns, *([shown(value) for value in row] for row in table.rows)]


def _aligned(table: Table, cells: list[list[str]]) -> list[list[str]]:
    widths = [max(3, *map(len, column)) for column in zip(*cells, strict=True)]
    pads = [str.ljust if index < table.text_columns else str.rjust for index in range(len(widths))]
    return [[pad(cell, width) for pad, cell, width in zip(pads, row, widths, strict=True)] for row in cells]


def as_text(table: Table) -> str:
    return "".join("  ".join(row) + "\n" for row in _aligned(table, _cells(table, str)))


def as_csv(table: Table) -> str:
    """A spreadsheet would run a cell that starts like a formula, and turn one like 007 or 1-2 into a number."""
    text = io.StringIO()
    cells = _cells(
        table, lambda cell: "'" * bool(re.match(r"\s*[-=+@]|[\d\s.,/:eE+-]+$", cell)) + cell, grouping="", unknown=""
    )
    csv.writer(text, lineterminator="\n").writerows(cells)
    return text.getvalue()


def as_markdown(table: Table) -> str:
    heading, *rows = _aligned(table, _cells(table, lambda cell: re.sub(r"[\\`*_\[\]<>|&~$!#@:]", r"\\\g<0>", cell)))
    rule = ["-" * (len(cell) - 1) + "-:"[index >= table.text_columns] for index, cell in enumerate(heading)]
    return "".join("| " + " | ".join(row) + " |\n" for row in [heading, rule, *rows])


def as_latex(table: Table) -> str:
    cells = _cells(table, lambda cell: "".join(_LATEX.get(mark, mark) for mark in cell), unknown="--")
    heading, *rows = (" & ".join(row) + " \\\\\n" for row in _aligned(table, cells))
    columns = "l" * table.text_columns + "r" * (len(table.columns) - table.text_columns)
    return f"\\begin{{tabular}}{{{columns}}}\n\\hline\n{heading}\\hline\n{''.join(rows)}\\hline\n\\end{{tabular}}\n"


FORMATS = {"text": as_text, "csv": as_csv, "markdown": as_markdown, "latex": as_latex}
ENDINGS = {".csv": "csv", ".md": "markdown", ".tex": "latex"}
