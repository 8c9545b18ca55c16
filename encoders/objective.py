"""An objective restated as costs that are small and never negative, by Lagrangian relaxation.

Give each exactly-one and at-most-one group a price. A solution's score is then a ceiling, less a
cost for each true literal, less the price of each group that it leaves empty. That is an identity
in integers whatever the prices are, so floats may look for good prices without touching any result.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from ..cnf import Constraint, Formula, Model, Sum
from ..cnf.propagation import Contradiction, propagate

_SCALE = 256
"""Costs count in this fraction of a point, since the best prices are seldom whole."""
_TEMPERATURES = [0.1 * 0.6**step for step in range(11)]
_ROUNDS_A_TEMPERATURE = 25


class Costs(NamedTuple):
    ceiling: int
    of_literals: dict[int, int]
    of_vacancies: list[tuple[Sequence[int], int]]
    choices: list[Sequence[int]]
    """Disjoint groups with exactly one true literal each."""

    def budget(self, score: int) -> int:
        """What a solution may cost and still reach the score."""
        return self.ceiling - score * _SCALE

    def score_within(self, budget: int) -> int:
        return (self.ceiling - budget) // _SCALE


def costs_of(model: Model) -> Costs:
    """The model's fixed literals must have left its constraints already."""
    objective, variables = model.objective or {}, model.open_variables
    ceiling = _SCALE * model.score(literal for literal in model.fixed if literal > 0)
    cost = {v: _SCALE * (objective.get(-v, 0) - objective.get(v, 0)) for v in variables}
    groups = [
        c for c in (r.constraint for r in model.requirements) if c.high == 1 and c.is_unweighted and min(c.literals) > 0
    ]
    price = [0] * len(groups)

    def reprice(index: int, change: int) -> None:
        price[index] += change
        for variable in groups[index].literals:
            cost[variable] += change

    def level() -> None:
        """Move each price until its group's cheapest variable is free. An optional group's stays at 0 or above."""
        for index in sorted(range(len(groups)), key=lambda index: -groups[index].low):
            change = -min(cost[variable] for variable in groups[index].literals)
            reprice(index, change if groups[index].low else max(change, -price[index]))

    level()
    for index, change in enumerate(_better_prices(groups, cost, price)):
        reprice(index, change if groups[index].low else max(change, -price[index]))
    level()

    ceiling += sum(price) - sum(value for value in cost.values() if value < 0)
    choices, taken = [], set[int]()
    for group in groups:
        if group.low and taken.isdisjoint(group.literals):
            choices.append(group.literals)
            taken.update(group.literals)
    return Costs(
        ceiling,
        {v if value > 0 else -v: abs(value) for v, value in cost.items() if value},
        [(group.literals, paid) for group, paid in zip(groups, price, strict=True) if paid and not group.low],
        choices,
    )


def _better_prices(groups: list[Constraint], cost: dict[int, int], price: list[int]) -> list[int]:
    """Changes that bring the prices near the linear relaxation's: Sinkhorn's scaling, as it cools."""
    spread = max(cost.values(), default=0)
    if spread <= 0:
        return []
    left = {variable: value / spread for variable, value in cost.items()}
    changes = [0.0] * len(groups)
    for temperature in _TEMPERATURES:
        weight = {v: math.exp(min(-value / temperature, 200)) for v, value in left.items()}
        members = [[v for v in group.literals if weight[v] > 1e-9] for group in groups]
        before = list(changes)
        for _ in range(_ROUNDS_A_TEMPERATURE):
            for index, (group, likely) in enumerate(zip(groups, members, strict=True)):
                wanted = math.log(sum([weight[v] for v in likely]) + 1e-3)
                if not group.low:
                    wanted = max(wanted, -(price[index] / spread + changes[index]) / temperature)
                if abs(wanted) > 2e-3:
                    changes[index] += wanted * temperature
                    factor = math.exp(-wanted)
                    for variable in likely:
                        weight[variable] *= factor
        for group, old, new in zip(groups, before, changes, strict=True):
            for variable in group.literals:
                left[variable] += new - old
    return [round(change * spread) for change in changes]


def narrowed_to_score(model: Model, score: int, costs: Costs | None = None) -> Model | Contradiction:
    """Less the literals that no solution with that score can afford."""
    costs = costs or costs_of(model)
    if costs.budget(score) < 0:
        return Contradiction(f"no solution scores more than {costs.score_within(0)}")
    return propagate(model, [-literal for literal, cost in costs.of_literals.items() if cost > costs.budget(score)])


def add_rounded_bound(formula: Formula, costs: Costs, score: int, steps: int) -> None:
    """Bound the costs with a unary counter. They are rounded down, so no solution that reaches the score is lost."""
    budget = costs.budget(score)
    unit = budget // steps + 1
    most = budget // unit
    rounded = {literal: cost // unit for literal, cost in _with_vacancies(formula, costs).items()}
    terms = [_levels(formula, {lit: rounded.pop(lit, 0) for lit in group}, most) for group in costs.choices]
    terms += [{cost: literal} for literal, cost in rounded.items() if cost]

    so_far: dict[int, int] = {}  # a total, and the variable for "the terms so far cost that or more"
    for levels in filter(None, terms):
        sums = defaultdict(list)
        for total, reached in [(0, 0), *so_far.items()]:
            for cost, incurred in [(0, 0), *levels.items()]:
                sums[total + cost].append([-literal for literal in (reached, incurred) if literal])
                if total + cost > most:
                    break
        so_far = {total: formula.new_variable() for total in sorted(sums) if 0 < total <= most}
        for total, reasons in sums.items():
            for reason in reasons if total else ():
                formula.add([*reason, so_far[total]] if total <= most else reason)


def _levels(formula: Formula, cost: dict[int, int], most: int) -> dict[int, int]:
    """For an exactly-one group, a variable for "costs this or more" at each of its costs, lowest first."""
    levels = {value: formula.new_variable() for value in sorted(set(cost.values())) if 0 < value <= most}
    for value, variable in levels.items():
        formula.add([variable, *(literal for literal in cost if cost[literal] < value)])
        formula.add_all(2, [(-variable, -literal) for literal in cost if cost[literal] < value])
    formula.add_all(1, [(-literal,) for literal in cost if cost[literal] > most])
    return levels


def exact_bound(formula: Formula, costs: Costs, score: int) -> Constraint:
    return Sum(_with_vacancies(formula, costs), at_most=costs.budget(score))


def _with_vacancies(formula: Formula, costs: Costs) -> dict[int, int]:
    """Every cost on a literal, with a new variable for each group that may stay empty."""
    listed = dict(costs.of_literals)
    for literals, price in costs.of_vacancies:
        vacant = formula.new_variable()
        formula.add([vacant, *literals])
        formula.add_all(2, [(-vacant, -literal) for literal in literals])
        listed[vacant] = price
    return listed
