"""The vocabularies of RDF that mean something here, and literals as values."""

from __future__ import annotations

import re
from typing import NamedTuple
from urllib.parse import unquote

from afford.formats.interchange.names import BUILT_IN
from afford.formats.interchange.snil_values import read_number
from afford.logic.formula import Term
from afford.logic.theory import HAS_LEX, INST_OF, IS_A
from afford.model.ontology import Ontology

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
OWL = "http://www.w3.org/2002/07/owl#"
XSD = "http://www.w3.org/2001/XMLSchema#"
STANDARD = (RDF, RDFS, OWL, XSD)
AFFORD = "urn:afford:vocabulary:"
NAMES = "urn:afford:name:"
"""The namespace of whatever has no IRI of its own."""
BLANK = "_:"
PREFIXES = {RDF: "rdf", RDFS: "rdfs", OWL: "owl", XSD: "xsd", AFFORD: "afford", NAMES: ""}

TYPE, FIRST, REST, NIL = f"{RDF}type", f"{RDF}first", f"{RDF}rest", f"{RDF}nil"
BUILT_IN_IRIS = {name: AFFORD + name for name in BUILT_IN}
BUILT_IN_IRIS |= {IS_A: f"{RDFS}subClassOf", INST_OF: TYPE, HAS_LEX: f"{RDFS}label"}

CLASS, RESOURCE = f"{OWL}Class", f"{RDFS}Resource"
NODE_TYPES = {
    f"{RDFS}Class": "rdfs:Class",
    f"{RDFS}Datatype": "rdfs:Datatype",
    **{
        OWL + word: f"owl:{word}"
        for word in ("Class", "NamedIndividual", "Ontology", "Restriction")
    },
}
"""Declarations, which give a concept its `type` and make it no instance."""

_PLAIN = {XSD + word for word in ("string", "integer", "decimal", "double")}
_NUMERIC = re.compile(
    re.escape(XSD) + r"(decimal|double|float|\w*[iI]nteger|(unsigned)?(?i:long|int|short|byte))"
)


class Literal(NamedTuple):
    """`tag` is a datatype's IRI, or @ and a language."""

    text: str
    tag: str


Node = str | Literal
"""A string is an IRI, or a blank node's label after `_:`."""


def local_name(iri: str) -> str:
    if iri.startswith(NAMES):
        return unquote(iri.removeprefix(NAMES))
    trimmed = iri.rstrip("#/:")
    text = trimmed[max(map(trimmed.rfind, "#/:")) + 1 :]
    return decoded if (decoded := unquote(text)).isprintable() else text


def read_literal(literal: Literal) -> tuple[Term, str | None]:
    """The value, and the word for its datatype or language if the value does not imply it."""
    text, tag = literal
    if tag == f"{XSD}string":
        return text, None
    number = read_number(text.strip()) if _NUMERIC.fullmatch(tag) else None
    if number is not None and tag in _PLAIN:
        return number, None
    word = tag if tag[0] == "@" else tag.replace(XSD, "xsd:") if tag.startswith(XSD) else f"<{tag}>"
    return text if number is None else number, word


def is_inherited(iri: str) -> bool:
    """Unless a file says otherwise. A comment on a class is not about its subclasses."""
    return not iri.startswith(STANDARD)


def classes(ontology: Ontology) -> set[Term]:
    """The concepts that the hierarchy shows to be classes."""
    found: set[Term] = set()
    for fact in ontology.facts:
        if fact.predicate in (IS_A, INST_OF):
            found.update(fact.args if fact.predicate == IS_A else fact.args[1:])
    return {c for c in found if not ontology.iris.get(str(c), "").startswith((*STANDARD, BLANK))}
