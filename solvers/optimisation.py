"""The best solution, by tightening a bound inside the solver. Every score is an exact integer."""

import math
from collections.abc import Iterator

from ..base import messages
from ..cnf import Model
from ..cnf.propagation import Contradiction
from ..encoders.objective import Costs, add_rounded_bound, costs_of, exact_bound, narrowed_to_score
from .backend import Backend
from .enumeration import Enumeration

_STEPS = 96
_MISSES_BEFORE_REPRICING = 20
_MISSES_BEFORE_EXACT_BOUND = 300


def best_solution(model: Model, backend: Backend) -> list[int] | None:
    """Aim near the ceiling, where most literals cost too much to matter, and lower the aim until it is met."""
    best = Enumeration(backend.start(model), model).next()
    if best is None:
        return None
    costs = costs_of(model)
    unit = math.gcd(*(model.objective or {}).values()) or 1
    budget = costs.budget(model.score(best)) // 256
    out_of_reach = costs.score_within(0) + 1
    while (better := model.score(best) + unit) < out_of_reach:
        messages.progress(f"the best is from {better - unit:,} to {out_of_reach - 1:,}")
        aim = max(better, min(costs.score_within(budget), out_of_reach - 1))
        found = next(solutions_scoring(model, backend, aim, costs), None)
        if found is None:
            out_of_reach, budget = aim, costs.budget(aim) * 3 // 2 + 1
        else:
            best = found
    return best


def solutions_scoring(model: Model, backend: Backend, least: int, costs: Costs | None = None) -> Iterator[list[int]]:
    """Every solution with that score or more. The solver sees a rounded bound, so each is scored again here."""
    costs = costs or costs_of(model)
    narrowed = narrowed_to_score(model, least, costs)
    if isinstance(narrowed, Contradiction):
        return
    solver = backend.start(narrowed)
    bound = solver.extension()
    add_rounded_bound(bound, costs, least, _STEPS)
    solver.load(bound)
    misses = 0
    for solution in Enumeration(solver, narrowed):
        if model.score(solution) >= least:
            yield solution
            continue
        # Near ties slip through the rounding. Prices for what is left see finer; failing that, add exactly.
        misses, bound = misses + 1, solver.extension()
        if misses == _MISSES_BEFORE_REPRICING:
            costs = costs_of(narrowed)
            if costs.budget(least) < 0:
                return
            add_rounded_bound(bound, costs, least, 2 * _STEPS)
        elif misses == _MISSES_BEFORE_EXACT_BOUND:
            backend.encode_into(bound, [exact_bound(bound, costs, least)])
        solver.load(bound)
