from pathlib import Path
from xml.etree import ElementTree

import pytest
from driving import KINDS, example, sample

import puzzlesat
from puzzlesat import Board, UsageError
from puzzlesat.decoders import pictures, terminal


def texts(svg):
    return [element.text for element in ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")]


@pytest.mark.parametrize("ending, start", [("svg", b"<svg"), ("png", b"\x89PNG"), ("pdf", b"%PDF")])
@pytest.mark.parametrize("kind", KINDS)
def test_a_blank_puzzle_and_its_solution(kind, ending, start):
    sample(kind).picture(f"blank.{ending}")
    puzzlesat.solve(sample(kind)).picture(f"solved.{ending}")
    blank, solved = Path(f"blank.{ending}").read_bytes(), Path(f"solved.{ending}").read_bytes()
    assert blank.startswith(start) and solved.startswith(start) and blank != solved


def test_a_notebook_sees_every_digit():
    solution = puzzlesat.solve(sample("sudoku")).solution
    assert sorted(texts(solution._repr_svg_())) == sorted("123456789" * 9)
    assert sorted(texts(sample("sudoku")._repr_svg_())) == sorted(d for d in example("sudoku").split() if d != "0")


def test_a_difference_is_two_boards_with_the_same_marks():
    svg = puzzlesat.explain(puzzlesat.read("rectangles", "2 . .\n. 2 ?\n".replace("?", "2")))._repr_svg_()
    assert len(texts(svg)) == 6 and svg.count("#d92b2b") == 8


def test_text_stays_text():
    assert texts(pictures.svg([Board((1, 1), {(1, 1): "<b>&\n"})])) == ["<b>&\\n"]
    pictures.save([Board((1, 1), {(1, 1): r"$\nonsense{$"})], "a.png")
    assert Path("a.png").stat().st_size


def test_an_unknown_ending_is_refused():
    with pytest.raises(UsageError, match="svg"):
        sample("sudoku").picture("a.jpg")


def test_the_terminal_drawing():
    solution = puzzlesat.solve(puzzlesat.read("rectangles", "2 . 1\n3 . .\n")).solution
    assert solution.show() == "┌───────┬───┐\n│ 2     │ 1 │\n├───────┴───┤\n│ 3         │\n└───────────┘\n"
    board = Board((1, 2), {(1, 1): 4, (1, 2): 5}, shaded={(1, 1)}, top_labels=[4, 0], right_labels=[5])
    assert terminal.draw(board) == " 4  0\n[4] 5   5\n"
    assert "\x1b[7m[4]" in terminal.draw(board, colour=True)
