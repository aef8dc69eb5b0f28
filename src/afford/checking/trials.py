"""Calls each function of a kind in a state that allows it, and holds what changed to its manual."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from afford.body.calls import Call
from afford.checking.bench import CALLER, ITEM, bench_for
from afford.checking.states import Mender, contradiction, is_fixed
from afford.errors import AffordError, Where
from afford.formats.catalog import Catalog
from afford.knowledge.laws import Broken
from afford.knowledge.net import show_row
from afford.knowledge.runtime import Fact, Fault
from afford.logic.formula import And, Compare, Formula, Row
from afford.logic.rewrite import conjuncts, free_variables, lookups_in, substitute
from afford.model.builtins import PLACEMENTS
from afford.model.kind import Function, Kind
from afford.model.whereabouts import apply_lawfully
from afford.world.compiled import compiled
from afford.world.facts import all_facts
from afford.world.link import LocalLink
from afford.world.opening import open_world
from afford.world.stage import Stage
from afford.world.traits import traits_of

_MOST_CALLS = 200
_SAMPLES: dict[str, tuple[Any, ...]] = {"number": (1, 0, 10, -1), "text": ("hello",)}


class Verdict(NamedTuple):
    function: str
    result: Literal["ok", "untrue", "not tried"]
    detail: str
    where: Where | None


def try_kind(kind: Kind, catalog: Catalog) -> list[Verdict]:
    try:
        stage = open_world(bench_for(kind, catalog), seed=0, walker=None)
    except AffordError as error:
        if not kind.laws:
            raise
        # Its laws may ask for things that only a real world has.
        detail = error.message
        return [Verdict(f.name, "not tried", detail, f.where) for f in kind.functions]
    if stage.has_item(ITEM):
        try:
            list(traits_of(stage, ITEM))
        except AffordError as error:
            raise AffordError(
                f"an annotation fails: {error.message}", kind.annotations[0].where
            ) from None
    return [Verdict(f.name, *_try(stage, f), f.where) for f in kind.functions]


def _try(stage: Stage, function: Function) -> tuple[Literal["ok", "untrue", "not tried"], str]:
    if clash := contradiction(function.requires):
        return "untrue", f"no state allows it, since it requires {' and '.join(map(str, clash))}"
    mender, condition = Mender(), compiled(stage.net.reasoner, function).condition
    detail = "found no state that meets its requirements"
    for inputs in itertools.islice(_inputs(stage, function), _MOST_CALLS):
        binding = function.action.bind(inputs)
        # An effect needs the values that it reads, which a world may well give.
        values = [v for v in lookups_in(substitute(function.effect, binding)) if _is_ground(v)]
        given = [Compare("=", value, value) for value in values]
        ready = mender.state_for(stage, And((substitute(condition, binding), *given)))
        if ready is None:
            continue
        try:
            difference = _difference(ready.fork(), function, inputs)
        except _Inconclusive as refusal:
            detail = str(refusal)
            continue
        return ("untrue", difference) if difference else ("ok", "")
    return "not tried", detail


class _Inconclusive(Exception):
    """The call failed for a reason that its manual need not state, such as a lack of room."""


def _is_ground(value: Any) -> bool:
    return not free_variables(Compare("=", value, 0))


def _inputs(stage: Stage, function: Function) -> Iterator[Row]:
    """The item, a caller and arguments, of the right kinds."""
    if not stage.has_item(ITEM):
        return
    finite = tuple(arg.var for arg in function.args if not arg.is_open)
    parts: list[Formula] = compiled(stage.net.reasoner, function).decidable
    fixed = And(tuple(p for part in parts for p in conjuncts(part) if is_fixed(stage, p)))
    query = stage.net.reasoner.query(fixed, function.subjects, finite)
    samples = [_SAMPLES[arg.sort] for arg in function.args if arg.is_open]
    for caller in (name for name in (CALLER, ITEM) if name in stage.actors):
        rows = sorted(query(stage.net, ITEM, caller), key=lambda r: len({ITEM, caller, *r}) * -1)
        for row, extra in itertools.product(rows, itertools.product(*samples)):
            found, made_up = iter(row), iter(extra)
            yield ITEM, caller, *(next(made_up if a.is_open else found) for a in function.args)


def _difference(stage: Stage, function: Function, inputs: Row) -> str:
    call, caller = Call(ITEM, function.name, inputs[2:]), str(inputs[1])
    declared = stage.fork()
    try:
        delta = compiled(stage.net.reasoner, function).effect(stage.net, *inputs)
        apply_lawfully(declared.net, delta)
    except Broken as broken:
        raise _Inconclusive(f"{call} failed: {broken}") from None
    except Fault as fault:
        return f"its requirements allow {call}, but its effect cannot be made: {fault}"
    outcome = LocalLink(stage, stage.actors[caller]).act(call)
    if not outcome.ok:
        raise _Inconclusive(f"{call} failed: {outcome.reason}")
    wanted, found = all_facts(declared), all_facts(stage)

    def differs(fact: Fact) -> bool:
        # Moving an item rewrites its placement, which no effect has to declare.
        moved = fact[0] in PLACEMENTS and (function.behaviour or function.steps)
        return wanted.get(fact) != found.get(fact) and not moved and fact[0][0] != "+"

    extra = [show_row(*fact, found[fact]) for fact in found if differs(fact)]
    lacking = [show_row(*fact, wanted[fact]) for fact in wanted if differs(fact)]
    parts = [f"{', '.join(extra)} holds"] * bool(extra) + [
        f"{', '.join(lacking)} does not hold"
    ] * bool(lacking)
    return f"after {call}, {' and '.join(parts)}, against its effect" if parts else ""
