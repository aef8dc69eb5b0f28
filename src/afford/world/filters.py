"""Collects what several sources propose for one value in a tick, and lets its filter decide."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import Any

from afford.errors import AffordError, log
from afford.knowledge.net import Edit
from afford.knowledge.runtime import Fact, Fault, calculate
from afford.logic.formula import Value, show_fact
from afford.logic.sexpr import canonical
from afford.logic.theory import Filter, public_key
from afford.model.extensions import FILTERS, Proposal
from afford.world.changes import edit
from afford.world.learning import as_value, checked_value
from afford.world.stage import Stage

CALL = "call"
"""The source of what a call's effect assigns."""


def propose(stage: Stage, item: str, name: str, value: Any, source: str) -> None:
    if not isinstance(source, str):
        raise AffordError(f"a source is named by text, not {source!r}")
    key, row, value = checked_value(stage, item, name, value)
    _offer(stage, (key, row), Proposal(canonical(source), value))


def note_call(stage: Stage, edits: Iterable[Edit]) -> None:
    """A call's effect stands at once, and also competes with what else is proposed in its tick."""
    for key, row, _, new in edits if stage.setting.theory.value_types else ():
        if new is not None and _filter_of(stage, public_key(key)):
            _offer(stage, (public_key(key), row), Proposal(CALL, new))


def decide(stage: Stage) -> None:
    """One change for all values or, if that is refused, one for each."""
    proposals, stage.proposals = stage.proposals, {}
    groups = [
        [fact for fact, offered in proposals.items() if {p.source for p in offered} != {CALL}]
    ]
    for facts in groups:
        try:
            with edit(stage):
                for key, row in (fact for fact in facts if all(map(stage.net.knows_of, fact[1]))):
                    chosen = _chosen(_filter_of(stage, key) or Filter(), proposals[key, row])
                    stage.net.put(key, row, chosen)
        except AffordError as error:
            if len(facts) > 1:
                groups += [[fact] for fact in facts]
            else:
                log.warning(
                    f"warning: {show_fact(facts[0][0][1:], facts[0][1])} stays as it is: {error}"
                )


def register() -> None:
    FILTERS.add("latest", _latest)
    FILTERS.add("mean", _mean)


def _offer(stage: Stage, fact: Fact, proposal: Proposal) -> None:
    """A source has one voice: its last."""
    others = (p for p in stage.proposals.get(fact, ()) if p.source != proposal.source)
    stage.proposals[fact] = (*others, proposal)


def _filter_of(stage: Stage, key: str) -> Filter | None:
    declared = stage.setting.theory.value_types.get(key[1:]) if key[0] == "=" else None
    return declared.filter if declared else None


def _chosen(declared: Filter, proposals: Sequence[Proposal]) -> Value:
    if declared.name != "priority":
        return as_value(FILTERS.get(declared.name)(list(proposals)))
    order = declared.order
    ranks = [order.index(p.source) if p.source in order else len(order) for p in proposals]
    return as_value(_latest([p for p, r in zip(proposals, ranks, strict=True) if r == min(ranks)]))


def _latest(proposals: list[Proposal]) -> Any:
    return proposals[-1].value


def _mean(proposals: list[Proposal]) -> Any:
    return _mean_of([proposal.value for proposal in proposals])


def _mean_of(values: Sequence[Any]) -> Any:
    if all(isinstance(value, int | float) for value in values):
        return calculate("/", math.fsum(values), len(values))
    if all(isinstance(value, tuple) and len(value) == len(values[0]) for value in values):
        return tuple(map(_mean_of, zip(*values, strict=True)))
    raise Fault("only numbers, or lists of them of one length, have a mean")
