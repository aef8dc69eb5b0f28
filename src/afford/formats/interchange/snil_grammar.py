"""SNIL's elements and attributes, and what its relations mean where a file does not say."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import NamedTuple

from afford.errors import AffordError, did_you_mean, nearest, suggest
from afford.formats.interchange.names import BUILT_IN
from afford.formats.interchange.notes import Notes
from afford.formats.interchange.safe_xml import Document, Element
from afford.formats.interchange.traits import LINKS, RELATION_TRAITS, VALUE_TRAITS
from afford.logic.theory import Relation

ROOT = "semantic-net"
INHERITED, LOCAL = "Attribut", "Local"
TRANSITIVE = ("sg_part_of", "is_sub_part", "9dof_dependency", "9dof_relative_to")


class _Rule(NamedTuple):
    required: tuple[str, ...] = ()
    optional: tuple[str, ...] = ()
    children: tuple[str, ...] = ()


_NAMING = ("id", "spelling", "iri")
_TERM = ("nodeName", "value", "encoding")
_GRAMMAR = {
    ROOT: _Rule(children=("node", "relation", "relation-type", "slot-type", "word")),
    "node": _Rule(("name",), ("type", *_NAMING), ("slot",)),
    "slot": _Rule(("name", "value"), ("type", "inheritanceType", "encoding")),
    "relation": _Rule(("typeName",), (), ("start-node", "end-node", "argument")),
    "start-node": _Rule((), (*_TERM, "slotName")),
    "end-node": _Rule((), (*_TERM, "slotName")),
    "argument": _Rule((), _TERM),
    "relation-type": _Rule(("name",), tuple(RELATION_TRAITS)),
    "slot-type": _Rule(("name",), VALUE_TRAITS),
    "word": _Rule(("name",), _NAMING),
}
_NAMES = ("name", "typeName", "nodeName", "slotName")
_SCHEMA_HINT = "{http://www.w3.org/2001/XMLSchema-instance}"
_ELISION = re.compile(r"[\s.\u2026]*")


def check(document: Document, notes: Notes) -> None:
    """Refuses what is not SNIL. It also trims names, and takes the root's namespace off tags."""
    root = document.root
    namespace = root.tag[: root.tag.find("}") + 1]
    for element in document.elements():
        where = document.where(element)
        tag = element.tag = element.tag.removeprefix(namespace)
        parent = element.getparent()
        if parent is None and tag != ROOT:
            raise AffordError(f"SNIL starts with <{ROOT}>, not <{tag}>", where)
        if parent is not None and tag not in (valid := _GRAMMAR[parent.tag].children):
            advice = suggest(tag, valid) if valid else "It holds no elements."
            raise AffordError(f"<{tag}> cannot be in <{parent.tag}>. {advice}", where)
        _check_attributes(element, document, notes)
        for text, place in ((element.text, "in"), (element.tail, "after")):
            if text and not _ELISION.fullmatch(text):
                message = f"the text '{text.strip()[:40]}' {place} <{tag}> is left out"
                notes.warn("stray texts", message, where)


def _check_attributes(element: Element, document: Document, notes: Notes) -> None:
    rule, where = _GRAMMAR[element.tag], document.where(element)
    given = {str(name): str(value) for name, value in element.items()}
    for name in rule.required:
        if name not in given:
            near = next((g for g in given if nearest(g, [name.lower()], 0.8)), None)
            instead = f", not '{near}'" if near else ""
            raise AffordError(f"<{element.tag}> needs the attribute '{name}'{instead}", where)
    for name, value in given.items():
        if name not in rule.required and name not in rule.optional:
            if not name.startswith(_SCHEMA_HINT):
                advice = did_you_mean(nearest(name, rule.required + rule.optional))
                message = f"the unknown attribute '{name}' of <{element.tag}> is left out.{advice}"
                notes.warn("unknown attributes", message, where)
            del element.attrib[name]
        elif name in _NAMES:
            if not value.strip():
                raise AffordError(f"the {name} of <{element.tag}> is empty. Give a name.", where)
            if value != value.strip():
                element.set(name, value.strip())


def negations(arities: Mapping[str, int]) -> dict[str, str]:
    """For each relation x_y, the relation xnot_y if there is one."""
    found = {}
    for name, arity in arities.items():
        for match in re.finditer("(?<=.)not(?=_.)", name):
            positive = name[: match.start()] + name[match.end() :]
            if name not in BUILT_IN and arities.get(positive, BUILT_IN.get(positive)) == arity:
                found[positive] = name
    return found


def implied(name: str, arity: int, negated_by: str | None) -> Relation | None:
    """The traits of a relation that a file uses and does not declare."""
    if name in TRANSITIVE and arity == 2:
        return Relation(name, transitive=True)
    if negated_by and name not in BUILT_IN:
        return Relation(name, inherited=LINKS, negated_by=negated_by, arity=arity)
    return None
