import json
import shutil
import signal
from pathlib import Path
from random import Random

import pytest
from driving import CASES, FIXTURES, children_of, example, is_gone, needs, on_linux, run, script, started, wait_until

from puzzlesat import BadInput, UsageError
from puzzlesat.bench.campaign import run_campaign
from puzzlesat.bench.experiment import read_experiment, runs_of
from puzzlesat.bench.measure import shuffled
from puzzlesat.bench.results import MEASURES, read_rows
from puzzlesat.cnf import Formula

RESULTS = Path("results.jsonl")
ENDLESS = str(CASES / "number-cross/typo-none-14.in")


def campaign(**part):
    return run_campaign(runs_of([part]), RESULTS, jobs=2)


def test_every_measure_is_recorded_and_repeats_differ():
    rows = campaign(kind="number-cross", sizes=[9], pb=["adder", "exact-mdd"], repeats=2)
    assert len(rows) == 4 and all(row["status"] == "solved" and row["machine"] for row in rows)
    assert all(row[measure] > 0 for row in rows for measure in MEASURES)
    assert len({row["clauses"] for row in rows}) == 2 and len({row["propagations"] for row in rows}) == 4
    assert "python-sat" in rows[0]["versions"] and read_rows(RESULTS) == rows


def test_shuffling_keeps_the_formula():
    formula = Formula(4)
    for clause in (1, -2), (2, 3, -4), (-1, 4), (3,):
        formula.add(clause)
    other, renamed = shuffled(formula, Random(1))
    back = {new * sign: old * sign for old, new in enumerate(renamed) for sign in (1, -1)}
    assert list(other) != list(formula) and {tuple(back[x] for x in clause) for clause in other} == set(formula)


@on_linux
def test_a_failure_is_a_row():
    assert campaign(kind="number-cross", files=[ENDLESS], timeout=1)[0]["status"] == "timeout"
    assert campaign(kind="sudoku", sizes=[4], external=[script("broken", "kill -ABRT $$")])[0]["status"] == "crash"
    assert campaign(kind="number-cross", sizes=[50], memory=100)[0]["status"] in ("memory", "crash")
    assert campaign(kind="number-cross", files=[ENDLESS], presolve=True)[0]["status"] == "no-solution"


@needs("minisat")
def test_configurations_that_disagree_are_an_error():
    liar = script("liar", "echo s UNSATISFIABLE")
    assert "disagree" in run(f"bench sudoku --size 4 --external minisat --external {liar}", code=3)[1]
    assert len(read_rows(RESULTS)) == 2 and read_rows(RESULTS)[0]["decisions"]
    assert "disagree" in run(f"report {RESULTS}", code=3)[1]


@on_linux
def test_a_killed_campaign_resumes_and_loses_nothing():
    command = "bench sudoku --size 4 --seeds 1-10"
    with started(command) as process:
        wait_until(lambda: RESULTS.exists() and RESULTS.read_text().count("\n") >= 2)
        process.kill()
    before = RESULTS.read_text()
    RESULTS.write_text(before + before[:50])  # as if it had died in mid-row
    assert "resuming" in run(command)[1]
    assert RESULTS.read_text().startswith(before)
    assert (
        len({json.loads(line)["id"] for line in RESULTS.read_text().splitlines()})
        == RESULTS.read_text().count("\n")
        == 10
    )


@on_linux
def test_ctrl_c_leaves_no_process_and_no_row():
    with started(f"bench number-cross {ENDLESS} --pb adder,bdd --jobs 2") as process:
        workers = wait_until(lambda: len(found := children_of(process.pid)) == 2 and found)
        process.send_signal(signal.SIGINT)
        assert process.wait(20) == 130
    wait_until(lambda: all(map(is_gone, workers)))
    assert RESULTS.read_text() == ""


def test_some_other_file_is_never_appended_to():
    RESULTS.write_text("my notes")
    assert "line 1" in run("bench sudoku --size 4", code=1)[1]
    assert RESULTS.read_text() == "my notes"


def test_an_experiment_file_names_files_from_its_own_folder():
    Path("study/grids").mkdir(parents=True)
    Path("study/grids/two.txt").write_text(example("sudoku") + "\n" + example("sudoku"))
    Path("study/grids/two.out").write_text("an answer")
    Path("study/e.toml").write_text('kind = "sudoku"\nfiles = "grids"\n[[part]]\namo = "all"\n[[part]]\nrepeats = 3\n')
    assert len(runs_of(read_experiment(Path("study/e.toml")))) == 2 * 7 + 2 * 3


def test_an_experiment_of_every_released_format_version_still_opens():
    """Its runs keep their ids too, or a stored campaign would not resume."""
    for name in "experiment-v1.toml", "results-v1.jsonl":
        shutil.copy(FIXTURES / name, name)
    runs = runs_of(read_experiment(Path("experiment-v1.toml")))
    assert {run.id for run in runs} == {row["id"] for row in read_rows(Path("results-v1.jsonl"))}


@pytest.mark.parametrize(
    "text, error, words",
    [
        ('kind = "sudoku"\nsize = 4', BadInput, "Did you mean sizes"),
        ('kind = "sudoku"\nsizes = [4]\ntimeout = "long"', BadInput, "timeout"),
        ('kind = "sudoku"\nsizes = [4]\namo = "lader"', UsageError, "Did you mean ladder"),
        ('kind = "sudoku"', UsageError, "no sudoku instances"),
        ("version = 2", BadInput, "newer"),
        ("kind = \n", BadInput, "line 1"),
    ],
)
def test_a_faulty_experiment_is_refused_before_it_starts(text, error, words):
    Path("e.toml").write_text(text)
    with pytest.raises(error, match=words):
        runs_of(read_experiment(Path("e.toml")))
