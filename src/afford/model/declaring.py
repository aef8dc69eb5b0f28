"""Joins declarations of relations and values into one theory, or says why they do not fit."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TypeVar

from afford.errors import AffordError
from afford.logic.theory import BOTH_LINKS, Law, Relation, Theory, ValueType, in_order
from afford.model.lexicon import Lexicon
from afford.model.ontology import Ontology

_Declared = TypeVar("_Declared", Relation, ValueType)

_CONFLICTS = [
    ("transitive", "inherited"),
    ("transitive", "negated_by"),
    ("symmetric", "acyclic"),
    ("symmetric", "inverse"),
    ("symmetric", "inherited"),
    ("symmetric", "negated_by"),
    ("exclusive", "inherited"),
]


def extended(
    theory: Theory, ontologies: Iterable[Ontology], laws: Iterable[Law], lexicon: Lexicon
) -> Theory:
    """The lexicon says how many arguments each relation has."""
    relations, value_types, slots = dict(theory.relations), dict(theory.value_types), set[str]()
    for ontology in ontologies:
        for relation in _one_of_each_pair(ontology.relations):
            _check(relation)
            names = relation.name, relation.inverse, relation.negated_by, *relation.exclusive
            _refuse_other_roles(lexicon, names, "predicate", relation)
            known = relations.get(relation.name, relation)
            group = (
                known.exclusive
                if {*relation.exclusive} <= {*known.exclusive}
                else relation.exclusive
            )
            _add(relations, replace(relation, arity=known.arity, exclusive=group))
        for value_type in ontology.value_types.values():
            _refuse_other_roles(lexicon, [value_type.name], "value", value_type)
            _add(value_types, value_type)
        slots.update(name for concept in ontology.concepts.values() for name in concept.slots)
    for name in sorted(slots - value_types.keys()):
        value_types[name] = ValueType(name, inherited=BOTH_LINKS)
    for relation in list(relations.values()):
        for name in relation.exclusive:
            member = relations.get(name) or Relation(name, where=relation.where)
            group = tuple(dict.fromkeys([name, *member.exclusive, *relation.exclusive]))
            relations[name] = replace(member, exclusive=group)
    for name, relation in list(relations.items()):
        _check_partners(relation, relations)
        entry = lexicon.entries.get(name) or lexicon.entries.get(relation.negated_by or "")
        relations[name] = replace(relation, arity=entry.arity if entry and entry.arity else 2)
    every_law = in_order([*theory.laws, *laws])
    return Theory(relations, value_types, every_law)


def _one_of_each_pair(relations: dict[str, Relation]) -> Iterator[Relation]:
    """Two relations may each name the other as inverse. The one with no more to say gives way."""
    left_out: set[str] = set()
    for name, relation in reversed(relations.items()):
        partner = relations.get(relation.inverse or "")
        is_mutual = (
            partner and partner.inverse == name != partner.name and partner.name not in left_out
        )
        if is_mutual and relation == Relation(name, inverse=relation.inverse):
            left_out.add(name)
    for name, relation in relations.items():
        if name not in left_out:
            yield relation


def _add(known: dict[str, _Declared], declared: _Declared) -> None:
    first = known.setdefault(declared.name, declared)
    if first != declared:
        origin = f"at {first.where}" if first.where else "already"
        raise AffordError(
            f"'{declared.name}' is declared differently {origin}. Keep one declaration.",
            declared.where,
        )


def _refuse_other_roles(
    lexicon: Lexicon, names: Iterable[str | None], role: str, declared: Relation | ValueType
) -> None:
    for name in names:
        entry = lexicon.entries.get(name or "")
        if entry and (entry.built_in or entry.role != role):
            what = "built in" if entry.built_in else f"a {entry.role}"
            raise AffordError(f"'{name}' is {what}, so it cannot be declared here", declared.where)


def _check(relation: Relation) -> None:
    for first, second in _CONFLICTS:
        if getattr(relation, first) and getattr(relation, second):
            raise AffordError(
                f"'{relation.name}' cannot have both `{first}` and `{second}`. Keep one.",
                relation.where,
            )
    if relation.name in (relation.inverse, relation.negated_by):
        advice = (
            "Write `symmetric: true`." if relation.name == relation.inverse else "Name another."
        )
        raise AffordError(f"'{relation.name}' names itself. {advice}", relation.where)


def _check_partners(relation: Relation, relations: dict[str, Relation]) -> None:
    for role, name in (("inverse", relation.inverse), ("negation", relation.negated_by)):
        others = (r for r in relations.values() if r.name != relation.name)
        if name and any(name in (r.name, r.inverse, r.negated_by, *r.exclusive) for r in others):
            raise AffordError(
                f"'{name}' is the {role} of '{relation.name}', so it cannot have traits or roles "
                f"of its own. Declare them on '{relation.name}'.",
                relation.where,
            )
