"""The `puzzlesat` command, and how each way of ending becomes an exit code."""

import contextlib
import gc
import importlib
import io
import os
import sys
from typing import NoReturn

import click

from ..base import VERSION, messages
from ..base.errors import BadInput, OutOfMemory, PuzzlesatError, Undecided
from . import console

_INTERRUPTED = 130
_LONGEST_COUNT_DIGITS = 100_000
_COMMANDS = {
    "solve": "solving.solve",
    "count": "solving.count",
    "encode": "formulas.encode",
    "sat": "formulas.sat",
    "decode": "formulas.decode",
    "check": "setting.check",
    "explain": "setting.explain",
    "hint": "setting.hint",
    "generate": "setting.generate",
    "convert": "setting.convert",
    "snowflake": "setting.snowflake",
    "bench": "research.bench",
    "report": "research.report",
    "list": "listing.list_available",
    "cache": "formulas.cache",
}


class _Commands(click.Group):
    """Loads only the command that is asked for."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            from ..base.names import unknown

            if ctx.resilient_parsing or cmd_name.startswith("-"):
                return None
            raise unknown("command", cmd_name, _COMMANDS)
        module, name = _COMMANDS[cmd_name].split(".")
        command: click.Command = getattr(importlib.import_module(f".{module}", __package__), name)
        return command


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(VERSION, prog_name="puzzlesat", message="%(prog)s %(version)s")
def commands() -> None:
    """Solve, count, explain and generate puzzles through DIMACS CNF.

    KIND is number-cross, rectangles (or shikaku), sudoku, starfruit, or a plug-in's name.

    \b
    Example:
      puzzlesat solve sudoku examples/sudoku.txt
    """


def main() -> NoReturn:
    _prepare_process()
    try:
        code = _run()
        sys.stdout.flush()
    except (KeyboardInterrupt, click.Abort):
        code = _INTERRUPTED
    except (console.ReaderLeft, BrokenPipeError):
        code = 0
    except Exception as error:
        if os.environ.get("PUZZLESAT_DEBUG"):
            raise
        known = OutOfMemory() if isinstance(error, MemoryError) else error
        if not isinstance(known, PuzzlesatError):
            known = Undecided(f"internal error: {error!r}; PUZZLESAT_DEBUG=1 shows where")
        console.say(known, known.source if isinstance(known, BadInput) else "")
        code = known.exit_code
    console.clear_progress()
    with contextlib.suppress(OSError):
        sys.stderr.flush()
    os._exit(code)  # freeing a large solver piece by piece would only keep the user waiting


def _run() -> int:
    try:
        return commands.main(prog_name="puzzlesat", standalone_mode=False) or 0
    except click.ClickException as error:
        error.show()
        return error.exit_code


def _prepare_process() -> None:
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        if getattr(sys, name) is None:  # closed by whoever started us
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    if hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(_LONGEST_COUNT_DIGITS)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy's threads would only take address space
    gc.set_threshold(100_000)  # Models are many small objects with no cycles, so collecting often only costs time
    messages.listen(console.hear)
