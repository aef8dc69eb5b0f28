"""What relations' traits mean in plain logic, which is all that a planner needs to know of them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from afford.logic.formula import (
    And,
    Atom,
    Compare,
    Exists,
    Formula,
    Not,
    Or,
    Param,
    Rule,
    Term,
    Var,
    type_key,
)
from afford.logic.rewrite import (
    Clause,
    clauses,
    conjoin,
    disjoin,
    for_some,
    free_variables,
    fresh_variable,
    rename_apart,
)
from afford.logic.theory import INST_OF, IS_A, ITEMS, Relation, general_key, stated_key

_A, _B, _VIA = Var("?a"), Var("?b"), Var("?via")


def link(relation: Relation, subject: Term, target: Term) -> Atom:
    return Atom(relation.name, (target, subject) if relation.subject else (subject, target))


def displaced(group: Iterable[Relation], subject: Term, other: Var) -> Formula:
    """Deletes the subject's facts of an exclusive group, for whichever object `other` is."""
    return And(tuple(Not(link(relation, subject, other)) for relation in group))


def chain_rule(name: str, group: Sequence[Relation]) -> Rule:
    """That ?x is ?y or leads to it. It is tried on demand, so the group must be acyclic."""
    x, y, z = Var("?x"), Var("?y"), Var("?z")
    step = And((Or(tuple(link(relation, x, z) for relation in group)), Atom(name, (z, y))))
    body = Or((Compare("=", x, y), Exists((Param(z),), step)))
    return Rule(name, (Param(x), Param(y)), body, on_demand=True)


def closure_rule(name: str, step: str, onward: str | None = None) -> Rule:
    """One `step`, and then any number of `onward` ones or, by default, of the same."""
    further = And((Atom(step, (_A, _VIA)), Atom(onward or name, (_VIA, _B))))
    body = Or((Atom(step, (_A, _B)), Exists((Param(_VIA),), further)))
    return Rule(name, (Param(_A), Param(_B)), body)


def rules_of(relation: Relation) -> Iterator[Rule]:
    name = relation.name
    if name == INST_OF:
        yield closure_rule(name, stated_key(name), IS_A)
    elif relation.transitive:
        yield closure_rule(name, stated_key(name))
    elif relation.is_derived:
        yield from _inheritance_rules(relation)
    if relation.inverse:
        yield Rule(relation.inverse, (Param(_A), Param(_B)), Atom(name, (_B, _A)))


def _inheritance_rules(relation: Relation) -> Iterator[Rule]:
    name, passes = relation.name, type_key(f" passes {relation.name}")
    rest = tuple(Var(f"?o{number}") for number in range(1, relation.arity))
    row, params = (_A, *rest), tuple(map(Param, (_A, *rest)))
    stated, is_no_item = Atom(stated_key(name), row), Not(Atom(ITEMS, (_A,)))
    negations = [Atom(relation.negated_by, row)] if relation.negated_by else []

    def from_above(along: str) -> list[Formula]:
        above = And((Atom(stated_key(along), (_A, _VIA)), Atom(passes, (_VIA, *rest))))
        return [Exists((Param(_VIA),), above)] if along in relation.inherited else []

    sources: list[Formula] = [stated]
    if relation.inherited:
        own = [Atom(general_key(name), row), And((stated, is_no_item)), *from_above(IS_A)]
        unblocked = (Not(And((negation, is_no_item))) for negation in negations)
        yield Rule(passes, params, conjoin([disjoin(own), *unblocked]))
        sources += [And((Atom(passes, row), is_no_item)), *from_above(INST_OF)]
    yield Rule(name, params, conjoin([disjoin(sources), *map(Not, negations)]))


def with_traits(
    effect: Formula, relations: Mapping[str, Relation], inputs: Sequence[Var] = ()
) -> Formula:
    """The effect, and all that its relations' traits add to it."""
    inverses = {r.inverse: r.name for r in relations.values() if r.inverse}
    given = clauses(effect) if relations else []
    if not any(c.atom and (c.atom.predicate in relations.keys() | inverses) for c in given):
        return effect

    def forwards(atom: Atom) -> Atom:
        is_inverse = atom.predicate in inverses
        return Atom(inverses[atom.predicate], atom.args[::-1]) if is_inverse else atom

    parts = [_rewritten(c, forwards) for c in given]
    parts = [each for clause in parts for each in _both_ways(clause, relations)]
    other = fresh_variable("former", effect, Atom("", tuple(inputs)))
    implied = [each for clause in parts for each in _implied(clause, parts, relations, other)]
    implied = [each for clause in implied for each in _both_ways(clause, relations)]
    return conjoin(clause.as_effect() for clause in dict.fromkeys([*parts, *implied]))


def writing_statements(effect: Formula, relations: Mapping[str, Relation]) -> Formula:
    """For a planner, to which a derived relation is a rule over what was stated."""

    def stated(atom: Atom) -> Atom:
        is_derived = atom.predicate in relations and relations[atom.predicate].is_derived
        return replace(atom, predicate=stated_key(atom.predicate)) if is_derived else atom

    given = clauses(effect)
    parts = [_rewritten(clause, stated) for clause in given]
    return effect if parts == given else conjoin(clause.as_effect() for clause in parts)


def added_by(parts: Iterable[Clause], fact: Atom) -> Formula:
    """The condition under which some of the clauses add the fact, which outlasts a delete."""
    ways = []
    for clause in parts:
        if isinstance(clause.change, Atom) and clause.change.predicate == fact.predicate:
            params, condition, change = rename_apart(clause, free_variables(fact))
            assert isinstance(change, Atom)
            same = (Compare("=", *pair) for pair in zip(change.args, fact.args, strict=True))
            ways.append(for_some(params, conjoin([condition, *same])))
    return disjoin(ways)


def _both_ways(clause: Clause, relations: Mapping[str, Relation]) -> Iterator[Clause]:
    yield clause
    atom = clause.atom
    if atom and atom.predicate in relations and relations[atom.predicate].symmetric:
        yield _rewritten(clause, _reversed)


def _implied(
    clause: Clause, parts: list[Clause], relations: Mapping[str, Relation], other: Var
) -> Iterator[Clause]:
    atom = clause.atom
    relation = relations.get(atom.predicate) if atom else None
    if atom is None or relation is None:
        return
    negation = Atom(relation.negated_by, atom.args) if relation.negated_by else None
    if isinstance(clause.change, Atom):
        for name in relation.exclusive:
            former = Not(Atom(name, (*atom.args[:-1], other)))
            yield Clause((*clause.params, Param(other)), clause.condition, former)
        if negation:
            yield clause._replace(change=Not(negation))
    elif negation:
        # What is deleted must be false afterwards, even if it is inherited.
        condition = conjoin([clause.condition, atom, Not(added_by(parts, atom))])
        yield Clause(clause.params, condition, negation)


def _reversed(atom: Atom) -> Atom:
    return Atom(atom.predicate, atom.args[::-1])


def _rewritten(clause: Clause, rewrite: Callable[[Atom], Atom]) -> Clause:
    if clause.atom is None:
        return clause
    atom = rewrite(clause.atom)
    return clause._replace(change=Not(atom) if isinstance(clause.change, Not) else atom)
