"""Values as facts, since most planners have no arithmetic.

Each amount that a value can reach becomes an object, and each comparison or sum a fixed table.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from afford.errors import AffordError
from afford.knowledge.net import Net
from afford.knowledge.reasoner import Reasoner
from afford.knowledge.runtime import Fault
from afford.logic import formula as f
from afford.logic import rewrite as r
from afford.logic.formula import Action, Atom, Compare, Formula, Lookup, Not, Param, Update, Var
from afford.planning.task import Task

AMOUNT = f.type_key(" amount")
"""The type of the variables that stand for amounts."""
MOST_NEW_AMOUNTS = 50
_MOST_ROWS = 20_000
_MARK = "\0"
_WORDS = {
    "<": "below",
    "<=": "at-most",
    ">": "above",
    ">=": "at-least",
    "=": "is",
    "+": "plus",
    "-": "minus",
    "*": "times",
    "/": "over",
    "assign": "becomes",
    "increase": "plus",
    "decrease": "minus",
    "scale-up": "times",
    "scale-down": "over",
}

Operand = Lookup | Var


def amount_of(term: f.Term) -> str | None:
    """How the amount is written, if the term is one."""
    return term[1:] if isinstance(term, str) and term.startswith(_MARK) else None


class Amounts:
    """`task` is the one given, without values. `terms` are all that a variable may stand for."""

    def __init__(self, task: Task, terms: Sequence[f.Term]) -> None:
        self.warnings: dict[str, None] = {}
        self.tables: dict[str, list[f.Row]] = {}
        self._terms = terms
        self._bench = Net(Reasoner(()))
        self._user = "the goal"
        self._reached: dict[str, dict[Any, None]] = {}
        for name in _values_read(task):
            rows = task.net[f.value_key(name)].rows
            self._reached[name] = dict.fromkeys(rows.values())
            self.tables[f.value_key(name)] = [(*row, _amount(v)) for row, v in rows.items()]
        self._reach(task.actions)
        self._user = "the goal or a derived predicate"
        goal = self._condition(task.goal)
        rules = tuple(replace(rule, body=self._condition(rule.body)) for rule in task.rules)
        actions = tuple(map(self._action, task.actions))
        self.task = replace(task, actions=actions, rules=rules, goal=goal)

    def _reach(self, actions: Sequence[Action]) -> None:
        most = {name: len(found) + MOST_NEW_AMOUNTS for name, found in self._reached.items()}
        updates = [(action, *each) for action in actions for each in self._updates(action)]
        growing = True
        while growing:
            growing = False
            for action, clause, update in updates:
                self._user, name = f"'{action.name}'", update.target.name
                found = self._reached[name]
                for _, result in list(self._results(action, clause, update)):
                    if result not in found and len(found) < most[name]:
                        found[result], growing = None, True
                    elif result not in found:
                        self.warnings[
                            f"{self._user} can give '{name}' more than {most[name]} amounts. Only "
                            "the nearest are written, so plans that need others are lost."
                        ] = None

    def _updates(self, action: Action) -> Iterator[tuple[r.Clause, Update]]:
        for clause in r.clauses(action.effect):
            if isinstance(clause.change, Update) and clause.change.target.name in self._reached:
                yield clause, clause.change

    def _action(self, action: Action) -> Action:
        self._user = f"'{action.name}'"
        needs, effects = [action.precondition], list[Formula]()
        for clause in r.clauses(action.effect):
            if not isinstance(clause.change, Update):
                effects.append(clause.as_effect())
            elif (name := clause.change.target.name) not in self._reached:
                self.warnings[f"the value '{name}' is left out, since nothing tests it."] = None
        updates = list(self._updates(action))
        for clause, update in updates:
            need, effect = self._update(action, clause, update)
            needs.append(need)
            effects.append(effect)
        for (first, one), (second, _) in itertools.combinations(updates, 2):
            second = r.rename_apart(second, [*action.variables, *(p.var for p in first.params)])
            other = second.change
            if isinstance(other, Update) and one.target.name == other.target.name:
                pairs = zip(one.target.args, other.target.args, strict=True)
                both = [first.condition, second.condition, *(Compare("=", *p) for p in pairs)]
                if all(each == f.TRUE for each in both[:2]) and one.target == other.target:
                    raise self._refusal(f"changes {one.target} twice at once")
                needs.append(Not(r.for_some(first.params + second.params, r.conjoin(both))))
        precondition, effect = (self._condition(r.conjoin(each)) for each in (needs, effects))
        return replace(action, precondition=precondition, effect=effect)

    def _update(self, action: Action, clause: r.Clause, update: Update) -> tuple[Formula, Formula]:
        """That the new amount exists, and the change to it."""
        target, operands = update.target, _operands(update)
        if operands and any(param.var not in target.args for param in clause.params):
            raise self._refusal(f"changes {target} once for each of several things")
        old, new = (Param(Var(f"? {age} {target.name}"), (AMOUNT,)) for age in ("old", "new"))
        had, has = (Atom(f.value_key(target.name), (*target.args, p.var)) for p in (old, new))
        forget = r.Clause((*clause.params, old), clause.condition, Not(had)).as_effect()
        results = list(self._results(action, clause, update))
        if not operands and results and results[0][1] in self._reached[target.name]:
            fixed = Atom(has.predicate, (*target.args, _amount(results[0][1])))
            return f.TRUE, f.And((forget, clause._replace(change=fixed).as_effect()))
        rows = [(*row, _amount(v)) for row, v in results if v in self._reached[target.name]]
        params, found = self._looked_up(update, operands, rows, new.var)
        possible = f.Imply(clause.condition, f.Exists((*params, new), found))
        give = r.Clause((*clause.params, *params, new), r.conjoin([clause.condition, found]), has)
        need = f.Forall(clause.params, possible) if clause.params else possible
        return need, f.And((forget, give.as_effect()))

    def _condition(self, formula: Formula) -> Formula:
        if not isinstance(formula, Compare) or r.is_equality(formula):
            return r.map_children(formula, self._condition)
        operands = _operands(formula)
        rows = [row for row, _ in self._cases(operands, formula)]
        return r.for_some(*self._looked_up(formula, operands, rows))

    def _looked_up(
        self, node: Compare | Update, operands: Sequence[Operand], rows: list[f.Row], *more: Var
    ) -> tuple[tuple[Param, ...], Formula]:
        """Variables for the values that a node reads, and that they are in a table of the rows."""
        left, right = (node.left, node.right) if isinstance(node, Compare) else _sides(node)
        key = f.type_key(f" {_worded(left)}-{_WORDS[node.op]}-{_worded(right)}")
        while self.tables.setdefault(key, rows) != rows:
            key += " "
        own = {o: Var(f"?{o.name} {n}") for n, o in enumerate(operands) if isinstance(o, Lookup)}
        facts = [Atom(f.value_key(o.name), (*o.args, var)) for o, var in own.items()]
        row = (*(own[o] if isinstance(o, Lookup) else o for o in operands), *more)
        return tuple(Param(v, (AMOUNT,)) for v in own.values()), r.conjoin([*facts, Atom(key, row)])

    def _results(
        self, action: Action, clause: r.Clause, update: Update
    ) -> Iterator[tuple[f.Row, Any]]:
        """For each way to fill in the operands that the action's conditions allow, the result."""
        operands = _operands(update)
        parts = r.conjuncts(f.And((action.precondition, clause.condition)))
        guard = r.conjoin(part for part in parts if _is_decided_by(part, operands))
        target = _on_bench(update.target, operands) if update.op != "assign" else Lookup("", ())
        assert isinstance(target, Lookup)
        change = Update(update.op, target, _on_bench(update.amount, operands))
        effect = self._bench.reasoner.effect(change, _variables(operands))
        for row, inputs in self._cases(operands, guard):
            try:
                (result,) = effect(self._bench, *inputs)[2].values()
            except Fault:
                continue
            yield row, result

    def _cases(self, operands: Sequence[Operand], test: Formula) -> Iterator[tuple[f.Row, f.Row]]:
        """Sets the bench to each case that passes. The engine does the sums, so they agree."""
        options = [
            list(self._reached[o.name]) if isinstance(o, Lookup) else self._terms for o in operands
        ]
        if math.prod(map(len, options)) > _MOST_ROWS:
            raise self._refusal(f"combines values in more than {_MOST_ROWS:,} ways")
        passes = self._bench.reasoner.test(_tested_on_bench(test, operands), _variables(operands))
        for case in itertools.product(*options):
            pairs = list(zip(operands, case, strict=True))
            for number, value in enumerate(case):
                self._bench.put(f.value_key(str(number)), (), value)
            inputs = tuple(value for o, value in pairs if isinstance(o, Var))
            if passes(self._bench, *inputs):
                yield tuple(v if isinstance(o, Var) else _amount(v) for o, v in pairs), inputs

    def _refusal(self, cause: str) -> AffordError:
        return AffordError(f"{self._user} {cause}, which PDDL without numbers cannot say")


