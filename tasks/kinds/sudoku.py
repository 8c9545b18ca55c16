from functools import partial

from ...decoders import sudoku as decoder
from ...encoders import sudoku as encoder
from ...puzzles.sudoku import formats, rules, setting, variations
from ..kind import Kind

KIND = Kind(
    "sudoku",
    read=formats.read,
    writers={
        "judge": formats.write_judge,
        "line": formats.write_line,
        "grid": formats.write_grid,
        "janko": formats.write_janko,
    },
    formulations={name: partial(encoder.encode, formulation=name) for name in encoder.FORMULATIONS},
    decode=decoder.decode,
    check=rules.check,
    render=decoder.render,
    board=decoder.board,
    read_answer=decoder.read_answer,
    random=variations.random_puzzle,
    unique=setting.unique_puzzle,
    refute=encoder.refute,
    shared_rules=encoder.rules_and_givens,
    edits=variations.edits,
)
