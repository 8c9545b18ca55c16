"""Every error that puzzlesat raises on purpose, with the exit code it stands for."""


class PuzzlesatError(Exception):
    """The base of all of puzzlesat's errors."""

    exit_code = 1


class BadInput(PuzzlesatError):
    """A puzzle, answer, formula or other file cannot be read. `line` counts from 1."""

    source = ""
    """The file's name, where that is known."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause, line)
        self.cause = cause
        self.line = line

    def __str__(self) -> str:
        return self.cause if self.line is None else f"line {self.line}: {self.cause}"


class TooLarge(BadInput):
    """The input is past one of the stated limits."""


class CannotWrite(PuzzlesatError):
    """A file could not be written. What was there before is intact."""


class UsageError(PuzzlesatError):
    """An unknown name, options that do not go together, or a missing extra."""

    exit_code = 2


class Undecided(PuzzlesatError):
    """The job did not finish, so nothing is known about the answer."""

    exit_code = 3


class TimedOut(Undecided):
    """The time limit passed."""

    def __init__(self, message: str = "the time limit ran out") -> None:
        super().__init__(message)


class OutOfMemory(Undecided):
    """Memory ran out, or the job would outgrow its memory limit."""

    def __init__(self, message: str = "memory ran out") -> None:
        super().__init__(message)


class SolverFailed(Undecided):
    """A solver crashed, gave no verdict, or gave a model that breaks the rules."""


def quote(text: str, longest: int = 24) -> str:
    """Someone's text, made short and harmless enough for a one-line message."""
    return repr(text if len(text) <= longest else text[:longest] + "...")


def printable(text: str) -> str:
    """The text on one line, with escapes for whatever a terminal or a file format might act on."""
    return text if text.isprintable() else "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)
