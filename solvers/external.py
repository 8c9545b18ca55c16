"""Solver programs, run without a shell on a DIMACS file."""

import os
import re
import shlex
import shutil
import subprocess
import tempfile
from contextlib import closing
from functools import partial
from pathlib import Path

from ..base import processes
from ..base.errors import BadInput, SolverFailed, Undecided, UsageError, quote
from ..base.files import read_file, reason
from ..base.processes import Lifeline
from ..base.worker import tidied_by
from ..cnf import Formula
from ..cnf.verdicts import read_verdict
from ..cnf.writing import dimacs
from .interface import COUNTERS, Abilities, OneShot

USUAL_PROGRAMS = {
    "cadical": "{formula}",
    "clasp": "{formula}",
    "cryptominisat5": "{formula}",
    "glucose": "{formula} {result}",
    "kissat": "{formula}",
    "minisat": "{formula} {result}",
    "picosat": "{formula}",
    "z3": "-dimacs {formula}",
}
_WITH_PROOF = {"cadical": "--no-binary {formula} {proof}", "kissat": "--no-binary {formula} {proof}"}
_VERDICT_CODES = (0, 10, 20, 30)


class External(OneShot):
    def __init__(self, command: str, *, proof: bool = False) -> None:
        self._words = command_words(command, proof=proof)
        self._proof = ""
        super().__init__(Abilities(incremental=False, budgets=False, proofs=proof))

    def run(self, formula: Formula) -> set[int] | None:
        program, folder = self._words[0], tempfile.mkdtemp(prefix="puzzlesat-")
        with tidied_by(partial(shutil.rmtree, folder, ignore_errors=True)):
            paths = {name: Path(folder, name) for name in ("formula", "result", "proof", "out", "errors")}
            paths["formula"] = paths["formula"].with_suffix(".cnf")
            try:
                paths["formula"].write_bytes(dimacs(formula).encode())
                code = self._call(paths)
            except OSError as error:
                raise SolverFailed(f"cannot run {program}: {reason(error)}") from None
            result, self._proof, out, errors = (
                read_file(path).decode(errors="replace") if path.exists() else "" for path in [*paths.values()][1:]
            )
        try:
            if code not in _VERDICT_CODES:
                raise Undecided("that is no solver's code for an answer")
            true = read_verdict(result or out, formula.variables)
        except (BadInput, Undecided) as error:
            said = f"; it said {quote(errors.strip().splitlines()[-1], 100)}" if errors.strip() else ""
            raise SolverFailed(f"{program} {processes.describe_exit(code)}, and {error}{said}") from None
        if (true is None and code in (10, 30)) or (true is not None and not formula.holds(true)):
            raise SolverFailed(f"{program} gave an answer that contradicts the formula, or its own exit code")
        self._note_statistics(out)
        return true

    def _call(self, paths: dict[str, Path]) -> int:
        words = [re.sub(r"\{(formula|result|proof)\}", lambda m: str(paths[m[1]]), word) for word in self._words]
        with paths["out"].open("wb") as out, paths["errors"].open("wb") as errors, closing(Lifeline()) as lifeline:
            # A group of its own, so that a wrapper script's children are ended with it.
            child = subprocess.Popen(
                words,
                stdin=subprocess.DEVNULL,
                stdout=out,
                stderr=errors,
                pass_fds=lifeline.inherited,
                start_new_session=True,
            )
            lifeline.tie(child.pid, group=True)
            with child, tidied_by(partial(processes.kill, child.pid, group=True)):
                return child.wait()

    def _note_statistics(self, output: str) -> None:
        for name in COUNTERS:
            found = re.findall(rf"^(?:c )? *{name} *: *(\d{{1,18}})\b", output, re.MULTILINE | re.IGNORECASE)
            if found and self.statistics is not None:
                self.statistics[name] += int(found[-1])

    def proof(self) -> str:
        if "\0" in self._proof:
            raise SolverFailed(f"{self._words[0]} wrote a binary proof; ask it for text")
        return self._proof if re.search(r"^0\s*\Z", self._proof, re.MULTILINE) else self._proof + "0\n"


def command_words(command: str, *, proof: bool = False) -> list[str]:
    """The command in words, with the usual arguments of a usual program, or else the formula's path."""
    try:
        words = (
            [word.strip('"') for word in shlex.split(command, posix=False)] if os.name == "nt" else shlex.split(command)
        )
    except ValueError as error:
        raise UsageError(f"cannot read the solver command: {error}") from None
    if not words or "\0" in command:
        raise UsageError("the solver command is empty")
    if not any("{formula}" in word for word in words):
        usual = (_WITH_PROOF if proof else USUAL_PROGRAMS).get(Path(words[0]).stem, "{formula}")
        words += [word for word in usual.split() if word not in words]
    if proof and not any("{proof}" in word for word in words):
        raise UsageError("for a proof, put {proof} in the solver command where its path goes")
    return words
