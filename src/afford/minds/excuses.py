"""Puts into words why the planner mind has no plan."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from afford.body.calls import Call
from afford.body.manual import Manual
from afford.knowledge.runtime import UNIVERSE
from afford.logic.formula import And, Atom, Formula
from afford.logic.rewrite import literals_in, map_atoms, names_in
from afford.logic.theory import public_key
from afford.model.builtins import ANY_ITEM, RESTS_ON, SHUT_IN
from afford.planning.diagnose import diagnose, in_words
from afford.planning.task import Result, Status, Task


class Excuse(NamedTuple):
    """`missing` is the condition that nothing known can bring about, if there is one."""

    missing: str | None
    why: str


def excuse(
    task: Task,
    result: Result,
    manuals: Iterable[Manual],
    banned: Sequence[Call],
    frontier: Formula | None,
) -> Excuse:
    """`frontier` is where it would have looked next, had it been able to."""
    symbols = {n for a in task.actions for n in names_in(And((a.precondition, a.effect)))}
    items = task.net[ANY_ITEM].rows
    facts = (table for key, table in task.net.stored() if key != UNIVERSE)
    symbols.update(
        str(term) for table in facts if table.arity > 1 for row in table.rows for term in row
    )
    unknown = [n for n in names_in(task.goal) if items and (n,) not in items and n not in symbols]
    kinds = frozenset(kind for manual in manuals for kind in manual.kinds)
    chain = _chain(task, kinds)
    if result.status is Status.SOLVED:
        chain, why = [], "The goal is not met, though all that it can perceive says that it is."
    elif chain:
        why = in_words(chain, "nothing that it knows of")
    elif result.status is Status.GAVE_UP:
        why = f"It gave up at its limit of {result.limit}."
    else:
        laws = list(dict.fromkeys(law.name for law in task.net.reasoner.theory.laws))
        within = f" within the {'laws' if laws[1:] else 'law'} {', '.join(laws)}" if laws else ""
        why = f"No order of calls brings about all of {task.goal}{within}."
    if unknown:
        why += f" It has found nothing named {', '.join(unknown)}."
    if frontier and (barred := _chain(replace(task, goal=frontier), kinds)):
        why += f" It cannot look further: {in_words(barred, 'nothing that it knows of')}"
        chain = barred if unknown or not chain else chain
    if banned:
        why += f" These calls failed: {', '.join(map(str, banned))}."
    return Excuse(str(chain[-1]) if chain else None, why)


def _chain(task: Task, kinds: frozenset[str]) -> list[Formula]:
    parts = (
        map_atoms(p, lambda a: Atom(public_key(a.predicate), a.args)) for p in diagnose(task, kinds)
    )
    return [part for part in dict.fromkeys(parts) if not _is_bookkeeping(part)]


def _is_bookkeeping(formula: Formula) -> bool:
    predicates = (atom.predicate for atom, _ in literals_in(formula))
    return any(name.startswith(": ") or name in (RESTS_ON, SHUT_IN) for name in predicates)
