"""Puts concepts into a world's net, and takes a whole world out again as concepts."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from afford.errors import AffordError, log
from afford.knowledge.net import Net, show_row
from afford.knowledge.runtime import UNIVERSE
from afford.logic.formula import Atom, Row, Term, show_fact, tidy, value_key
from afford.logic.theory import (
    BOTH_LINKS,
    HAS_LEX,
    INST_OF,
    IS_A,
    ValueType,
    general_key,
    local_key,
    public_key,
)
from afford.model.builtins import ENGINE, ENGINE_NEEDS, PLACEMENTS, THEORY
from afford.model.ontology import Concept, Ontology, Slot
from afford.world.poses import world_pose
from afford.world.stage import CONCEPTS, Stage

_WORLD = "world"
_FRAME = "for"
"""The slot for a frame of reference: position, rotation in degrees, and scale."""


def state(net: Net, key: str, row: Row, value: Any = True) -> None:
    """Adds a fact or value, and takes none away, as an exclusive relation in an effect would."""
    relations = net.reasoner.theory.relations
    if key in net.reasoner.views and key not in net.reasoner.stated:
        key, row = next(name for name, r in relations.items() if r.inverse == key), row[::-1]
    net.put(key, row, value)
    if key in relations and relations[key].symmetric:
        net.put(key, row[::-1])


def add_symbols(stage: Stage, names: Iterable[Term]) -> None:
    symbols = [name for name in dict.fromkeys(names) if not stage.net.knows_of(name)]
    for symbol in symbols:
        stage.net.put(UNIVERSE, (symbol,))
    if symbols:
        stage.setting = replace(stage.setting, symbols=(*stage.setting.symbols, *symbols))


def install(stage: Stage, ontology: Ontology) -> None:
    net, setting = stage.net, stage.setting
    for name, concept in ontology.concepts.items():
        net.put(CONCEPTS, (name,))
        for key, slot in concept.slots.items():
            if complaint := setting.theory.value_types[key].complaint(slot.value):
                raise AffordError(complaint, slot.where)
            net.put(value_key(key), (name,), slot.value)
            net.put(local_key(value_key(key)), (name,), None if slot.inherited else True)
    for fact in ontology.facts:
        if setting.spatial and fact.predicate in PLACEMENTS:
            subject = ontology.concepts.get(str(fact.args[0]))
            raise AffordError(
                f"only an item can be `{fact.predicate}` anything, and {fact} is about concepts. "
                "Rename the relation, or open its file by itself.",
                fact.where or (subject.where if subject else None),
            )
        state(net, general_key(HAS_LEX) if fact.predicate == HAS_LEX else fact.predicate, fact.args)
    named = (term for f in ontology.facts if f.predicate != HAS_LEX for term in f.args)
    add_symbols(stage, [*ontology.concepts, *(term for term in named if isinstance(term, str))])
    for name in ontology.concepts if stage.items() else ():
        if stage.has_item(name):
            refuse_namesake(stage, name, ontology.concepts[name].where)


def refuse_namesake(stage: Stage, name: str, where: Any) -> None:
    """An item may share its name with a concept that says only what it is and is called."""
    for ontology in stage.setting.ontologies if (name,) in stage.net[CONCEPTS].rows else ():
        facts = (f for f in ontology.facts if f.args[:1] == (name,))
        concept = ontology.concepts.get(name)
        if concept and (concept.slots or any(f.predicate not in (IS_A, HAS_LEX) for f in facts)):
            raise AffordError(
                f"'{name}' names both an item and a concept with values or facts "
                f"({concept.where}). Rename one, or move those to a concept that it `is_a`.",
                where,
            )


def ontology_of(stage: Stage) -> Ontology:
    """What is stated now. Items and kinds become concepts; functions and laws stay behind."""
    setting, net, whole = stage.setting, stage.net, Ontology()
    for each in setting.ontologies:
        whole.spellings |= each.spellings
        whole.iris |= each.iris
        whole.concepts |= {name: Concept({}, c.type) for name, c in each.concepts.items()}
    whole.relations = {
        n: r for n, r in setting.theory.relations.items() if n not in THEORY.relations
    }
    types = setting.theory.value_types.items()
    whole.value_types = {n: t for n, t in types if t != ValueType(n, inherited=BOTH_LINKS)}
    whole.concepts |= {item: Concept() for item in stage.items()}

    reworded: dict[str, tuple[str, Atom]] = {}
    for stored, table in net.stored():
        key = HAS_LEX if stored == general_key(HAS_LEX) else public_key(stored)
        if key[0] == ":" or key == ENGINE_NEEDS or setting.lexicon.is_kind(key):
            continue
        for row, value in table.rows.items():
            if key[0] == "=" and len(row) == 1:
                _add_slot(stage, whole, str(row[0]), key[1:], value)
            elif key[0] == "=" or not row:
                terms = (*row, _as_term(key, row, value)) if key[0] == "=" else (_WORLD,)
                whole.facts.append(Atom(key.removeprefix("="), terms))
                reworded.setdefault(key, (show_row(key, row, value), whole.facts[-1]))
            elif (key, row[1:]) != (INST_OF, (ENGINE,)) or row[0] in whole.concepts:
                whole.facts.append(Atom(key, _as_concepts(stage, key, stored, row)))
    for before, after in reworded.values():
        log.warning(f"warning: {before} is about no one concept, so it is written as {after}")
    for fact in whole.facts:
        names = fact.args if fact.predicate in BOTH_LINKS else fact.args[:1]
        for name in (name for name in names if isinstance(name, str)):
            whole.concepts.setdefault(name, Concept())
    for item in stage.items() if setting.spatial else ():
        _add_frame(stage, whole.concepts[item], item)
    return whole


def _as_concepts(stage: Stage, key: str, stored: str, row: Row) -> Row:
    """In a file there is one namespace, so a kind that shares its name with an item gives way."""
    kinds = {IS_A: (0, 1), INST_OF: (1,)}.get(key, (0,) if stored == general_key(HAS_LEX) else ())
    return tuple(f"{t}_kind" if n in kinds and stage.has_item(t) else t for n, t in enumerate(row))


def _as_term(key: str, row: Row, value: Any) -> Term:
    if isinstance(value, tuple):
        raise AffordError(f"{show_fact(key[1:], row)} is a list, and belongs to no one concept")
    term: Term = value
    return term


def _add_slot(stage: Stage, whole: Ontology, name: str, key: str, value: Any) -> None:
    earlier = (
        o.concepts[name].slots.get(key) for o in stage.setting.ontologies if name in o.concepts
    )
    said = next(filter(None, earlier), None)
    is_local = (name,) in stage.net[local_key(value_key(key))].rows
    slot = Slot(value, not is_local, said.type if said else None)
    whole.concepts.setdefault(name, Concept()).slots[key] = slot


def _add_frame(stage: Stage, concept: Concept, item: str) -> None:
    scene, pose = stage.kind(item).scene, world_pose(stage, item)
    if scene.part_bounds and _FRAME not in concept.slots:
        numbers = (*pose.apply(scene.bounds.centre), 0, pose.turn, 0, *scene.bounds.size)
        frame = tuple(tidy(round(number, 6)) for number in numbers)
        concept.slots[_FRAME] = Slot(frame, inherited=False, type="9DimVect")
