"""Laws and routes in terms that a planner can search with.

A law becomes an action that must be taken while it would make a difference, and calls wait for it.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace

from afford.knowledge.laws import as_effect
from afford.knowledge.net import Net
from afford.knowledge.reasoner import keys_read
from afford.knowledge.routes import Port, downstream
from afford.knowledge.runtime import UPDATE_OPERATORS
from afford.logic.formula import (
    TRUE,
    Action,
    Arithmetic,
    Atom,
    Compare,
    Formula,
    Lookup,
    Not,
    Param,
    Rule,
    Update,
    Var,
    type_key,
)
from afford.logic.rewrite import Clause, clauses, conjoin, disjoin, for_some, free_variables
from afford.logic.theory import CONTROL, ROUTE, Theory
from afford.logic.traits import added_by, closure_rule, with_traits

_X = Var("?x")


class LawsInSearch:
    def __init__(self, theory: Theory, calls: Iterable[Action]) -> None:
        self.actions: list[Action] = []
        self.rules: list[Rule] = []
        self._settled: list[Formula] = []
        self._invariants = [_closed(law.when) for law in theory.laws if law.effect is None]
        for number, law in enumerate(law for law in theory.laws if law.effect):
            pending, effect = Atom(type_key(f" pending {number}"), ()), as_effect(law)
            self.rules.append(Rule(pending.predicate, (), _makes_a_difference(effect)))
            turn = conjoin([pending, *self._settled])
            self.actions.append(Action(f" law {number}", (), turn, effect))
            self._settled.append(Not(pending))
        effects = (with_traits(a.effect, theory.relations) for a in (*calls, *self.actions))
        written = {
            key for effect in effects for c in clauses(effect) for key in keys_read(c.change)
        }
        self._acyclic: list[Formula] = []
        for name in sorted(n for n, r in theory.relations.items() if r.acyclic and n in written):
            self.rules.append(closure_rule(type_key(f" chain {name}"), name))
            self._acyclic.append(Not(_closed(Atom(self.rules[-1].predicate, (_X, _X)))))

    def guard(self, net: Net) -> Formula:
        """What must hold before each call and at the end. An invariant that seems broken already
        must be kept by something that the mind has not perceived, so it is left out."""
        kept = (Not(violation) for violation in self._invariants if not net.holds(violation))
        return conjoin([*self._settled, *kept, *self._acyclic])


def with_routes(net: Net, action: Action) -> Action:
    """The action, also setting the values that those which it sets are linked to now."""
    rows = [*net[ROUTE].rows, *net[CONTROL].rows]
    ports = dict.fromkeys(port for row in rows for port in (row[:2], row[2:]))
    if not ports:
        return action
    more = (each for clause in clauses(action.effect) for each in _passed_on(net, clause, ports))
    return replace(action, effect=conjoin([action.effect, *(each.as_effect() for each in more)]))


def _passed_on(net: Net, clause: Clause, ports: Iterable[Port]) -> Iterator[Clause]:
    update = clause.change
    if not isinstance(update, Update) or len(update.target.args) != 1:
        return
    value = update.amount
    if update.op != "assign":
        value = Arithmetic(UPDATE_OPERATORS[update.op], update.target, value)
    for port in (port for port in ports if port[1] == update.target.name):
        condition = conjoin([clause.condition, Compare("=", update.target.args[0], port[0])])
        for thing, name in (end for end in downstream(net, port) if end != port):
            change = Update("assign", Lookup(str(name), (thing,)), value)
            yield Clause(clause.params, condition, change)


def _closed(formula: Formula) -> Formula:
    return for_some(tuple(map(Param, free_variables(formula))), formula)


def _makes_a_difference(effect: Formula) -> Formula:
    parts, ways = clauses(effect), []
    for params, condition, change in parts:
        differs: Formula = TRUE
        if isinstance(change, Atom):
            differs = Not(change)
        elif isinstance(change, Not) and isinstance(change.part, Atom):
            differs = conjoin([change.part, Not(added_by(parts, change.part))])
        elif isinstance(change, Update) and change.op == "assign":
            differs = Not(Compare("=", change.target, change.amount))
        ways.append(for_some(params, conjoin([condition, differs])))
    return disjoin(ways)
