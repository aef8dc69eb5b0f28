"""Reads RDF Turtle."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace

from afford.errors import AffordError, Source
from afford.formats.interchange import traits
from afford.formats.interchange import turtle_terms as terms
from afford.formats.interchange.names import BUILT_IN, Naming, arities
from afford.formats.interchange.notes import Notes
from afford.formats.interchange.turtle_graph import Graph
from afford.formats.interchange.turtle_schema import Schema
from afford.formats.interchange.turtle_terms import Literal, Node, local_name
from afford.logic.formula import Atom, Term, Value
from afford.logic.sexpr import MAX_DEPTH, canonical
from afford.logic.theory import HAS_FEATURE, HASNOT_FEATURE
from afford.model.ontology import Concept, Ontology, Slot

_AXIOMS = {terms.RDFS + word for word in ("subPropertyOf", "domain", "range")} | {
    terms.OWL + word
    for word in (
        *("equivalentClass", "equivalentProperty", "sameAs", "disjointWith", "onProperty"),
        *("unionOf", "intersectionOf", "complementOf", "oneOf", "propertyChainAxiom", "imports"),
    )
}


def read_turtle(source: Source) -> Ontology:
    notes = Notes(source.name)
    ontology = _Reader(Graph(source, notes), notes).read()
    notes.close()
    return ontology


class _Reader:
    def __init__(self, graph: Graph, notes: Notes) -> None:
        self.graph, self.notes = graph, notes
        self.schema = Schema(graph, notes)
        self.ontology = Ontology()
        self.lost_tags: Counter[str] = Counter()
        self.built_in = {iri: name for name, iri in terms.BUILT_IN_IRIS.items()}
        self._adopt_features()
        self.slots = self._take_slots()
        self.rows: list[tuple[str, list[Node]]] = [
            (predicate, [subject, target])
            for predicate, subjects in graph.triples.items()
            for subject, objects in subjects.items()
            for target in objects
        ]
        self.rows += self.schema.facts
        self.names: dict[str, str] = {}

    def read(self) -> Ontology:
        ontology, schema = self.ontology, self.schema
        things = {node for _, row in self.rows for node in row if isinstance(node, str)}
        things.update(schema.node_types, schema.types, *self.slots.values())
        concepts = [iri for iri in self.graph.order if iri in things]
        stated = dict.fromkeys(predicate for predicate, _ in self.rows)
        properties = [*stated, *self.slots, *schema.properties, *sorted(schema.relations)]
        self._name_all(concepts, [p for p in dict.fromkeys(properties) if p not in self.built_in])
        ontology.concepts = {self.names[iri]: Concept() for iri in concepts}
        for predicate, slots in self.slots.items():
            for subject, slot in slots.items():
                ontology.concepts[self.names[subject]].slots[self.names[predicate]] = slot
        facts = (Atom(self._relation(p), tuple(map(self._term, row))) for p, row in self.rows)
        ontology.facts = list(dict.fromkeys(facts))
        self._declare(stated)
        self._type_concepts()
        self._report(stated)
        return ontology

    def _adopt_features(self) -> None:
        """No standard has a word for these, so a file's own word of that name is taken for it."""
        for name in (HAS_FEATURE, HASNOT_FEATURE):
            found = [iri for iri in self.graph.triples if canonical(local_name(iri)) == name]
            if (
                len(found) == 1
                and found[0] not in self.built_in
                and found[0] not in self.schema.pins
            ):
                self.built_in[found[0]] = name
                self.ontology.iris[name] = found[0]

    def _take_slots(self) -> dict[str, dict[str, Slot]]:
        """The properties that have one literal, or one list of them, for each subject."""
        graph, found = self.graph, {}
        barred = {*self.built_in, *self.schema.relations, terms.FIRST, terms.REST}
        for predicate in [
            p for p, subjects in graph.triples.items() if subjects and p not in barred
        ]:
            slots, cells, tags = {}, list[str](), list[str]()
            for subject, (node, *more) in graph.triples[predicate].items():
                if isinstance(node, Literal):
                    value: Value | None
                    value, sort = terms.read_literal(node)
                else:
                    value, sort = self._list(node, cells, tags, 0), None
                if more or value is None:
                    break
                said, local = self.schema.slots.get((subject, predicate), (None, None))
                inherited = terms.is_inherited(predicate) if local is None else local != "true"
                slots[subject] = Slot(value, inherited, sort if said is None else said)
            else:
                found[predicate] = slots
                graph.take(predicate)
                graph.drop(cells)
                self.lost_tags.update(tags)
        for subject, predicate in self.schema.slots:
            if subject not in found.get(predicate, ()):
                message = f"'{local_name(predicate)}' is no slot of '{local_name(subject)}'"
                where = graph.where(subject)
                self.notes.warn("stray notes", f"{message}, so its afford:slot is left out", where)
        return found

    def _list(self, head: str, cells: list[str], tags: list[str], depth: int) -> Value | None:
        found = self.graph.items(head) if depth < MAX_DEPTH else None
        if found is None:
            return None
        cells += found[1]
        values = []
        for member in found[0]:
            value: Value | None
            if isinstance(member, Literal):
                value, sort = terms.read_literal(member)
                tags += [sort] if sort else []
            elif (value := self._list(member, cells, tags, depth + 1)) is None:
                return None
            values.append(value)
        return tuple(values)

    def _name_all(self, concepts: list[str], properties: list[str]) -> None:
        naming, spelled = Naming(), {iri: local_name(iri) for iri in (*properties, *concepts)}
        for iri in properties:
            naming.add(iri, spelled[iri], is_predicate=True)
        for iri in concepts:
            naming.add(iri, spelled[iri])
        for iri, name in self.schema.pins.items():
            naming.pin(iri, name)
        self.names = naming.assign(self.notes, self.graph.where)
        for iri, name in self.names.items():
            if (text := self.schema.spellings.get(iri, spelled[iri])) != name:
                self.ontology.spellings[name] = text
            if not iri.startswith(terms.NAMES):
                self.ontology.iris[name] = iri

    def _relation(self, iri: str) -> str:
        return self.built_in.get(iri) or self.names[iri]

    def _term(self, node: Node) -> Term:
        if isinstance(node, str):
            return self.names[node]
        value, sort = terms.read_literal(node)
        if sort:
            self.lost_tags[sort] += 1
        return value

    def _declare(self, stated: dict[str, None]) -> None:
        ontology, schema, relations = self.ontology, self.schema, {}
        used = self._arities()
        for iri in dict.fromkeys([*schema.properties, *schema.words]):
            name, is_used = self._relation(iri), iri in stated or iri in self.slots
            is_relation = iri in stated or iri in schema.relations
            if iri in schema.value_types and (is_relation or name in BUILT_IN):
                raise AffordError(
                    f"'{local_name(iri)}' is an afford:ValueType, so it takes one literal or one "
                    "list of literals for each subject, and cannot be a relation",
                    self.graph.where(iri),
                )
            if name in BUILT_IN:
                if schema.relation_words(iri):
                    message = f"'{local_name(iri)}' is built in, so its traits here are left out"
                    self.notes.warn("lost traits", message, self.graph.where(iri))
            elif not is_relation and (is_used or iri in schema.value_types or iri in schema.data):
                words = schema.words.get(iri, {})
                if iri in schema.value_types or not is_used:
                    where = self.graph.where(iri)
                    ontology.value_types[name] = traits.read_value_type(name, words, where)
            elif (words := schema.relation_words(iri)) or not is_used:
                arity, where = used.get(name, 2), self.graph.where(iri)
                relations[name] = traits.read_relation(name, words, arity, self._relation, where)
        ontology.relations = traits.settle(relations, self.notes)
        self._arities()

    def _arities(self) -> dict[str, int]:
        try:
            return arities(self.ontology)
        except AffordError:
            # Facts have no places until one is needed, because finding them takes time.
            iris = {name: iri for iri, name in (self.names | self.built_in).items()}
            where, facts = self.graph.where, self.ontology.facts
            placed = [replace(fact, where=where(iris[fact.predicate])) for fact in facts]
            return arities(replace(self.ontology, facts=placed))

    def _type_concepts(self) -> None:
        classes = terms.classes(self.ontology)
        for iri, sorts in self.schema.node_types.items():
            implied = (terms.RESOURCE, terms.CLASS if self.names[iri] in classes else None)
            words = [terms.NODE_TYPES[sort] for sort in sorts if sort not in implied]
            if words:
                self.ontology.concepts[self.names[iri]].type = " ".join(words)
        for iri, word in self.schema.types.items():
            self.ontology.concepts[self.names[iri]].type = word

    def _report(self, stated: dict[str, None]) -> None:
        if not self.graph.order:
            self.notes.warn("empty files", "this file has no triples")
        if self.lost_tags:
            tags = ", ".join(tag for tag, _ in self.lost_tags.most_common(8))
            self.notes.warn(
                "lost tags",
                f"languages and datatypes ({tags}) are left out of {self.lost_tags.total()} of "
                "the literals in facts and lists. The text or number is kept.",
            )
        if axioms := [local_name(iri) for iri in stated if iri in _AXIOMS]:
            message = f"nothing follows from {', '.join(axioms)}: they are kept as plain statements"
            self.notes.warn("axioms", message)
        for iri in (*stated, *self.slots):
            if iri.startswith(terms.AFFORD) and iri not in self.built_in:
                message = f"afford:{local_name(iri)} means nothing here, and is kept as it is"
                self.notes.warn("unknown words", message, self.graph.where(iri))
