"""Writes the two files, and keeps what is needed to read a plan for them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from afford.errors import count_of
from afford.knowledge.runtime import UNIVERSE
from afford.logic import formula as f
from afford.logic.formula import Action, Atom, Formula, Param, Row, Rule, Term, Var
from afford.logic.rewrite import children, walk
from afford.minds.export.amounts import AMOUNT, Amounts, amount_of
from afford.minds.export.draft import Draft, Meaning, Survey, draft_of
from afford.minds.export.layout import Tree, comment, laid_out, section, wrapped
from afford.minds.export.names import named, spelled
from afford.minds.export.plain import Plain, with_rules_in_use
from afford.model.builtins import SENSED
from afford.planning.task import Task

_SPARES = f.type_key(" spare ")
_LEGEND = {
    "stands": "where a thing is if nothing supports it",
    "gone": "a thing that has been consumed, or is yet to be made",
    "reacting": "a trigger is due, and comes before any call",
}


class Export(NamedTuple):
    """`meanings` and `objects` are by the names in the files."""

    domain: str
    problem: str
    meanings: Mapping[str, Meaning]
    objects: Mapping[str, Term]
    warnings: Sequence[str]


def export(survey: Survey, omissions: Sequence[str] = ()) -> Export:
    """`omissions` are warnings about what the manuals do not tell."""
    draft = draft_of(survey)
    task = with_rules_in_use(draft.task)
    things = _terms(task, _facts(task, {}))
    amounts = Amounts(task, things)
    plain = Plain(amounts.task, survey.manuals, amounts.tables)
    facts = _facts(plain.task, amounts.tables | plain.tables)
    warnings = [*omissions, *amounts.warnings, *_limits(draft, facts)]
    writer = _Writer(survey.name, plain.task, facts, draft)
    meanings = {name: draft.meanings[own] for own, name in writer.actions.items()}
    objects = {name: term for term, name in writer.objects.items()}
    return Export(writer.domain(warnings), writer.problem(), meanings, objects, warnings)


def _limits(draft: Draft, facts: Mapping[str, Sequence[Row]]) -> Iterator[str]:
    for key, rows in facts.items():
        if key.startswith(_SPARES) and key != f"{_SPARES}after":
            kind = key.removeprefix(_SPARES)
            yield f"a plan can create only {count_of(len(rows), 'item')} of '{kind}'."
        elif key in SENSED:
            yield f"'{key}' follows from where things are, and is written as if it never changed."
    if timers := dict.fromkeys(f"'{m.timer.name}'" for m in draft.meanings.values() if m.timer):
        yield (
            f"time is left out: a plan waits for {', '.join(timers)} when it chooses, but here a "
            "timer also runs out while a body is busy."
        )


def _formulas(task: Task) -> Iterator[Formula]:
    yield from (part for action in task.actions for part in (action.precondition, action.effect))
    yield from (rule.body for rule in task.rules)


def _nodes(task: Task, with_goal: bool = True) -> Iterator[Formula]:
    for formula in (*_formulas(task), *[task.goal] * with_goal):
        yield from walk(formula)


def _constants(task: Task, with_goal: bool) -> list[Term]:
    found: list[f.Expression] = []
    for node in _nodes(task, with_goal):
        if isinstance(node, Atom):
            found += node.args
        elif isinstance(node, f.Compare) and node.op == "=":
            found += (node.left, node.right)
    return [t for t in dict.fromkeys(found) if not isinstance(t, Var | f.Lookup | f.Arithmetic)]


def _facts(task: Task, own: Mapping[str, list[Row]]) -> dict[str, list[Row]]:
    derived = {rule.predicate for rule in task.rules}
    keys = dict.fromkeys(node.predicate for node in _nodes(task) if isinstance(node, Atom))
    return {k: own[k] if k in own else list(task.net[k].rows) for k in keys if k not in derived}


def _terms(task: Task, facts: Mapping[str, Sequence[Row]]) -> list[Term]:
    rows = (row for table in (task.net[UNIVERSE].rows, *facts.values()) for row in table)
    return list(dict.fromkeys([*(term for row in rows for term in row), *_constants(task, True)]))


class _Writer:
    def __init__(
        self, title: str, task: Task, facts: Mapping[str, Sequence[Row]], draft: Draft
    ) -> None:
        self._task, self._facts, self._draft = task, facts, draft
        self._title = named([title], str, "the")[title]
        self.objects = named(_terms(task, facts), _wish, "the")
        self.actions = named((action.name for action in task.actions), str, "do")
        keys = [*facts, *(rule.predicate for rule in task.rules)]
        self._predicates = named(keys, self._label, "is")
        self._constants = _constants(task, False)
        params = (p for n in _nodes(task) if isinstance(n, f.Exists | f.Forall) for p in n.params)
        self._amounts = {param.var for param in params if param.types}
        self._is_typed = bool(self._amounts) or any(map(amount_of, self.objects))
        self._variables: dict[Var, str] = {}

    def domain(self, warnings: Sequence[str]) -> str:
        head = comment(f"The functions, triggers and laws of the Afford world {self._title}.")
        for name, meaning in _LEGEND.items():
            if written := self._predicates.get(f.type_key(f" {name}")):
                head += comment(f"{written}: {meaning}.")
        head += "".join(comment(f"Note: {warning}") for warning in warnings)
        parts = [section(":requirements", wrapped(" ".join(self._requirements())))]
        parts += ["  (:types thing amount)"] * self._is_typed
        parts += [section(":constants", self._declared(self._constants))] * bool(self._constants)
        signatures = sorted(self._signatures())
        parts += [section(":predicates", signatures)] * bool(signatures)
        parts += [*map(self._rule, self._task.rules), *map(self._action, self._task.actions)]
        return f"{head}(define (domain {self._title})\n" + "\n\n".join(parts) + ")\n"

    def problem(self) -> str:
        self._name_variables((), self._task.goal)
        facts = (Atom(key, row) for key, rows in self._facts.items() for row in rows)
        constants = set(self._constants)
        parts = [
            f"(define (problem {self._title})",
            f"  (:domain {self._title})",
            section(":objects", self._declared([t for t in self.objects if t not in constants])),
            section(":init", sorted(laid_out(self._tree(fact)) for fact in facts)),
            section(":goal", [laid_out(self._tree(self._task.goal), 4)]),
        ]
        return "\n".join(parts) + ")\n"

    def _label(self, key: str) -> str:
        if key.startswith("+"):
            return f"stated-{key[1:]}"
        return self._draft.labels.get(key) or key.lstrip(":= ")

    def _requirements(self) -> list[str]:
        task = self._task
        effects = [node for action in task.actions for node in walk(action.effect)]
        tests = [task.goal, *(a.precondition for a in task.actions), *(r.body for r in task.rules)]
        tests += [node.condition for node in effects if isinstance(node, f.When)]
        nodes = [node for test in tests for node in walk(test)]
        negated = [node.part for node in nodes if isinstance(node, f.Not)]
        used = {type(node) for node in nodes}
        needs = {
            "strips": True,
            "typing": self._is_typed,
            "negative-preconditions": negated,
            "disjunctive-preconditions": used & {f.Or, f.Imply}
            or any(not isinstance(part, Atom | f.Compare) for part in negated),
            "equality": f.Compare in used,
            "existential-preconditions": f.Exists in used,
            "universal-preconditions": f.Forall in used,
            "conditional-effects": any(isinstance(node, f.When | f.Forall) for node in effects),
            "derived-predicates": task.rules,
        }
        return [f":{name}" for name, is_needed in needs.items() if is_needed]

    def _declared(self, terms: Sequence[Term]) -> Iterator[str]:
        for is_amount, sort in enumerate(("thing", "amount")):
            if names := sorted(self.objects[t] for t in terms if bool(amount_of(t)) == is_amount):
                yield from wrapped(" ".join(names + ["-", sort] * self._is_typed))

    def _signatures(self) -> Iterator[str]:
        rows = {node.predicate: node.args for node in _nodes(self._task) if isinstance(node, Atom)}
        for key, row in rows.items():
            names = ["?x", "?y", "?z"] if len(row) < 4 else [f"?x{n}" for n in range(len(row))]
            are_amounts = [term in self._amounts or bool(amount_of(term)) for term in row]
            yield laid_out([self._predicates[key], *self._typed(names, are_amounts)])

    def _typed(self, names: Sequence[str], are_amounts: Sequence[bool]) -> Iterator[str]:
        for number, is_amount in enumerate(are_amounts):
            yield names[number]
            if self._is_typed and list(are_amounts[number + 1 : number + 2]) != [is_amount]:
                yield f"- {'amount' if is_amount else 'thing'}"

    def _params(self, params: Sequence[Param]) -> list[str]:
        names = [self._variables[param.var] for param in params]
        return list(self._typed(names, [AMOUNT in param.types for param in params]))

    def _name_variables(self, params: Sequence[Param], *formulas: Formula) -> None:
        nodes = (n for each in formulas for n in walk(each) if isinstance(n, f.Exists | f.Forall))
        every = [param.var for param in (*params, *(p for node in nodes for p in node.params))]
        names = named(every, lambda var: spelled(var[1:].removesuffix(" 0")), "")
        self._variables = {var: f"?{name}" for var, name in names.items()}

    def _rule(self, rule: Rule) -> str:
        self._name_variables(rule.params, rule.body)
        head = [self._predicates[rule.predicate], *self._params(rule.params)]
        return "  " + laid_out([":derived", head, self._tree(rule.body)], 2)

    def _action(self, action: Action) -> str:
        self._name_variables(action.params, action.precondition, action.effect)
        lines = [
            f":parameters ({' '.join(self._params(action.params))})",
            f":precondition {laid_out(self._tree(action.precondition), 18)}",
            f":effect {laid_out(self._tree(action.effect), 12)}",
        ]
        about = comment(self._draft.meanings[action.name].about, "  ")
        return about + section(f":action {self.actions[action.name]}", lines)

    def _tree(self, formula: Formula) -> Tree:
        match formula:
            case Atom(key, args):
                return [self._predicates[key], *map(self._term, args)]
            case f.Compare(_, left, right):
                return ["=", self._term(left), self._term(right)]
            case f.Exists(params, body) | f.Forall(params, body):
                return [type(formula).__name__.lower(), self._params(params), self._tree(body)]
        return [type(formula).__name__.lower(), *map(self._tree, children(formula))]

    def _term(self, term: f.Expression) -> str:
        assert not isinstance(term, f.Lookup | f.Arithmetic)
        return self._variables[term] if isinstance(term, Var) else self.objects[term]


def _wish(term: Term) -> str:
    text = amount_of(term) or str(term)
    if f.NUMBER.fullmatch(text):
        text = text.replace(".", "_").replace("-", "minus-")
        return text if amount_of(term) else f"number-{text}"
    return text
