"""Turns the manuals that a mind has read into a planning task."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace

from afford.body.calls import Call
from afford.body.manual import Manual, formal
from afford.knowledge.net import Net
from afford.knowledge.table import Table
from afford.logic.formula import TRUE, Action, Atom, Formula, Not, Param, Rule, Term, type_key
from afford.logic.rewrite import conjoin, substitute
from afford.logic.theory import Theory
from afford.logic.traits import with_traits, writing_statements
from afford.minds.hopes import hopeful
from afford.minds.lawful import LawsInSearch, with_routes
from afford.minds.spatial import STANDS, moved_by_supports, spatial_rules
from afford.model.builtins import AT
from afford.model.whereabouts import apply_lawfully
from afford.planning.task import PlanStep, Task
from afford.planning.validate import Simulator


class Operators:
    """One action for each distinct function, over the item and the arguments.

    A function that many kinds inherit is one action, whose item may be of any of them.
    """

    def __init__(
        self,
        manuals: Sequence[Manual],
        me: str,
        is_spatial: bool,
        theory: Theory,
        with_hope: bool = False,
    ) -> None:
        self.gambles: set[str] = set()
        """The actions that hope has made easier."""
        hidden = {name for manual in manuals for name in manual.hidden}
        self.manuals_read = len(manuals)
        self.theory = theory
        self._me = me
        self._is_spatial = is_spatial
        offered: dict[Action, list[str]] = {}
        for manual in manuals:
            key, actions, *_ = formal(manual)
            for action in actions.values():
                if action.effect != TRUE:
                    offered.setdefault(action, []).append(key)
        self.actions: dict[str, Action] = {}
        for action, keys in offered.items():
            (item, _), (caller, _), *args_params = action.params
            name = f"{action.name} {len(self.actions)}"
            params = (Param(item, tuple(keys)), *args_params)
            if with_hope and (easier := hopeful(action, hidden)) != action:
                self.gambles.add(name)
                action = easier
            allowed = Not(Atom(_banned_key(name), tuple(param.var for param in params)))
            precondition = conjoin([substitute(action.precondition, {caller: me}), allowed])
            effect = substitute(action.effect, {caller: me})
            self.actions[name] = Action(name, params, precondition, effect)
        self._laws = LawsInSearch(theory, self.actions.values())
        self._for_search = self._as_searched(self.actions.values())
        self._enforcing = self._as_searched(self._laws.actions)

    def simulator(self, net: Net) -> Simulator:
        """In it a law takes effect with the call before, so a law's own step does nothing."""
        idle = {law.name: Action(law.name, (), TRUE, TRUE) for law in self._laws.actions}
        return Simulator(
            net, self.actions | idle, apply_lawfully if self._is_spatial else Net.apply
        )

    def task(self, net: Net, goal: Formula, banned: Collection[Call], lawful: bool = True) -> Task:
        """One that is not `lawful` may use laws but need not obey them."""
        rules: Sequence[Rule] = tuple(net.reasoner.rules.values())
        guard = self._laws.guard(net) if lawful else TRUE
        net = net.scratch()
        for name in self.actions if banned else ():
            net[_banned_key(name)] = Table.of(self._rows(name, banned))
        seeds: tuple[Term, ...] = ()
        if self._is_spatial:
            net[STANDS], rules, seeds = net[AT], spatial_rules(rules), (self._me,)
        actions = [
            replace(a, precondition=conjoin([a.precondition, guard])) for a in self._for_search
        ]
        actions = [with_routes(net, action) for action in (*actions, *self._enforcing)]
        every_rule = (*rules, *self._laws.rules)
        return Task(net, tuple(actions), every_rule, conjoin([goal, guard]), seeds=seeds)

    def _as_searched(self, actions: Iterable[Action]) -> list[Action]:
        relations, found = self.theory.relations, []
        for action in actions:
            effect = with_traits(action.effect, relations, action.variables)
            action = replace(action, effect=writing_statements(effect, relations))
            found.append(moved_by_supports(action) if self._is_spatial else action)
        return found

    def _rows(self, name: str, calls: Iterable[Call]) -> Iterator[tuple[Term, ...]]:
        for call in calls:
            row = (call.item, *call.args)
            if len(row) == len(self.actions[name].params) and call_of(PlanStep(name, row)) == call:
                yield row


def call_of(step: PlanStep) -> Call:
    return Call(str(step.args[0]), step.action.rpartition(" ")[0], step.args[1:])


def _banned_key(action: str) -> str:
    return type_key(f" banned {action}")
