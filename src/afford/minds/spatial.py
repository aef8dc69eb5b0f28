"""The rule that `at` follows the holder or support, in terms that a planner can search with.

For search, `at` is derived: a thing is where its support is, or else where it last stood.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from afford.logic.formula import Action, And, Atom, Exists, Not, Or, Param, Rule, Var, type_key
from afford.logic.rewrite import Clause, clauses, conjoin, fresh_variable
from afford.model.builtins import AT, PLACEMENTS
from afford.model.whereabouts import SUPPORTS, placed_and_base, placement_row
from afford.planning.task import Task

STANDS = type_key(" stands")


def spatial_rules(rules: Iterable[Rule]) -> list[Rule]:
    thing, place, base = Var("?thing"), Var("?place"), Var("?base")
    rests = Or(tuple(Atom(r, placement_row(r, thing, base)) for r in SUPPORTS))
    alone = And((Atom(STANDS, (thing, place)), Not(Exists((Param(base),), rests))))
    carried = Exists((Param(base),), And((rests, Atom(AT, (base, place)))))
    return [*rules, Rule(AT, (Param(thing), Param(place)), Or((alone, carried)))]


def without_carrying(task: Task) -> Task:
    """With only the actions that put nothing on, in or into the hands of anything."""

    def places(action: Action) -> bool:
        changes = (clause.change for clause in clauses(action.effect))
        return any(isinstance(c, Atom) and c.predicate in SUPPORTS for c in changes)

    return replace(task, actions=tuple(action for action in task.actions if not places(action)))


def moved_by_supports(action: Action) -> Action:
    """The action with `at` changed to `stands`, and what it lets go of left standing there."""
    parts = clauses(action.effect)
    placements = [(c, c.atom) for c in parts if c.atom and c.atom.predicate in PLACEMENTS]
    placed = {
        placed_and_base(atom.predicate, atom.args)[0] for c, atom in placements if c.change is atom
    }
    place = fresh_variable("place", action.effect, Atom("", action.variables))
    for clause, atom in placements:
        thing = placed_and_base(atom.predicate, atom.args)[0]
        if atom.predicate == AT:
            stands = Atom(STANDS, atom.args)
            changed = clause._replace(change=stands if clause.change is atom else Not(stands))
            parts[parts.index(clause)] = changed
        elif thing not in placed:
            params, stands = (*clause.params, Param(place)), Atom(STANDS, (thing, place))
            released = conjoin([clause.condition, atom])
            parts.append(Clause(params, released, Not(stands)))
            parts.append(Clause(params, conjoin([released, Atom(AT, (thing, place))]), stands))
    return replace(action, effect=conjoin(clause.as_effect() for clause in parts))
