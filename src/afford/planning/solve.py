"""Finds a plan: regress, focus, ground, search, check, and widen the focus on failure."""

from __future__ import annotations

from collections.abc import Iterator

from afford.knowledge.net import Net
from afford.knowledge.runtime import UNIVERSE, TooManyRows
from afford.logic.formula import Term
from afford.logic.rewrite import names_in
from afford.planning import search
from afford.planning.focus import focus_on, restrict
from afford.planning.ground import Grounding
from afford.planning.heuristic import Relaxation
from afford.planning.prune import prune
from afford.planning.relevance import Relevant, is_plainly_impossible, regress
from afford.planning.states import StateSpace
from afford.planning.task import Result, Status, Task
from afford.planning.validate import Simulator

DEFAULT_BUDGET = 100_000
MOST_OPERATORS = 200_000

_FIRST_FEW, _WIDENING = 6, 4
# A focus that lacks something can take long to prove it, so it gets a small share of the budget.
_FOCUSED_BUDGET = 1_000


def solve(
    task: Task,
    *,
    optimal: bool = False,
    budget: int = DEFAULT_BUDGET,
    simulator: Simulator | None = None,
) -> Result:
    """`budget` bounds the states estimated in one search. `simulator` judges focused plans."""
    relevant = regress(task)
    if is_plainly_impossible(task.net, relevant):
        return Result(Status.UNSOLVABLE)
    simulator = simulator or Simulator(task.net, {action.name: action for action in task.actions})
    seeds = list(task.seeds)
    for small in () if optimal else focused_nets(task.net, relevant, seeds):
        result = _search(small, relevant, task.has_costs, False, min(budget, _FOCUSED_BUDGET))
        if result.status is Status.SOLVED:
            flaws = simulator.flaws(result.plan, task.goal)
            if not flaws:
                return result
            seeds += [name for flaw in flaws for name in names_in(flaw) if name not in seeds]
    return _search(task.net, relevant, task.has_costs, optimal, budget)


def focused_nets(net: Net, relevant: Relevant, seeds: list[Term]) -> Iterator[Net]:
    """Ever wider parts of the state, up to half of it. Seeds added meanwhile are tried first."""
    everything, few, retries = len(net[UNIVERSE].rows), _FIRST_FEW, 0
    tried: dict[Term, None] | None = None
    while few < everything:
        focus = focus_on(net, relevant, seeds, few)
        if 2 * len(focus) > everything:
            return
        if focus != tried:
            yield restrict(net, relevant, focus)
        tried = focus
        if retries < few and any(seed not in focus for seed in seeds):
            retries += 1
        else:
            few *= _WIDENING


def _search(net: Net, relevant: Relevant, has_costs: bool, optimal: bool, budget: int) -> Result:
    try:
        grounding = Grounding(net, relevant, MOST_OPERATORS)
    except TooManyRows:
        return Result(Status.GAVE_UP, limit=f"more than {MOST_OPERATORS:,} ground actions")
    operators, needed, slots = prune(grounding)
    space = StateSpace(grounding, operators, {literal >> 1 for literal in needed}, slots, has_costs)
    relaxation = Relaxation(grounding, space, needed, admissible=optimal)
    try:
        plan = (search.cheapest if optimal else search.greedy)(space, relaxation, budget)
    except search.OutOfBudget:
        return Result(Status.GAVE_UP, limit=f"{budget:,} states searched")
    if plan is None:
        return Result(Status.UNSOLVABLE)
    if not optimal:
        plan = search.shorten(space, plan)
    steps = tuple(operators[number].step for number in plan)
    return Result(Status.SOLVED, steps, search.plan_cost(space, plan))
