"""Boards as SVG, which needs nothing, and as PNG and PDF, which need matplotlib."""

import io
import os
from collections.abc import Sequence
from html import escape

from ..base.errors import UsageError, printable
from ..base.files import FilePath, write_atomically
from ..base.names import import_extra
from .board import Board
from .shapes import Drawing, Patch, Point, Shape, Stroke, Text, lay_out

FORMATS = ("svg", "png", "pdf")
_CELL_PIXELS = 40
_MOST_PIXELS = 1200
_LEAST_TEXT_PIXELS = 8


def format_of(path: FilePath) -> str:
    """By the name's ending. Raises if it cannot be made here, so ask before doing any work."""
    ending = os.path.splitext(path)[1][1:].lower()
    if ending not in FORMATS:
        raise UsageError(f"a picture's name must end in .svg, .png or .pdf, unlike {os.fspath(path)}")
    if ending != "svg":
        import_extra("matplotlib", "plot")
    return ending


def save(boards: Sequence[Board], path: FilePath) -> None:
    ending = format_of(path)
    write_atomically(path, svg(boards) if ending == "svg" else _with_matplotlib(lay_out(boards), ending))


def _cell_pixels(drawing: Drawing) -> int:
    """A large grid shrinks to fit, but never so far that its longest number cannot be read."""
    fitting = min(_CELL_PIXELS, _MOST_PIXELS / max(drawing.width, drawing.height))
    smallest = min((shape.size for shape in drawing.shapes if isinstance(shape, Text)), default=2)
    return round(max(fitting, _LEAST_TEXT_PIXELS / smallest))


def svg(boards: Sequence[Board]) -> str:
    drawing = lay_out(boards)
    scale = _cell_pixels(drawing)
    width, height = round(drawing.width * scale), round(drawing.height * scale)
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
            'font-family="DejaVu Sans, Verdana, sans-serif" text-anchor="middle" stroke-linecap="square">',
            f'<rect width="{width}" height="{height}" fill="#ffffff"/>',
            *(_element(shape, scale) for shape in drawing.shapes),
            "</svg>\n",
        ]
    )


def _element(shape: Shape, scale: int) -> str:
    def listed(points: Sequence[Point]) -> str:
        return " ".join(f"{x * scale:.5g},{y * scale:.5g}" for x, y in points)

    if isinstance(shape, Patch):  # the outline closes the hairlines between neighbours
        paint = f'fill="{shape.colour}" stroke="{shape.colour}" stroke-width=".5"'
        return f'<polygon points="{listed(shape.corners)}" {paint}/>'
    if isinstance(shape, Stroke):
        stroke = f'stroke="{shape.colour}" stroke-width="{shape.width * scale:.3g}"'
        return f'<polyline points="{listed(shape.points)}" fill="none" {stroke}/>'
    x, y = shape.centre[0] * scale, (shape.centre[1] + 0.36 * shape.size) * scale
    font = f'font-size="{shape.size * scale:.3g}"' + ' font-weight="bold"' * shape.bold
    return f'<text x="{x:.5g}" y="{y:.5g}" {font} fill="{shape.colour}">{escape(printable(shape.text))}</text>'


def _with_matplotlib(drawing: Drawing, ending: str) -> bytes:
    from matplotlib.collections import LineCollection, PolyCollection
    from matplotlib.figure import Figure

    points = _cell_pixels(drawing) * 0.75  # a cell, in printer's points
    figure = Figure(figsize=(drawing.width * points / 72, drawing.height * points / 72))
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, drawing.width), ylim=(drawing.height, 0))
    axes.set_axis_off()
    patches = [shape for shape in drawing.shapes if isinstance(shape, Patch)]
    strokes = [shape for shape in drawing.shapes if isinstance(shape, Stroke)]
    fills = [patch.colour for patch in patches]
    axes.add_collection(
        PolyCollection([p.corners for p in patches], facecolors=fills, edgecolors=fills, linewidths=0.3)
    )
    inks, widths = [stroke.colour for stroke in strokes], [stroke.width * points for stroke in strokes]
    axes.add_collection(
        LineCollection([s.points for s in strokes], colors=inks, linewidths=widths, capstyle="projecting")
    )
    for shape in drawing.shapes:
        if isinstance(shape, Text):
            (x, y), weight = shape.centre, "bold" if shape.bold else "normal"
            style = {"color": shape.colour, "size": shape.size * points, "weight": weight}
            axes.text(x, y + 0.36 * shape.size, printable(shape.text), style, ha="center", parse_math=False)
    buffer = io.BytesIO()
    figure.savefig(buffer, format=ending, dpi=min(200, 6000 / max(figure.get_size_inches())), facecolor="white")
    return buffer.getvalue()
