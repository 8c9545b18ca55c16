"""Reading puzzles from text, files and streams."""

import contextlib
import io
import os
from collections.abc import Iterator
from itertools import islice
from typing import Any, BinaryIO, TextIO, TypeAlias

from ..base.errors import BadInput, UsageError
from ..base.files import open_to_read
from ..base.names import unknown
from ..puzzles.source import Source
from .kind import Kind, find_kind
from .puzzle import Puzzle

Input: TypeAlias = str | bytes | os.PathLike[str] | BinaryIO | TextIO
"""A `str` is the text itself; name a file with a `Path`."""


def read(
    kind: str | Kind[Any, Any],
    source: Input,
    *,
    input_format: str | None = None,
    strict: bool = False,
    limits: bool = True,
) -> Puzzle:
    """Read the one puzzle in `source`. `limits=False` lifts the judges' limits."""
    entry, *more = islice(read_all(kind, source, input_format=input_format, strict=strict, limits=limits), 2)
    if isinstance(entry, BadInput):
        raise entry
    if more:
        raise (more[0] if isinstance(more[0], BadInput) else BadInput("expected one puzzle, but there are several"))
    return entry


def read_all(
    kind: str | Kind[Any, Any],
    source: Input,
    *,
    input_format: str | None = None,
    strict: bool = False,
    limits: bool = True,
) -> Iterator[Puzzle | BadInput]:
    """Stream every puzzle in `source`. One that cannot be read gives its error in its place."""
    found = find_kind(kind)
    if input_format is not None and input_format not in found.writers:
        raise unknown(f"{found.name} format", input_format, found.writers)
    if strict and input_format not in (None, "judge"):
        raise UsageError("strict reading is for the judge's format alone")
    return _entries(found, source, {"input_format": input_format, "strict": strict, "limits": limits})


def _entries(kind: Kind[Any, Any], given: Input, reading: dict[str, Any]) -> Iterator[Puzzle | BadInput]:
    name = os.fspath(given) if isinstance(given, os.PathLike) else str(getattr(given, "name", ""))
    is_empty = True
    try:
        with opened(given) as stream:
            source = Source(stream, **reading)
            for entry in kind.read(source):
                if isinstance(entry, BadInput):
                    entry.source = name
                    yield entry
                else:
                    yield Puzzle(kind, entry, name, tuple(source.warnings))
                source.warnings.clear()
                is_empty = False
        if is_empty:
            raise BadInput("the input holds no puzzle")
    except (BadInput, ValueError, IndexError) as error:  # a short plug-in may just unpack its rows
        refusal = error if isinstance(error, BadInput) else BadInput(f"this is no {kind.name} puzzle: {error}")
        refusal.source = name
        yield refusal


def opened(source: Input) -> contextlib.AbstractContextManager[BinaryIO]:
    """A stream of bytes. One that the caller opened stays open."""
    if isinstance(source, os.PathLike):
        return open_to_read(source)
    content: Any = source.read() if isinstance(source, io.TextIOBase) else source
    if isinstance(content, str):
        content = content.encode(errors="replace")
    return io.BytesIO(content) if isinstance(content, bytes) else contextlib.nullcontext(content)