def _values_read(task: Task) -> list[str]:
    """Those that a condition tests, and those that they are worked out from."""
    parts = [clause for action in task.actions for clause in r.clauses(action.effect)]
    tests = [task.goal, *(rule.body for rule in task.rules), *(c.condition for c in parts)]
    tests += [action.precondition for action in task.actions]
    names = list(dict.fromkeys(value.name for test in tests for value in r.lookups_in(test)))
    for name in names:
        for change in (clause.change for clause in parts):
            if isinstance(change, Update) and change.target.name == name:
                names += sorted({value.name for value in r.lookups_in(change)}.difference(names))
    return names


def _amount(value: Any) -> str:
    return _MARK + f.show(value)


def _sides(update: Update) -> tuple[f.Expression, f.Expression]:
    return update.target, update.amount


def _operands(node: Compare | Update) -> list[Operand]:
    def leaves(sides: Iterable[f.Expression]) -> Iterator[Operand]:
        for side in sides:
            if isinstance(side, f.Arithmetic):
                yield from leaves((side.left, side.right))
            elif isinstance(side, Lookup | Var):
                yield side

    if isinstance(node, Compare):
        return list(dict.fromkeys(leaves((node.left, node.right))))
    return list(dict.fromkeys(leaves(_sides(node)[node.op == "assign" :])))


