"""Writes RDF Turtle, in RDFS and OWL where they can say the same, and else in our own words."""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Iterable
from urllib.parse import quote

import pyoxigraph as rdf

from afford.errors import log
from afford.formats.interchange import traits
from afford.formats.interchange import turtle_terms as terms
from afford.formats.interchange.names import Spelling
from afford.formats.interchange.turtle_terms import BLANK, NAMES, Literal, local_name
from afford.logic.formula import Atom, Term, Value
from afford.logic.theory import HAS_FEATURE, HAS_LEX, HASNOT_FEATURE, Relation
from afford.model.ontology import Concept, Ontology, Slot

_LOCAL = re.compile(r"(?:\w|%[0-9A-F]{2})(?:[\w-]|%[0-9A-F]{2})*", re.ASCII)
_FLAGS = {"transitive": "owl:TransitiveProperty", "symmetric": "owl:SymmetricProperty"}


def write_turtle(ontology: Ontology) -> str:
    return _Writer(ontology).write()


class _Writer:
    def __init__(self, ontology: Ontology) -> None:
        self.ontology = ontology
        self.spelling = Spelling(ontology)
        self.iris = self._choose_iris()
        self.prefixes = dict(terms.PREFIXES)
        spaces = Counter(_split(iri)[0] for iri in self.iris.values() if iri[0] != "_")
        for space, count in spaces.items():
            if count > 1 and space not in self.prefixes:
                self.prefixes[space] = f"ns{len(self.prefixes) - len(terms.PREFIXES) + 1}"
        self.short = {name: self._shorten(iri) for name, iri in self.iris.items()}
        self.relations = self.short | {n: self._shorten(i) for n, i in terms.BUILT_IN_IRIS.items()}
        for name in (HAS_FEATURE, HASNOT_FEATURE):
            if name in ontology.iris and local_name(self.iris[name]).lower() == name:
                self.relations[name] = self.short[name]
        self.said: dict[str, dict[str, list[str]]] = {}
        self.long_facts: list[str] = []

    def write(self) -> str:
        ontology = self.ontology
        self._declare_properties()
        classes = terms.classes(ontology)
        mentioned = {
            t for f in ontology.facts for t in f.args[: 1 if f.predicate == HAS_LEX else None]
        }
        for name, concept in ontology.concepts.items():
            self._concept(name, concept, name in classes, name in mentioned)
        for fact in ontology.facts:
            self._fact(fact)
        for name, iri in self.iris.items():
            if self.spelling.needs_pin(name, local_name(iri)):
                self._say(name, "afford:id", _text(name))
            if (spelled := ontology.spellings.get(name, name)) != local_name(iri):
                self._say(name, "afford:spelling", _text(spelled))
        head = [f"@prefix {prefix}: <{space}> ." for space, prefix in self.prefixes.items()]
        blocks = [
            f"{self.short[name]} "
            + " ;\n    ".join(f"{verb} {', '.join(objects)}" for verb, objects in said.items())
            + " ."
            for name, said in self.said.items()
            if said
        ]
        return "\n\n".join(["\n".join(head), *blocks, *self.long_facts]) + "\n"

    def _choose_iris(self) -> dict[str, str]:
        chosen, taken = {}, set()
        for name, written in self.spelling.written.items():
            iri = self.ontology.iris.get(name)
            is_property = name in self.spelling.predicates
            if iri is not None and (iri in taken or not _is_free(iri, is_property)):
                if not iri.startswith(BLANK):
                    log.warning(
                        f"warning: '{written}' cannot have the IRI <{iri}>, so it gets ours"
                    )
                iri = None
            chosen[name] = iri or NAMES + quote(written, safe="")
            taken.add(chosen[name])
        return chosen

    def _shorten(self, iri: str) -> str:
        if iri.startswith(BLANK):
            return iri
        space, local = _split(iri)
        if space in self.prefixes and _LOCAL.fullmatch(local):
            return f"{self.prefixes[space]}:{local}"
        return f"<{iri}>"

    def _say(self, name: str, verb: str, target: str) -> None:
        self.said.setdefault(name, {}).setdefault(verb, []).append(target)

    def _declare_properties(self) -> None:
        ontology = self.ontology
        with_literals = {
            fact.predicate
            for fact in ontology.facts
            if len(fact.args) != 2 or any(term not in ontology.concepts for term in fact.args)
        }
        used = {fact.predicate for fact in ontology.facts}
        for name in self.spelling.predicates:
            is_standard = self.iris[name].startswith(terms.STANDARD)
            if name in with_literals:
                self._say(name, "a", "afford:Relation")
            elif name in ontology.relations or (name in used and not is_standard):
                self._say(name, "a", "owl:ObjectProperty")
            elif name in self.spelling.values and not is_standard:
                self._say(name, "a", "owl:DatatypeProperty")
            if name in ontology.relations:
                self._relation(ontology.relations[name], name in used)
            elif name in ontology.value_types:
                self._say(name, "a", "afford:ValueType")
                self._traits(name, traits.value_words(ontology.value_types[name]))

    def _relation(self, relation: Relation, is_used: bool) -> None:
        name, words = relation.name, traits.relation_words(relation)
        if is_used and not words:
            words["arity"] = ["2"]
        for trait, sort in _FLAGS.items():
            if words.pop(trait, None):
                self._say(name, "a", sort)
        if relation.exclusive == (name,) and (relation.arity, relation.subject) == (2, 0):
            del words["exclusive"]
            self._say(name, "a", "owl:FunctionalProperty")
        if words.pop("inverse", None):
            self._say(name, "owl:inverseOf", self.relations[str(relation.inverse)])
        self._traits(name, words)

    def _traits(self, name: str, words: traits.Words) -> None:
        for trait, given in words.items():
            if trait in traits.REFERENCES:
                shown = [self.relations[word] for word in given]
            elif trait in ("arity", "subject", "length", "acyclic"):
                shown = given
            else:
                shown = [_text(word) for word in given]
            self._say(name, f"afford:{trait}", _list(shown) if trait in traits.LISTS else shown[0])

    def _concept(self, name: str, concept: Concept, is_class: bool, is_mentioned: bool) -> None:
        self.said.setdefault(name, {})
        if is_class:
            self._say(name, "a", "owl:Class")
        if concept.type is not None:
            sorts = concept.type.split(" ")
            valid = set(terms.NODE_TYPES.values()) - {"owl:Class" if is_class else ""}
            if len(valid.intersection(sorts)) == len(sorts):
                self._say(name, "a", ", ".join(sorts))
            else:
                self._say(name, "afford:nodeType", _text(concept.type))
        elif not (is_class or is_mentioned or concept.slots):
            self._say(name, "a", "rdfs:Resource")
        for key, slot in concept.slots.items():
            typed, notes = self._typed(slot), []
            self._say(name, self.short[key], typed or _value(slot.value))
            if slot.type is not None and not typed:
                notes.append(f"afford:slotType {_text(slot.type)}")
            if slot.inherited != terms.is_inherited(self.iris[key]):
                notes.append(f"afford:local {'false' if slot.inherited else 'true'}")
            if notes:
                note = " ; ".join([f"afford:of {self.short[key]}", *notes])
                self._say(name, "afford:slot", f"[ {note} ]")

    def _typed(self, slot: Slot) -> str | None:
        """The literal with the slot's type as its language or datatype, if that reads back."""
        sort, text = slot.type or "", str(slot.value)
        if re.fullmatch(r"@[a-z]{2,3}(-[a-z0-9]{2,8})*", sort) and _is_language(sort[1:]):
            tag, suffix = sort, sort
        elif re.fullmatch(r"xsd:\w+", sort, re.ASCII):
            tag, suffix = terms.XSD + sort[4:], f"^^{sort}"
        elif sort.startswith("<") and _is_iri(sort[1:-1]):
            tag, suffix = sort[1:-1], f"^^{sort}"
        else:
            return None
        reads_back = terms.read_literal(Literal(text, tag)) == (slot.value, sort)
        return _text(text) + suffix if reads_back else None

    def _fact(self, fact: Atom) -> None:
        verb, args = self.relations[fact.predicate], fact.args
        shown = [self._term(term) for term in args]
        if fact.predicate == HAS_LEX:
            shown[1] = _value(args[1])
        if len(args) == 2 and args[0] in self.ontology.concepts:
            self._say(str(args[0]), "a" if verb == "rdf:type" else verb, shown[1])
        else:
            self.long_facts.append(
                f"[] a afford:Fact ; afford:relation {verb} ; afford:arguments {_list(shown)} ."
            )

    def _term(self, term: Term) -> str:
        return self.short[str(term)] if term in self.ontology.concepts else _value(term)


def _split(iri: str) -> tuple[str, str]:
    cut = max(map(iri.rfind, "#/:")) + 1
    return iri[:cut], iri[cut:]


def _is_free(iri: str, is_property: bool) -> bool:
    if iri.startswith(BLANK):
        return not is_property and re.fullmatch(r"_:\w[\w-]*", iri, re.ASCII) is not None
    is_built_in = is_property and iri in terms.BUILT_IN_IRIS.values()
    return _is_iri(iri) and not is_built_in and not iri.startswith(NAMES)


def _is_iri(text: str) -> bool:
    try:
        rdf.NamedNode(text)
    except ValueError:
        return False
    return True


def _is_language(tag: str) -> bool:
    try:
        rdf.Literal("", language=tag)
    except ValueError:
        return False
    return True


def _text(text: str) -> str:
    """Every escape of JSON is one of Turtle's too."""
    return json.dumps(text, ensure_ascii=False)


def _list(parts: Iterable[str]) -> str:
    return " ".join(["(", *parts, ")"])


def _value(value: Value) -> str:
    if isinstance(value, tuple):
        return _list(map(_value, value))
    return _text(value) if isinstance(value, str) else repr(value)
