"""Writes SNIL, with our extensions only where the paper's syntax cannot say the same."""

from __future__ import annotations

import shlex

from lxml import etree

from afford.errors import AffordError
from afford.formats.interchange import snil_grammar as grammar
from afford.formats.interchange import traits
from afford.formats.interchange.names import BUILT_IN, Spelling, arities
from afford.formats.interchange.safe_xml import Element
from afford.formats.interchange.snil_values import value_attributes
from afford.logic.formula import Atom, Term
from afford.logic.theory import CONTROL, HAS_LEX, ROUTE, Relation
from afford.model.ontology import Concept, Ontology


def write_snil(ontology: Ontology) -> str:
    root = _Writer(ontology).write()
    body = etree.tostring(root, encoding="unicode", pretty_print=True)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{body}'


class _Writer:
    def __init__(self, ontology: Ontology) -> None:
        self.ontology = ontology
        self.spelling = Spelling(ontology)
        self.written = self.spelling.written
        self.root = etree.Element(grammar.ROOT)

    def write(self) -> Element:
        ontology = self.ontology
        for name, written in self.written.items():
            if name not in ontology.concepts and (naming := self._naming(name)):
                _add(self.root, "word", name=written, **naming)
        self._relation_types()
        for name, declared in ontology.value_types.items():
            self._declare("slot-type", name, traits.value_words(declared))
        for name, concept in ontology.concepts.items():
            self._node(name, concept)
        for fact in ontology.facts:
            self._fact(fact)
        return self.root

    def _naming(self, name: str) -> dict[str, str | None]:
        written, spelled = self.written[name], self.ontology.spellings.get(name, name)
        said = {
            "id": name if self.spelling.needs_pin(name, written) else None,
            "spelling": spelled if spelled != written else None,
            "iri": self.ontology.iris.get(name),
        }
        return {key: text for key, text in said.items() if text is not None}

    def _relation(self, name: str) -> str:
        return name if name in BUILT_IN else self.written[name]

    def _relation_types(self) -> None:
        relations, known = self.ontology.relations, arities(self.ontology)
        negations = grammar.negations(known)
        used = {fact.predicate for fact in self.ontology.facts}
        inverses = {relation.inverse for relation in relations.values()}
        for name, arity in known.items():
            assumed = grammar.implied(name, arity, negations.get(name)) if name in used else None
            if relations.get(name) == assumed or name in inverses or name in BUILT_IN:
                continue
            relation = relations.get(name, Relation(name, arity=arity))
            words = traits.relation_words(relation)
            for trait in words.keys() & traits.REFERENCES:
                words[trait] = [self._relation(other) for other in words[trait]]
            if relation.inherited and name in negations:
                words.setdefault("negatedBy", [""])
            self._declare("relation-type", name, words)

    def _declare(self, tag: str, name: str, words: traits.Words) -> None:
        said = {t: shlex.join(w) if t in traits.LISTS else w[0] for t, w in words.items()}
        _add(self.root, tag, name=self.written[name], **said)

    def _node(self, name: str, concept: Concept) -> None:
        naming = self._naming(name)
        node = _add(self.root, "node", name=self.written[name], type=concept.type, **naming)
        for key, slot in concept.slots.items():
            _add(
                node,
                "slot",
                name=self.written[key],
                type=slot.type,
                inheritanceType=grammar.INHERITED if slot.inherited else grammar.LOCAL,
                **value_attributes(slot.value, slot.type),
            )

    def _fact(self, fact: Atom) -> None:
        element = _add(self.root, "relation", typeName=self._relation(fact.predicate))
        args, values = fact.args, self.spelling.values
        if fact.predicate in (ROUTE, CONTROL) and args[1] in values and args[3] in values:
            for tag, (node, slot) in (("start-node", args[:2]), ("end-node", args[2:])):
                _add(element, tag, **self._term(node), slotName=self.written[str(slot)])
        elif len(args) == 2:
            _add(element, "start-node", **self._term(args[0]))
            is_own_name = fact.predicate == HAS_LEX and args[0] == args[1]
            end = value_attributes(args[1], None) if is_own_name else self._term(args[1])
            _add(element, "end-node", **end)
        else:
            for term in args:
                _add(element, "argument", **self._term(term))

    def _term(self, term: Term) -> dict[str, str]:
        if isinstance(term, str) and term in self.ontology.concepts:
            return {"nodeName": self.written[term]}
        return value_attributes(term, None)


def _add(parent: Element, tag: str, /, **attributes: str | None) -> Element:
    given = {key: text for key, text in attributes.items() if text is not None}
    try:
        return etree.SubElement(parent, tag, given)
    except ValueError:
        raise AffordError(f"XML cannot hold the control character in {given}. Remove it.") from None
