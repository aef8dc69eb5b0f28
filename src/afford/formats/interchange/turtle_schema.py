"""Takes from a graph what it declares, as opposed to what it states."""

from __future__ import annotations

from afford.errors import AffordError
from afford.formats.interchange import traits
from afford.formats.interchange.notes import Notes
from afford.formats.interchange.turtle_graph import Graph
from afford.formats.interchange.turtle_terms import (
    AFFORD,
    NODE_TYPES,
    OWL,
    RDF,
    RESOURCE,
    TYPE,
    Literal,
    Node,
    local_name,
)

_FUNCTIONAL, _INVERSE_FUNCTIONAL = f"{OWL}FunctionalProperty", f"{OWL}InverseFunctionalProperty"
_FLAGS = {f"{OWL}TransitiveProperty": "transitive", f"{OWL}SymmetricProperty": "symmetric"}
_LOST = {
    f"{OWL}{word}Property" for word in ("Asymmetric", "Reflexive", "Irreflexive", "Deprecated")
}
_RELATIONS = {f"{OWL}ObjectProperty", f"{AFFORD}Relation", *_FLAGS}
_DATA, _VALUE_TYPE, _FACT = f"{OWL}DatatypeProperty", f"{AFFORD}ValueType", f"{AFFORD}Fact"
_PROPERTIES = {f"{RDF}Property", f"{OWL}AnnotationProperty", _FUNCTIONAL, _INVERSE_FUNCTIONAL}
_PROPERTIES |= {_DATA, _VALUE_TYPE, *_RELATIONS, *_LOST}


class Schema:
    """Everything is by IRI. `relations` are the properties that cannot be slots."""

    def __init__(self, graph: Graph, notes: Notes) -> None:
        self._graph, self._notes = graph, notes
        self.node_types: dict[str, list[str]] = {}
        self.properties: dict[str, list[str]] = {}
        self.facts: list[tuple[str, list[Node]]] = []
        self._take_types()
        self.value_types = {p for p, sorts in self.properties.items() if _VALUE_TYPE in sorts}
        self.data = {p for p, sorts in self.properties.items() if _DATA in sorts}
        self.words: dict[str, traits.Words] = {}
        self._take_traits()
        self._sort_out()
        self.relations = {p for p, sorts in self.properties.items() if _RELATIONS & set(sorts)}
        self.relations |= {relation for relation, _ in self.facts}
        for iri in self.words.keys() - self.value_types:
            others = (o for trait in traits.REFERENCES for o in self.words[iri].get(trait, ()))
            self.relations |= {iri, *others}
        self.pins, self.spellings, self.types = map(self._texts, ("id", "spelling", "nodeType"))
        self.slots = self._take_slots()

    def relation_words(self, iri: str) -> traits.Words:
        words, sorts = dict(self.words.get(iri, {})), self.properties.get(iri, [])
        words |= {trait: ["true"] for sort, trait in _FLAGS.items() if sort in sorts}
        if _FUNCTIONAL in sorts:
            words.setdefault("exclusive", [iri])
        return words

    def _sort_out(self) -> None:
        """To be inverse functional is a trait only of a relation's inverse, if it has one."""
        pairs = [(iri, other) for iri, w in self.words.items() for other in w.get("inverse", ())]
        inverses = dict(pairs) | {other: iri for iri, other in pairs}
        for iri, sorts in list(self.properties.items()):
            if _INVERSE_FUNCTIONAL in sorts and iri in inverses:
                self.properties.setdefault(inverses[iri], []).append(_FUNCTIONAL)
            elif _INVERSE_FUNCTIONAL in sorts:
                self._lose(iri, [_INVERSE_FUNCTIONAL])
            self._lose(iri, [sort for sort in sorts if sort in _LOST])

    def _lose(self, iri: str, sorts: list[str]) -> None:
        for sort in sorts:
            message = f"that '{local_name(iri)}' is an owl:{local_name(sort)} is left out"
            self._notes.warn("lost traits", message, self._graph.where(iri))

    def _take_types(self) -> None:
        for subject, sorts in self._graph.triples.get(TYPE, {}).items():
            stated = []
            for sort in sorts:
                if sort in NODE_TYPES or sort == RESOURCE:
                    self.node_types.setdefault(subject, []).append(str(sort))
                elif sort in _PROPERTIES:
                    self.properties.setdefault(subject, []).append(str(sort))
                elif sort == _FACT:
                    self._take_fact(subject)
                else:
                    stated.append(sort)
            sorts[:] = stated

    def _take_fact(self, subject: str) -> None:
        graph = self._graph
        relation = graph.take_one(f"{AFFORD}relation", subject)
        arguments = graph.take_items(graph.take_one(f"{AFFORD}arguments", subject))
        if not isinstance(relation, str) or not arguments:
            raise AffordError(
                "an afford:Fact needs a property as its afford:relation, and a list of one or "
                "more afford:arguments",
                graph.where(relation if isinstance(relation, str) else _FACT),
            )
        self.facts.append((relation, arguments))

    def _take_traits(self) -> None:
        graph = self._graph
        for trait in dict.fromkeys([*traits.RELATION_TRAITS, *traits.VALUE_TRAITS]):
            for iri, objects in graph.take(AFFORD + trait).items():
                is_value = iri in self.value_types
                if trait not in (traits.VALUE_TRAITS if is_value else traits.RELATION_TRAITS):
                    owner = "a relation" if is_value else "an afford:ValueType"
                    raise AffordError(f"only {owner} has an afford:{trait}", graph.where(iri))
                nodes = [n for o in objects for n in self._members(o)]
                if any(isinstance(n, Literal) == (trait in traits.REFERENCES) for n in nodes):
                    wanted = "a property" if trait in traits.REFERENCES else "a literal"
                    raise AffordError(f"afford:{trait} takes {wanted}", graph.where(iri))
                words = [n.text if isinstance(n, Literal) else n for n in nodes]
                self.words.setdefault(iri, {})[trait] = words
        for iri, objects in graph.take(f"{OWL}inverseOf").items():
            for other in objects:
                words_of = self.words.setdefault(iri, {})
                if isinstance(other, str) and not (
                    "inverse" in words_of or iri in self.value_types
                ):
                    words_of["inverse"] = [other]
                else:
                    message = f"an owl:inverseOf of '{local_name(iri)}' is left out: a relation has"
                    self._notes.warn("lost traits", f"{message} one inverse", graph.where(iri))

    def _members(self, node: Node) -> list[Node]:
        members = self._graph.take_items(node)
        return [node] if members is None else members

    def _text(self, word: str, subject: str) -> str | None:
        node = self._graph.take_one(AFFORD + word, subject)
        if isinstance(node, str):
            raise AffordError(f"afford:{word} takes a literal", self._graph.where(node))
        return None if node is None else node.text

    def _texts(self, word: str) -> dict[str, str]:
        subjects = list(self._graph.triples.get(AFFORD + word, {}))
        return {subject: self._text(word, subject) or "" for subject in subjects}

    def _take_slots(self) -> dict[tuple[str, str], tuple[str | None, str | None]]:
        """For a subject and a property, the slot's type and whether it is local, if said."""
        found = {}
        for subject, objects in self._graph.take(f"{AFFORD}slot").items():
            for note in map(str, objects):
                of = self._graph.take_one(f"{AFFORD}of", note)
                if not isinstance(of, str):
                    raise AffordError(
                        "an afford:slot needs a property as its afford:of",
                        self._graph.where(subject),
                    )
                found[subject, of] = self._text("slotType", note), self._text("local", note)
        return found
