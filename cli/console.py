"""Answers go to stdout. Messages go to stderr, and so does progress, on a terminal only."""

import contextlib
import json
import os
import sys
from typing import Any

from ..base.errors import CannotWrite, printable
from ..base.files import reason
from ..base.messages import Topic

_progress_width = 0


class ReaderLeft(Exception):
    """Whoever read our output, such as `head`, has seen enough."""


def out(text: str) -> None:
    clear_progress()
    try:
        sys.stdout.write(text)
        sys.stdout.flush()
    except BrokenPipeError:
        raise ReaderLeft from None
    except OSError as error:
        raise CannotWrite(f"cannot write the output: {reason(error)}") from None


def out_json(value: object) -> None:
    out(json.dumps(_plain(value), default=str) + "\n")


def _plain(value: Any) -> Any:
    """Named tuples as objects, and sets as lists."""
    value = value._asdict() if hasattr(value, "_asdict") else value
    if isinstance(value, dict):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple | set | frozenset):
        return [_plain(item) for item in (sorted(value) if isinstance(value, set | frozenset) else value)]
    return value


def say(message: object, source: str = "") -> None:
    clear_progress()
    where = f"{source}: " if source and source != "<stdin>" else ""
    _to_stderr(printable(f"puzzlesat: {where}{message}") + "\n")


def hear(topic: Topic, text: str) -> None:
    global _progress_width
    if topic == "warning":
        say(text)
    elif sys.stderr.isatty():
        text = printable(text)[:78]
        _to_stderr("\r" + text.ljust(_progress_width))
        _progress_width = max(_progress_width, len(text))


def clear_progress() -> None:
    global _progress_width
    if _progress_width:
        _to_stderr("\r" + " " * _progress_width + "\r")
        _progress_width = 0


def _to_stderr(text: str) -> None:
    with contextlib.suppress(OSError):  # there is nowhere left to complain
        sys.stderr.write(text)
        sys.stderr.flush()


def wants_colour() -> bool:
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def table(rows: list[list[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "".join("  ".join(map(str.ljust, row, widths)).rstrip() + "\n" for row in rows)


def shares_a_terminal() -> bool:
    """Whether a line sent to both streams would be seen twice."""
    return sys.stdout.isatty() and sys.stderr.isatty()
