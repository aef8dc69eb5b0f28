"""Reads `concepts`, `relations`, `value_types` and `laws`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from afford.errors import AffordError
from afford.formats.document import Node, from_python
from afford.formats.fields import Context, MapOf
from afford.formats.formulas import Formulas
from afford.formats.schema import RELATION
from afford.logic.formula import Atom, Formula, Not
from afford.logic.reader import creations
from afford.logic.rewrite import free_variables, substitute
from afford.logic.theory import (
    BOTH_LINKS,
    HAS_FEATURE,
    HAS_LEX,
    HASNOT_FEATURE,
    INST_OF,
    IS_A,
    Filter,
    Law,
    Relation,
    ValueType,
)
from afford.model.builtins import SELF
from afford.model.extensions import FILTERS
from afford.model.implied import full_effect
from afford.model.ontology import Concept, Ontology, Slot

_LISTS = {
    IS_A: IS_A,
    INST_OF: INST_OF,
    "features": HAS_FEATURE,
    "lacks": HASNOT_FEATURE,
    "words": HAS_LEX,
}


def read_ontologies(node: Node, formulas: Formulas) -> tuple[Ontology, ...]:
    """One, or none if the file declares nothing."""
    ontology = Ontology(
        relations={name: read_relation(name, entry) for name, entry in node["relations"].entries()},
        value_types={name: _value_type(name, e) for name, e in node["value_types"].entries()},
    )
    for name, entry in node["concepts"].entries():
        ontology.concepts[name] = _concept(name, entry, formulas, ontology.facts)
    return (ontology,) if ontology != Ontology() else ()


def read_relation(name: str, node: Node) -> Relation:
    exclusive = node.get("exclusive", False)
    others = exclusive if isinstance(exclusive, tuple) else ()
    return Relation(
        name,
        node.get("transitive", False),
        node.get("symmetric", False),
        node.get("inverse"),
        tuple(dict.fromkeys([name, *others])) if exclusive else (),
        node.get("acyclic", False),
        node.get("on_removal", "forget"),
        _links(node.get("inherited", False)),
        node.get("negated_by"),
        where=node.start,
    )


def plugins_relation(name: str, traits: dict[str, Any]) -> Relation:
    checked = MapOf(RELATION).read(from_python({name: traits}), Context(RELATION), "relations")
    return read_relation(*checked.entries()[0])


def read_laws(laws: Node, formulas: Formulas, carriers: int) -> Iterator[Law]:
    for name, node in laws.entries():
        given = [key for key in ("when", "effect", "always", "never") if node[key].value]
        if given not in (["when", "effect"], ["always"], ["never"]):
            raise AffordError(
                f"the law '{name}' needs `when` and `effect`, or else one of `always` and `never`",
                node.start,
            )
        source = node[given[0]]
        when = formulas.reader(source).condition(formulas.group(source), None)
        effect: Formula | None = None
        if given[0] == "when":
            scope = list(dict.fromkeys([SELF, *free_variables(when)]))
            effect = full_effect(formulas.effect(node["effect"], scope), scope, carriers)
            if creations(effect):
                raise AffordError("a law cannot create items. Use a trigger.", node["effect"].where)
        elif given[0] == "always":
            when = when.part if isinstance(when, Not) else Not(when)
        yield Law(name, when, effect, node.get("about", "").strip(), node.start)


def _links(inherited: bool | tuple[str, ...]) -> tuple[str, ...]:
    chosen = inherited if isinstance(inherited, tuple) else BOTH_LINKS * inherited
    return tuple(link for link in BOTH_LINKS if link in chosen)


def _value_type(name: str, node: Node) -> ValueType:
    if isinstance(node.value, str):
        return ValueType(name, node.value, inherited=BOTH_LINKS, where=node.start)  # type: ignore[arg-type]
    length, chosen = node.get("length"), node.get("filter")
    if length and node.get("type", "list") != "list":
        raise AffordError("`length` is for a value of the type list", node["length"].start)
    if chosen == "priority":
        raise AffordError(
            "a priority filter lists its sources, as in {priority: [call, physics]}",
            node["filter"].where,
        )
    if isinstance(chosen, str):
        FILTERS.get(chosen, node["filter"].where)
    return ValueType(
        name,
        node.get("type", "list" if length else None),
        length,
        _links(node.get("inherited", True)),
        Filter("priority", chosen.get("priority", ()))
        if isinstance(chosen, dict)
        else chosen and Filter(chosen),
        node.start,
    )


def _concept(name: str, node: Node, formulas: Formulas, facts: list[Atom]) -> Concept:
    """Adds its facts to `facts`."""
    for key, predicate in _LISTS.items():
        facts += [Atom(predicate, (name, entry.value), entry.where) for entry in node[key]]
    for entry in node["facts"]:
        fact = substitute(formulas.effect(entry, [SELF]), {SELF: name})
        if not isinstance(fact, Atom):
            raise AffordError(
                "each of a concept's `facts` is one fact. To take an inherited one away, state "
                "the relation that negates it.",
                entry.where,
            )
        facts.append(fact)
    values, local = dict(node["values"].entries()), node.get("local", ())
    for entry in node["local"]:
        if entry.value not in values:
            raise AffordError(
                f"`local` lists '{entry.value}', which is not in `values`", entry.where
            )
    slots = {
        key: Slot(value.plain(), key not in local, where=value.start)
        for key, value in values.items()
        if value.value is not None
    }
    return Concept(slots, where=node.start)
