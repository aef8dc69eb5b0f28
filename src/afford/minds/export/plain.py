"""Rewrites a task in the part of PDDL that every planner reads.

Kinds have several parents, which PDDL's types cannot, so they become conditions.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace

from afford.body.manual import Manual, formal
from afford.knowledge.reasoner import keys_read
from afford.logic.formula import (
    FALSE,
    TRUE,
    Action,
    And,
    Atom,
    Compare,
    Exists,
    Forall,
    Formula,
    Imply,
    Not,
    Or,
    Param,
    Row,
    Rule,
    When,
    type_key,
)
from afford.logic.rewrite import (
    clauses,
    conjoin,
    conjuncts,
    disjoin,
    for_some,
    free_variables,
    rename_apart,
    type_condition,
)
from afford.minds.export.amounts import AMOUNT
from afford.planning.task import Task

_MANUAL = type_key(" manual ")


def with_rules_in_use(task: Task) -> Task:
    rules = {rule.predicate: rule for rule in task.rules}
    formulas = [task.goal, *(part for a in task.actions for part in (a.precondition, a.effect))]
    used: dict[str, Rule] = {}
    for formula in formulas:
        for key in keys_read(formula):
            if key in rules and key not in used:
                used[key] = rules[key]
                formulas.append(rules[key].body)
    return replace(task, rules=tuple(used.values()))


class Plain:
    """`tables` has the rows of the predicates that it makes up, and `task` is the result."""

    def __init__(self, task: Task, manuals: Sequence[Manual], given: Iterable[str]) -> None:
        self.tables: dict[str, list[Row]] = {}
        self._net = task.net
        every = (each for manual in manuals for each in (manual, *formal(manual).products))
        self._manuals = {formal(manual).key: manual for manual in every}
        changes = (clause.change for action in task.actions for clause in clauses(action.effect))
        self._possible = {change.predicate for change in changes if isinstance(change, Atom)}
        self._possible |= {*given, *(rule.predicate for rule in task.rules)}
        actions = (self._action(action) for action in task.actions)
        self.task = with_rules_in_use(
            replace(
                task,
                actions=tuple(a for a in actions if a.precondition != FALSE and a.effect != TRUE),
                rules=tuple(map(self._rule, task.rules)),
                goal=self._condition(task.goal),
            )
        )

    def _rule(self, rule: Rule) -> Rule:
        params, body = self._untyped(rule.params, rule.body)
        return Rule(rule.predicate, params, body)

    def _action(self, action: Action) -> Action:
        groups: dict[tuple[tuple[Param, ...], Formula], dict[Formula, None]] = {}
        for clause in clauses(action.effect):
            clause = rename_apart(clause, action.variables)
            params, condition = self._untyped(clause.params, clause.condition)
            if condition != FALSE:
                groups.setdefault((params, condition), {})[clause.change] = None
        effects: list[Formula] = []
        for (params, condition), changes in groups.items():
            effect = conjoin(changes) if condition == TRUE else When(condition, conjoin(changes))
            effects.append(Forall(params, effect) if params else effect)
        return Action(
            action.name, *self._untyped(action.params, action.precondition), conjoin(effects)
        )

    def _untyped(self, params: Sequence[Param], body: Formula) -> tuple[tuple[Param, ...], Formula]:
        kinds = type_condition(param for param in params if AMOUNT not in param.types)
        bare = tuple(param if AMOUNT in param.types else Param(param.var) for param in params)
        return bare, self._condition(And((kinds, body)))

    def _condition(self, formula: Formula) -> Formula:
        match formula:
            case Atom(key, args) if key.startswith(_MANUAL):
                return Atom(self._bearers([key]), args)
            case Atom(key, _) if key.startswith(type_key(" ")) and key not in self._possible:
                return formula if self._net[key].rows else FALSE
            case Compare("=", left, right) if left == right or not free_variables(formula):
                return TRUE if left == right else FALSE
            case Not(part):
                return _negated(self._condition(part))
            case And(parts):
                flat = conjoin(map(self._condition, parts))
                unique = dict.fromkeys(conjuncts(flat))
                return FALSE if any(Not(part) in unique for part in unique) else conjoin(unique)
            case Or(parts):
                atoms = [
                    p for p in parts if isinstance(p, Atom) and p.predicate.startswith(_MANUAL)
                ]
                if len(atoms) == len(parts) and len({atom.args for atom in atoms}) == 1:
                    return Atom(self._bearers([a.predicate for a in atoms]), atoms[0].args)
                return disjoin(dict.fromkeys(map(self._condition, parts)))
            case Imply(condition, body):
                return _implication(self._condition(condition), self._condition(body))
            case Exists(params, body):
                params, body = self._untyped(params, body)
                return body if body == FALSE else for_some(params, body)
            case Forall(params, body):
                params, kinds = self._untyped(params, TRUE)
                body = _implication(kinds, self._condition(body))
                return body if body == TRUE else Forall(params, body)
        return formula

    def _bearers(self, keys: Sequence[str]) -> str:
        """A predicate for the items that have one of these manuals: a kind, if one is just that."""
        rows = [row for key in keys for row in self._net[key].rows]
        manuals = [self._manuals[key] for key in keys if key in self._manuals]
        shared = [k for m in manuals[:1] for k in m.kinds if all(k in o.kinds for o in manuals)]
        for kind in shared:
            if self._net[kind].rows.keys() == set(rows):
                return kind
        key = type_key(f" like {manuals[0].kind if manuals else 'nothing'}")
        while self.tables.setdefault(key, rows) != rows:
            key += " "
        return key


def _negated(formula: Formula) -> Formula:
    if isinstance(formula, Not):
        return formula.part
    return TRUE if formula == FALSE else FALSE if formula == TRUE else Not(formula)


def _implication(condition: Formula, body: Formula) -> Formula:
    is_trivial = condition in (TRUE, FALSE) or body in (TRUE, FALSE)
    return disjoin([_negated(condition), body]) if is_trivial else Imply(condition, body)
