"""Reading what a SAT, MaxSAT or pseudo-Boolean solver printed."""

import re

from ..base.errors import BadInput, Undecided, quote

_STATUSES = {
    "SATISFIABLE": True,
    "SAT": True,
    "OPTIMUM FOUND": True,
    "UNSATISFIABLE": False,
    "UNSAT": False,
    "UNKNOWN": None,
    "INDET": None,
    "INDETERMINATE": None,
    "TIMEOUT": None,
    "UNSUPPORTED": None,
}
_LITERAL = re.compile(r"([-~]?)x?([0-9]{1,10})")


def read_verdict(output: str, variables: int) -> set[int] | None:
    """The true variables of the last model, or None for "unsatisfiable". The caller checks the model."""
    statuses: set[bool | None] = set()
    marked: list[tuple[int, list[str]]] = []
    bare: list[tuple[int, list[str]]] = []
    for number, line in enumerate(output.splitlines(), 1):
        first, *rest = words = line.split() or ["c"]
        status = " ".join(rest if first == "s" else words).upper()
        if status in _STATUSES or first == "s":
            statuses.add(_STATUSES.get(status))
        elif first == "v":
            marked.append((number, rest))
        elif first == "o":
            marked.append((number, ["0"]))  # an optimiser's next model follows
        elif _LITERAL.match(first):
            bare.append((number, words))

    listed = marked if any(words != ["0"] for _, words in marked) else bare
    if len(statuses) > 1:
        raise BadInput("the solver's output holds more than one verdict")
    if None in statuses:
        raise Undecided("the solver did not decide the formula")
    if False in statuses:
        if listed is marked:
            raise BadInput("the solver's output says unsatisfiable, and yet holds a model")
        return None
    if not statuses and not listed:
        raise Undecided("the solver's output holds no verdict")
    return _last_model(listed, variables)


def _last_model(lines: list[tuple[int, list[str]]], variables: int) -> set[int]:
    model: set[int] = set()
    ended = False
    for number, words in lines:
        if len(words) == 1 and len(words[0]) == variables > 1 and not words[0].strip("01"):  # MaxSAT, 2022
            model, ended = {v for v, bit in enumerate(words[0], 1) if bit == "1"}, True
            continue
        for word in words:
            match = _LITERAL.fullmatch(word)
            if not match:
                raise BadInput(f"{quote(word)} in the model is no literal", number)
            literal = -int(match[2]) if match[1] else int(match[2])
            if abs(literal) > variables:
                raise BadInput(f"the model sets variable {abs(literal)}; the formula has {variables}", number)
            if not literal:
                ended = True
                continue
            if ended:
                model, ended = set(), False
            if -literal in model:
                raise BadInput(f"the model makes variable {abs(literal)} both true and false", number)
            model.add(literal)
    return {literal for literal in model if literal > 0}
