"""Reads a PDDL domain and problem as people write them."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from afford.errors import AffordError, Source, Where, suggest
from afford.logic.declarations import Declarations
from afford.logic.formula import (
    TOTAL_COST,
    Action,
    Atom,
    Formula,
    Lookup,
    Not,
    Rule,
    Term,
    type_key,
)
from afford.logic.operators import read_action, read_rule
from afford.logic.reader import Reader, read_number, typed_list
from afford.logic.rewrite import clauses
from afford.logic.sexpr import Group, Word, expect_group, expect_word, read_all

_SECTIONS = {
    "domain": (
        ":requirements",
        ":types",
        ":constants",
        ":predicates",
        ":functions",
        ":action",
        ":derived",
    ),
    "problem": (":domain", ":requirements", ":objects", ":init", ":goal", ":metric", ":length"),
}
_UNSUPPORTED = {
    ":durative-action": "durative actions",
    ":process": "processes",
    ":event": "events",
    ":constraints": "trajectory constraints",
    ":axiom": "PDDL 1 axioms",
    ":task": "hierarchical tasks",
    ":method": "hierarchical tasks",
    ":htn": "hierarchical tasks",
    ":sensor": "sensing actions",
    ":hidden": "hidden states",
    ":extends": "domains that extend others",
}

Sections = dict[str, list[Group]]


@dataclass(frozen=True)
class Problem:
    """A problem together with its domain."""

    name: str
    declarations: Declarations
    actions: tuple[Action, ...]
    rules: tuple[Rule, ...]
    facts: tuple[Atom, ...]
    values: dict[Lookup, Term]
    goal: Formula
    has_costs: bool


def read_problem(domain_source: Source, problem_source: Source) -> Problem:
    _, domain = _read_definition(domain_source, "domain")
    name, problem = _read_definition(problem_source, "problem")

    # Objects come before actions, because domains name constants that only problems declare.
    declared = Declarations(open_ended=":predicates" not in domain)
    reader = Reader(declared)
    for group in domain.get(":types", ()):
        declared.add_types(typed_list(group.items[1:]))
    for group in [*domain.get(":constants", ()), *problem.get(":objects", ())]:
        declared.add_objects(typed_list(group.items[1:]))
    for node in _contents(domain, ":predicates"):
        declared.add_predicate(expect_group(node, "a predicate"))
    for group in domain.get(":functions", ()):
        declared.add_values(group.items[1:])
    for group in domain.get(":derived", ()):
        if len(group.items) > 1 and isinstance(group.items[1], Group):
            declared.add_predicate(group.items[1])

    rules = tuple(read_rule(group, reader) for group in domain.get(":derived", ()))
    actions = _read_actions(domain.get(":action", ()), reader)
    facts, values = _read_init(_contents(problem, ":init"), reader)
    changed = [clause.atom for action in actions for clause in clauses(action.effect)]
    _refuse_derived([*facts, *filter(None, changed)], rules)
    if TOTAL_COST in declared.values:
        values.setdefault(Lookup(TOTAL_COST, ()), 0)
    goal = _read_goal(problem, reader, Where(problem_source, 0))
    declared.close()
    return Problem(name, declared, actions, rules, facts, values, goal, _has_costs(problem))


def _read_definition(source: Source, wanted: str) -> tuple[str, Sections]:
    forms = [
        node for node in read_all(source) if isinstance(node, Word) or node.head != "in-package"
    ]
    usage = f"expected (define ({wanted} NAME) ...)"
    definitions: list[tuple[Group, Group]] = []
    for form in forms:
        title = form.items[1] if isinstance(form, Group) and len(form.items) > 1 else None
        if not isinstance(form, Group) or form.head != "define" or not isinstance(title, Group):
            raise AffordError(f"{usage}. Check the parentheses before this.", form.where)
        definitions.append((form, title))
    matching = [(form, title) for form, title in definitions if title.head == wanted]
    if not matching:
        other = f", but this is a {definitions[0][1].head}" if definitions else ""
        raise AffordError(usage + other, forms[0].where if forms else Where(source, 0))
    if len(matching) > 1:
        raise AffordError(f"this file has more than one {wanted}. Keep one.", matching[1][0].where)
    form, title = matching[0]
    if len(title.items) != 2:
        raise AffordError(usage, title.where)

    sections: Sections = {}
    for node in form.items[2:]:
        section = expect_group(node, "a section such as (:init ...)")
        if section.head in _UNSUPPORTED:
            raise AffordError(
                f"{_UNSUPPORTED[section.head]} ({section.head}) are not supported", section.where
            )
        if section.head not in _SECTIONS[wanted]:
            raise AffordError(
                f"unknown section '{section.head}' in a {wanted}. "
                + suggest(section.head, _SECTIONS[wanted]),
                section.where,
            )
        sections.setdefault(section.head, []).append(section)
    return expect_word(title.items[1], "a name").text, sections


def _contents(sections: Sections, key: str) -> list[Word | Group]:
    return [node for group in sections.get(key, ()) for node in group.items[1:]]


def _read_actions(groups: Iterable[Group], reader: Reader) -> tuple[Action, ...]:
    actions: dict[str, Action] = {}
    for group in groups:
        action = read_action(group, reader)
        if actions.setdefault(action.name, action) != action:
            raise AffordError(f"two actions are named '{action.name}'. Rename one.", group.where)
    return tuple(actions.values())


def _refuse_derived(asserted: Iterable[Atom], rules: Iterable[Rule]) -> None:
    derived = {rule.predicate for rule in rules}
    for atom in asserted:
        if atom.predicate in derived or atom.predicate.startswith(type_key("")):
            sort = "derived" if atom.predicate in derived else "a type"
            raise AffordError(
                f"{atom} cannot be set, since it is {sort}. Declare a plain predicate for it.",
                atom.where,
            )


def _read_init(
    nodes: Iterable[Word | Group], reader: Reader
) -> tuple[tuple[Atom, ...], dict[Lookup, Term]]:
    facts: dict[Atom, None] = {}
    denied: list[Atom] = []
    values: dict[Lookup, Term] = {}
    pending = list(nodes)[::-1]
    while pending:
        group = expect_group(pending.pop(), "a fact")
        if group.head == "and":
            pending += group.items[:0:-1]
        elif group.head == "=":
            target, number = _read_initial_value(group, reader)
            if values.setdefault(target, number) != number:
                raise AffordError(f"{target} is already {values[target]}. Keep one.", group.where)
        elif group.head == "not":
            negative = reader.effect(group, ())
            assert isinstance(negative, Not)
            assert isinstance(negative.part, Atom)
            denied.append(negative.part)
        elif group.items:
            facts[reader.atom(group, ())] = None
    for atom in denied:
        if atom in facts:
            raise AffordError(f"{atom} is given as both true and false. Keep one.", atom.where)
    return tuple(facts), values


def _read_initial_value(group: Group, reader: Reader) -> tuple[Lookup, Term]:
    amount = group.items[-1]
    number = read_number(amount) if isinstance(amount, Word) else None
    if len(group.items) != 3 or number is None:
        raise AffordError("expected (= (NAME ARGUMENTS) NUMBER)", group.where)
    return reader.lookup(group.items[1], ()), number


def _read_goal(problem: Sections, reader: Reader, start: Where) -> Formula:
    goals = _contents(problem, ":goal")
    if not goals:
        raise AffordError("the problem has no goal. Add (:goal CONDITION).", start)
    if len(goals) > 1:
        raise AffordError("a goal is one condition. Join them with (and ...).", goals[1].where)
    return reader.condition(goals[0], ())


def _has_costs(problem: Sections) -> bool:
    """Whether plans are measured by `total-cost` rather than by their length."""
    for group in problem.get(":metric", ()):
        words = [n.head if isinstance(n, Group) else n.text for n in group.items[1:]]
        if words == ["minimize", TOTAL_COST]:
            return True
        if words != ["minimize", "total-time"]:
            raise AffordError(
                "this :metric is not supported. Use (:metric minimize (total-cost)) or none.",
                group.where,
            )
    return False
