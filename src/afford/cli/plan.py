"""`afford plan`"""

import json
import sys
from pathlib import Path

from afford.cli.common import AsJson, Exit
from afford.errors import AffordError, count_of
from afford.formats.pddl_world import read_pddl
from afford.planning.diagnose import diagnose, in_words
from afford.planning.solve import DEFAULT_BUDGET, solve
from afford.planning.task import PlanStep, Status, Task


def plan(
    domain: Path,
    problem: Path,
    /,
    *,
    optimal: bool = False,
    budget: int = DEFAULT_BUDGET,
    as_json: AsJson = False,
) -> Exit:
    """Print a plan for a PDDL problem.

    Parameters
    ----------
    domain
        The domain's file.
    problem
        The problem's file.
    optimal
        Find a cheapest plan, which can take much longer.
    budget
        Give up after searching this many states.
    """
    if budget < 1:
        raise AffordError(f"--budget is a whole number from 1, not {budget}")
    task = Task.of(read_pddl(domain, problem))
    result = solve(task, optimal=optimal, budget=budget)
    if result.status is Status.GAVE_UP:
        print(f"Gave up at the limit of {result.limit}.", file=sys.stderr)
        return Exit.GAVE_UP
    if result.status is Status.UNSOLVABLE:
        chain = diagnose(task)
        why = in_words(chain, "no action") if chain else "No order of actions meets the whole goal."
        print(f"No plan exists. {why}", file=sys.stderr)
        return Exit.FAILED
    if as_json:
        print(_nested(result.plan))
    else:
        print(
            *result.plan, f"; {count_of(len(result.plan), 'action')}, cost {result.cost}", sep="\n"
        )
    return Exit.DONE


def _nested(steps: tuple[PlanStep, ...]) -> str:
    """Written by hand, since a long plan nests deeper than `json` will go."""
    opened = "".join(f'{{"action": {json.dumps(str(step))}, "next": ' for step in steps)
    return f'{{"plan": {opened}null{"}" * len(steps)}}}'
