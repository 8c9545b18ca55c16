"""Timing whole processes against each other, and printing the ratios."""

import os
import signal
import statistics
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

_LONG_SECONDS = 3


class Command(NamedTuple):
    words: list[str]
    stdin: Path | None = None


class Case(NamedTuple):
    """`commands` has ours first. `answer_in` reduces an output to what all of them must agree on."""

    name: str
    commands: dict[str, Command]
    answer_in: Callable[[str], object]


class Timing(NamedTuple):
    seconds: float
    megabytes: float
    output: str | None
    """None if it was cut off."""


def timed(command: Command, cutoff: float) -> Timing:
    with tempfile.TemporaryFile("w+") as out, open(command.stdin or os.devnull) as stdin:
        started = time.perf_counter()
        process = subprocess.Popen(command.words, stdin=stdin, stdout=out, stderr=subprocess.DEVNULL)
        timer = threading.Timer(cutoff, os.kill, [process.pid, signal.SIGKILL])
        timer.start()
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        timer.cancel()
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode and seconds < cutoff:
            raise SystemExit(f"{' '.join(command.words)} exited with {process.returncode}")
        out.seek(0)
        return Timing(min(seconds, cutoff), usage.ru_maxrss / 1024, None if process.returncode else out.read())


def race(case: Case, repeats: int, cutoff: float) -> dict[str, Timing]:
    """Each command's median run. They take turns, so that a busy moment hits them alike."""
    runs: dict[str, list[Timing]] = {name: [] for name in case.commands}
    for _ in range(repeats):
        for name, command in case.commands.items():
            if sum(run.seconds for run in runs[name]) < max(_LONG_SECONDS, cutoff / 4):
                runs[name].append(timed(command, cutoff))
    outputs = [run.output for timings in runs.values() for run in timings if run.output is not None]
    if len(answers := {case.answer_in(output) for output in outputs}) > 1:
        raise SystemExit(f"the answers to {case.name} differ: {str(answers)[:300]}")
    return {name: sorted(timings, key=lambda run: run.seconds)[len(timings) // 2] for name, timings in runs.items()}


def report(title: str, cases: list[Case], repeats: int, cutoff: float) -> None:
    """A Markdown table. A ratio is the peer's time over ours; `>` marks a run that was cut off."""
    ours, *peers = cases[0].commands
    headings = [f"{ours} s", "MB", *(f"{peer} s | MB | ratio" for peer in peers)]
    print(f"\n| {title} | {' | '.join(headings)} |\n|---|{'--:|' * (2 + 3 * len(peers))}")
    ratios: dict[str, list[float]] = {peer: [] for peer in peers}
    for case in cases:
        timings, cells = race(case, repeats, cutoff), []
        for name, (seconds, megabytes, output) in timings.items():
            cells += [f"{'>' * (output is None)}{seconds:.2f}", f"{megabytes:.0f}"]
            if name in ratios:
                ratios[name].append(seconds / timings[ours].seconds)
                cells.append(f"{ratios[name][-1]:.1f}")
        print(f"| {case.name} | {' | '.join(cells)} |", flush=True)
    if peers and len(cases) > 1:
        means = " | ".join(f"| | **{statistics.geometric_mean(values):.1f}**" for values in ratios.values())
        print(f"| geometric mean | | | {means} |")