def _variables(operands: Sequence[Operand]) -> tuple[Var, ...]:
    return tuple(operand for operand in operands if isinstance(operand, Var))


def _is_decided_by(condition: Formula, operands: Sequence[Operand]) -> bool:
    if isinstance(condition, Compare):
        return all(operand in operands for operand in _operands(condition))
    is_connective = isinstance(condition, f.And | f.Or | Not | f.Imply)
    return is_connective and all(_is_decided_by(c, operands) for c in r.children(condition))


def _on_bench(side: f.Expression, operands: Sequence[Operand]) -> f.Expression:
    if isinstance(side, f.Arithmetic):
        left, right = (_on_bench(each, operands) for each in (side.left, side.right))
        return f.Arithmetic(side.op, left, right)
    return Lookup(str(operands.index(side)), ()) if isinstance(side, Lookup) else side


def _tested_on_bench(test: Formula, operands: Sequence[Operand]) -> Formula:
    if isinstance(test, Compare):
        return Compare(test.op, _on_bench(test.left, operands), _on_bench(test.right, operands))
    return r.map_children(test, lambda child: _tested_on_bench(child, operands))


def _worded(side: f.Expression) -> str:
    if isinstance(side, f.Arithmetic):
        return f"{_worded(side.left)}-{_WORDS[side.op]}-{_worded(side.right)}"
    return side.name if isinstance(side, Lookup) else str(side).lstrip("?")
