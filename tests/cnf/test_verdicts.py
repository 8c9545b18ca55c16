import pytest

from puzzlesat import BadInput, Undecided
from puzzlesat.cnf.verdicts import read_verdict


@pytest.mark.parametrize(
    "output",
    [
        "c hello\ns SATISFIABLE\nv 1 -2\nc between\nv 3 0\n",
        "v 1 -2 3 -4 0\r\ns SATISFIABLE\r\n",
        "SAT\n1 -2 3 0\n",
        "sat\n1 -2 3 -4 \n",
        "1 3",
        "o 9\nv -1 2 0\no 4\nv 1 -2 3 0\ns OPTIMUM FOUND\n",
        "v -x1 x2\no 9\nv x1 -x2 x3\no 4\ns OPTIMUM FOUND\n",
        "s OPTIMUM FOUND\no 3\nv 1010\n",
        "Banner of some solver\n12 conflicts\ns SATISFIABLE\nv 1 3 0\n",
    ],
)
def test_models(output):
    assert read_verdict(output, 4) == {1, 3}


@pytest.mark.parametrize("output", ["c\ns UNSATISFIABLE\n", "UNSAT\n", "unsat\n"])
def test_no_model(output):
    assert read_verdict(output, 4) is None


@pytest.mark.parametrize("output", ["", "c UNSATISFIABLE\n", "s UNKNOWN\nv 1 0", "INDET\n", "unknown\n", "s UNSATISF"])
def test_no_verdict(output):
    with pytest.raises(Undecided):
        read_verdict(output, 4)


@pytest.mark.parametrize("output", ["v 1 -1 0", "v 5 0", "v 1 two", "s SATISFIABLE\ns UNSATISFIABLE", "UNSAT\nv 1 0"])
def test_nonsense(output):
    with pytest.raises(BadInput):
        read_verdict(output, 4)
