"""Relations' traits and values' types as lists of words, which both formats spell alike."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from typing import Any, get_args

from afford.errors import AffordError, Where, suggest
from afford.formats.interchange.names import BUILT_IN
from afford.formats.interchange.notes import Notes
from afford.logic.sexpr import canonical
from afford.logic.theory import INST_OF, IS_A, Filter, Relation, Removal, ValueType

Words = dict[str, list[str]]

RELATION_TRAITS = {
    "arity": "arity",
    "subject": "subject",
    "transitive": "transitive",
    "symmetric": "symmetric",
    "acyclic": "acyclic",
    "inverse": "inverse",
    "exclusive": "exclusive",
    "inherited": "inherited",
    "negatedBy": "negated_by",
    "onRemoval": "on_removal",
}
"""The field of a Relation for each word of a file."""
VALUE_TRAITS = ("valueType", "length", "inherited", "filter", "order")
LISTS = ("exclusive", "inherited", "order")
REFERENCES = ("inverse", "exclusive", "negatedBy")
"""The traits whose words are relations."""
LINKS = (IS_A, INST_OF)

_PLAIN = Relation("")


def relation_words(relation: Relation) -> Words:
    words: Words = {}
    for trait, field in RELATION_TRAITS.items():
        value = getattr(relation, field)
        if value != getattr(_PLAIN, field):
            one = "true" if value is True else str(value)
            words[trait] = list(value) if trait in LISTS else [one]
    return words


def value_words(declared: ValueType) -> Words:
    words = {
        "valueType": [str(declared.type)] if declared.type else [],
        "length": [] if declared.length is None else [str(declared.length)],
        "inherited": list(declared.inherited),
        "filter": [declared.filter.name] if declared.filter else [],
        "order": list(declared.filter.order) if declared.filter else [],
    }
    return {trait: given for trait, given in words.items() if given}


def read_relation(
    name: str, words: Words, arity: int, resolve: Callable[[str], str], where: Where | None
) -> Relation:
    """`arity` is that of its facts. `resolve` names a relation that a trait refers to."""
    fields: dict[str, Any] = {"arity": arity}
    for trait, given in words.items():
        value: object
        if trait in REFERENCES:
            names = tuple(map(resolve, given))
            value = names if trait in LISTS else _one(trait, list(names), where) if names else None
        elif trait == "inherited":
            value = tuple(_choice(trait, [word], LINKS, where) for word in given)
        elif trait == "onRemoval":
            value = _choice(trait, given, get_args(Removal), where)
        elif trait in ("arity", "subject"):
            value = _whole(trait, given, where)
        else:
            value = _choice(trait, given, ("true", "false"), where) == "true"
        fields[RELATION_TRAITS[trait]] = value
    relation = Relation(name, where=where, **fields)
    if relation.subject >= relation.arity:
        raise AffordError(
            f"the arity of '{name}' must be at least 1, and its subject, counted from 0, less",
            where,
        )
    if relation.exclusive and name not in relation.exclusive:
        relation = replace(relation, exclusive=(name, *relation.exclusive))
    return relation


def read_value_type(name: str, words: Words, where: Where | None) -> ValueType:
    fields: dict[str, Any] = {}
    if "valueType" in words:
        fields["type"] = _choice("valueType", words["valueType"], ("number", "text", "list"), where)
    if "length" in words:
        fields["length"] = _whole("length", words["length"], where)
    if "filter" in words or "order" in words:
        sort = _one("filter", words.get("filter", ["priority"]), where)
        fields["filter"] = Filter(sort, tuple(words.get("order", ())))
    links = [_choice("inherited", [word], LINKS, where) for word in words.get("inherited", ())]
    return ValueType(name, inherited=tuple(links), where=where, **fields)


def settle(declared: Mapping[str, Relation], notes: Notes) -> dict[str, Relation]:
    """Leaves one of each pair of inverses with the traits of both."""
    relations = dict(declared)
    paired: set[str] = set()
    for name in declared:
        relation = relations.get(name)
        if relation is None or relation.inverse is None or name in paired:
            continue
        other = relation.inverse
        if other == name:
            relations[name] = replace(relation, inverse=None, symmetric=True)
        elif other in BUILT_IN or other in paired:
            why = "is built in" if other in BUILT_IN else "already has one"
            message = f"'{name}' is not made the inverse of '{other}', which {why}"
            notes.warn("lost traits", message, relation.where)
            relations[name] = replace(relation, inverse=None)
        else:
            paired |= {name, other}
            inverse = relations.pop(other, Relation(other, where=relation.where))
            merged = _merged(relations.pop(name), inverse, notes)
            relations[merged.name] = merged
    for name, relation in relations.items():
        if relation.transitive and relation.inherited:
            raise AffordError(
                f"'{name}' cannot be both transitive and inherited. Keep one.", relation.where
            )
    return relations


def _merged(relation: Relation, inverse: Relation, notes: Notes) -> Relation:
    # A trait such as `exclusive` speaks of the subject, so it cannot move to the other end.
    if _one_sided(inverse) and not _one_sided(relation):
        relation, inverse = inverse, relation
    lost = _one_sided(inverse) | (
        {"symmetric"} if relation.symmetric or inverse.symmetric else set()
    )
    if {relation.inverse, inverse.inverse} - {relation.name, inverse.name, None}:
        lost.add("another inverse")
    if lost:
        notes.warn(
            "lost traits",
            f"'{inverse.name}' is the inverse of '{relation.name}', so this is left out of its "
            f"traits: {', '.join(sorted(lost))}",
            inverse.where,
        )
    return replace(
        relation,
        inverse=inverse.name,
        symmetric=False,
        transitive=relation.transitive or inverse.transitive,
        acyclic=relation.acyclic or inverse.acyclic,
    )


def _one_sided(relation: Relation) -> set[str]:
    return relation_words(relation).keys() - {"transitive", "symmetric", "acyclic", "inverse"}


def _one(trait: str, given: list[str], where: Where | None) -> str:
    if len(given) != 1:
        raise AffordError(f"{trait} takes one word, not {len(given)}", where)
    return given[0]


def _choice(trait: str, given: list[str], valid: Collection[str], where: Where | None) -> str:
    word = _one(trait, given, where)
    if canonical(word) not in valid:
        raise AffordError(f"{trait} cannot be '{word}'. {suggest(word, valid)}", where)
    return canonical(word)


def _whole(trait: str, given: list[str], where: Where | None) -> int:
    word = _one(trait, given, where)
    if not word.isdecimal() or len(word) > 9:
        raise AffordError(f"{trait} takes a whole number such as 2, not '{word}'", where)
    return int(word)
