import pytest
from driving import ANSWERS, FRAME, KINDS, example, run, sample

from puzzlesat import BadInput, check, read

OPEN_ROW = ". . . . . . . . .\n"
OPEN_GARDEN = ". . . . .\n"
CROSS, SUDOKU = (ANSWERS[kind].splitlines(True) for kind in ("number-cross", "sudoku"))


@pytest.mark.parametrize("option", ["", "--show", "--all"])
@pytest.mark.parametrize("kind", KINDS)
def test_what_solve_prints_is_right(kind, option):
    assert check(sample(kind), run(f"solve {kind} {option}", example(kind))[0]) == (True, "right")


@pytest.mark.parametrize(
    "kind, answer, ok, words",
    [
        ("number-cross", "".join(CROSS[::-1]), False, "the white cells of row 1 make"),
        ("number-cross", CROSS[0] + OPEN_ROW * 8, True, "can still be completed"),
        ("number-cross", "0" + OPEN_ROW[1:] + OPEN_ROW * 8, False, "cannot be completed"),
        ("number-cross", "No solution\n", False, "has a solution"),
        ("sudoku", "".join(SUDOKU[::-1]), False, "row 1, column 3 is given as 7"),
        ("sudoku", SUDOKU[0] + OPEN_ROW * 8, True, "can still be completed"),
        ("sudoku", "8" + OPEN_ROW[1:] + OPEN_ROW * 8, False, "two 8s in row 1"),
        ("sudoku", "1" + OPEN_ROW[1:] + OPEN_ROW * 8, False, "cannot be completed"),
        ("sudoku", ANSWERS["sudoku"].replace(" ", "").replace("\n", ""), True, "right"),
        ("rectangles", example("rectangles"), True, "can still be completed"),
        ("rectangles", FRAME.replace("| 2| 3      | 2|", "| 2  3        2|"), True, "can still be completed"),
        ("rectangles", FRAME.replace("| 3      |", "| 3|     |"), False, "holds no clue"),
        ("rectangles", "Total solutions: 2\n", False, "solutions is 1"),
        ("starfruit", "8\n", False, "the best total is 9"),
        ("starfruit", ". . * . .\n" + OPEN_GARDEN * 4, True, "can still be completed"),
        ("starfruit", "* . . . .\n" + OPEN_GARDEN * 4, False, "at most 8, but the best total is 9"),
        ("starfruit", "* . * . .\n" + OPEN_GARDEN * 4, False, "hits the one at row 1, column 3"),
        ("starfruit", "- - - - -\n" * 5, False, "0 starfruits"),
    ],
)
def test_verdicts(kind, answer, ok, words):
    verdict = check(sample(kind), answer)
    assert verdict.ok == ok and words in verdict.message


def test_claims_about_the_number_of_solutions():
    assert check(read("rectangles", example("rectangles-many")), "Enter the puzzle:\nTotal solutions: 9\n")
    assert check(read("number-cross", example("number-cross-typo")), "No solution\n")
    two, frame = read("rectangles", "2 .\n. 2\n"), "+--+--+\n| 2   |\n+--+--+\n|    2|\n+--+--+\n"
    assert check(two, frame) and not check(two, "One solution:\n" + frame)


@pytest.mark.parametrize("kind", KINDS)
def test_an_answer_of_the_wrong_shape_is_bad_input(kind):
    for answer in "", "1 0\n0 1\n", "Some title\n", "no solution\n1 2 3\n":
        with pytest.raises(BadInput):
            check(sample(kind), answer)


def test_a_wall_inside_a_rectangle_and_a_heading_with_no_frame():
    square = read("rectangles", "4 .\n. .\n")
    assert "a wall stands inside" in check(square, "+--+--+\n| 4|  |\n+  +  +\n|     |\n+--+--+\n").message
    with pytest.raises(BadInput):
        check(square, "One solution:\n")
