"""Runs one function in one state, beside what its manual says should come of it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

from afford.body.calls import Call
from afford.errors import AffordError
from afford.knowledge.laws import Broken
from afford.knowledge.net import show_row
from afford.knowledge.runtime import Fact, Fault
from afford.logic.formula import Formula, Row, Term
from afford.logic.theory import ROUTE
from afford.model.builtins import PLACEMENTS
from afford.model.kind import Function
from afford.world.changes import change
from afford.world.compiled import compiled
from afford.world.effects import make
from afford.world.facts import all_facts
from afford.world.performing import perform
from afford.world.scripting import Refused
from afford.world.stage import DRAWS, Consulted, Event, Stage

EXISTS = " exists"
"""Stands among the facts for each item, with its kind as the value."""
_MOST_SHOWN = 12

Facts = Mapping[Fact, Any]


class Run(NamedTuple):
    """`base` is what the effect alone leaves, before any script. Where the change was refused,
    `found` is None and `reason` says why; that `is_fault` unless the manual need not tell of it."""

    state: Stage
    inputs: Row
    consulted: list[Formula]
    has_drawn: bool = False
    base: Facts = MappingProxyType({})
    wanted: Facts = MappingProxyType({})
    found: Facts | None = None
    reason: str = ""
    is_fault: bool = False
    made: frozenset[str] = frozenset()


def run_once(state: Stage, function: Function, inputs: Row) -> Run:
    run, call = Run(state, inputs, []), call_of(function, inputs)
    try:
        wanted = _after(state, function.effect, function, inputs)
        base = _after(state, function.before_script or function.effect, function, inputs)
    except Broken as broken:
        return run._replace(reason=f"{call} failed: {broken}")
    except Fault as fault:
        reason = f"its requirements allow {call}, but its effect cannot be made: {fault}"
        return run._replace(reason=reason, is_fault=True)

    def hear(event: Event) -> None:
        run.consulted.extend([event.formula] if isinstance(event, Consulted) else [])

    twin = state.fork()
    twin.listeners.append(hear)
    try:
        with change(twin):
            delta = compiled(twin.net.reasoner, function).effect(twin.net, *inputs)
            perform(twin, str(inputs[1]), call, function, delta)
    except (Fault, AffordError) as fault:
        if isinstance(fault, Broken | Refused) or not function.script:
            return run._replace(reason=f"{call} failed: {fault}", has_drawn=bool(function.script))
        return run._replace(reason=f"its requirements allow {call}, but {fault}", is_fault=True)
    has_drawn = twin.net[DRAWS].rows != state.net[DRAWS].rows
    run = run._replace(made=frozenset(twin.items()).difference(state.items()))
    return run._replace(has_drawn=has_drawn, base=base, wanted=wanted, found=_facts(twin, state))


def call_of(function: Function, inputs: Row) -> Call:
    return Call(str(inputs[0]), function.name.removeprefix("on "), inputs[2:])


def difference(run: Run, function: Function) -> str:
    """In words, or nothing."""
    wanted, found = run.wanted, run.found
    if found is None:
        return run.reason * run.is_fault

    # A kind under `may_change` covers the items of it that come or go.
    loose = {
        row[0]
        for facts in (wanted, found)
        for (key, row), kind in facts.items()
        if key == EXISTS
        and kind in function.may_change
        and not ((key, row) in found and run.state.has_item(row[0]))
    }

    unsaid = _with_routed(run.state, function.may_change)

    def differs(fact: Fact) -> bool:
        # A function class that moves an item rewrites its placement, which need not be declared.
        is_moved = fact[0] in PLACEMENTS and function.behaviour
        is_excused = fact[0].removeprefix("=") in unsaid or is_moved
        return wanted.get(fact) != found.get(fact) and not is_excused and loose.isdisjoint(fact[1])

    every = [fact for fact in {**found, **wanted} if differs(fact)]
    if any(key == EXISTS for key, _ in every):
        every = [fact for fact in every if fact[0] == EXISTS]
    stated = [fact for fact in every if fact[0] not in run.state.net.reasoner.rules]
    if function.may_change and not stated:
        return ""
    parts = [
        f"{_shown(fact, facts[fact])} {verb[fact[0] == EXISTS]}"
        for facts, verb in (
            (found, ("holds", "exists")),
            (wanted, ("does not hold", "does not exist")),
        )
        for fact in (stated or every)[:_MOST_SHOWN]
        if fact in facts
    ]
    call = call_of(function, run.inputs)
    return f"after {call}, {' and '.join(parts)}, against its effect" if parts else ""


def _with_routed(state: Stage, names: Sequence[str]) -> list[str]:
    """A route passes a change on, which the function cannot know of."""
    found = list(names)
    for name in found:
        onward = {str(row[3]) for row in state.net[ROUTE].rows if row[1] == name}
        found += onward.difference(found)
    return found


def described(run: Run) -> str:
    """What is true of the item, the caller and the arguments before the call."""
    about = {term for term in run.inputs if run.state.has_item(term)}
    facts = all_facts(run.state).items()
    shown = sorted(show_row(*f, v) for f, v in facts if f[0][0] != "+" and about.intersection(f[1]))
    return " ".join(shown)


def _shown(fact: Fact, value: Any) -> str:
    return f"{fact[1][0]} ({value})" if fact[0] == EXISTS else show_row(*fact, value)


def _after(state: Stage, effect: Formula, function: Function, inputs: Row) -> Facts:
    twin = state.fork()
    with change(twin):
        delta = twin.net.reasoner.effect(effect, function.action.variables)(twin.net, *inputs)
        make(twin, delta, str(inputs[1]), inputs[0])
    return _facts(twin, state)


def _facts(stage: Stage, before: Stage) -> Facts:
    """New items are numbered by kind and state, whatever a script has named them."""
    names: dict[Term, Term] = {}
    facts = all_facts(stage) | {(EXISTS, (item,)): stage.kind(item).name for item in stage.items()}
    new = [item for item in stage.items() if not before.has_item(item)]

    def gist(item: str) -> list[str]:
        own = ((key, row, value) for (key, row), value in facts.items() if item in row)
        return sorted(
            str((key, [t for t in row if t not in new], value)) for key, row, value in own
        )

    for item in sorted(new, key=gist):
        kind = stage.kind(item).name
        names[item] = f"new_{kind}_{1 + sum(stage.kind(other).name == kind for other in names)}"
    return {
        (key, tuple(names.get(term, term) for term in row)): names.get(value, value)
        for (key, row), value in facts.items()
        if key[0] != "+"
    }
