"""Parses the XML encoding of X3D."""

from __future__ import annotations

from collections.abc import Iterator

from afford.errors import Source
from afford.formats.interchange import safe_xml
from afford.formats.interchange.safe_xml import Element, tag_of
from afford.formats.models.x3d.statements import (
    Alias,
    Document,
    Entry,
    Is,
    Literal,
    Prototype,
    Route,
    Statement,
    Use,
    Written,
    check_depth,
    unit_factor,
)

_NOT_FIELDS = ("DEF", "containerField", "class")


def parse_markup(source: Source) -> Document:
    return _Parser(source).document()


class _Parser:
    def __init__(self, source: Source) -> None:
        self._xml = safe_xml.Document(source, is_large=True)
        self._units = {"angle": 1.0, "length": 1.0}

    def document(self) -> Document:
        root = self._xml.expect_root("X3D")
        for unit in _inside(root, "head"):
            if tag_of(unit) == "unit":
                factor = self._literal(unit, self._xml.needed(unit, "conversionFactor"))
                self._units[self._xml.needed(unit, "category")] = unit_factor(factor)
        statements = [self._statement(element, 0) for element in _inside(root, "Scene")]
        return Document(statements, self._units["length"])

    def _statement(self, element: Element, depth: int) -> Statement:
        tag, where = tag_of(element), self._xml.where(element)
        check_depth(depth, where)
        if name := element.get("USE"):
            return Use(name, where)
        if tag == "ROUTE":
            keys = ("fromNode", "fromField", "toNode", "toField")
            source, output, target, field = (self._xml.needed(element, key) for key in keys)
            return Route(source, output, target, field, where)
        if tag in ("IMPORT", "EXPORT"):
            name = element.get("importedDEF") or element.get("exportedDEF")
            name = name or self._xml.needed(element, "localDEF")
            return Alias(element.get("inlineDEF"), name, element.get("AS") or name)
        if tag == "ExternProtoDeclare":
            urls = self._literal(element, element.get("url", "")).strings
            return Prototype(self._xml.needed(element, "name"), where, [], [], urls)
        if tag == "ProtoDeclare":
            interface = _inside(element, "ProtoInterface")
            defaults = [entry for field in interface for entry in self._field(field, depth + 1)]
            body = [self._statement(child, depth + 1) for child in _inside(element, "ProtoBody")]
            return Prototype(self._xml.needed(element, "name"), where, defaults, body)
        return self._node(element, depth)

    def _node(self, element: Element, depth: int) -> Written:
        node = Written(tag_of(element), element.get("DEF", ""), self._xml.where(element))
        if node.type == "ProtoInstance":
            node.type = self._xml.needed(element, "name")
        else:
            node.entries += [
                (str(key), self._literal(element, str(text)))
                for key, text in element.items()
                if key not in _NOT_FIELDS
            ]
        for child in element:
            if tag_of(child) == "IS":
                node.entries += map(self._connection, child)
            elif tag_of(child) in ("field", "fieldValue"):
                node.entries += self._field(child, depth + 1)
            else:
                field = child.get("containerField", "children")
                node.entries.append((field, self._statement(child, depth + 1)))
        return node

    def _connection(self, element: Element) -> Entry:
        link = Is(self._xml.needed(element, "protoField"), self._xml.where(element))
        return self._xml.needed(element, "nodeField"), link

    def _field(self, element: Element, depth: int) -> list[Entry]:
        name, text = self._xml.needed(element, "name"), element.get("value")
        nodes: list[Entry] = [(name, self._statement(child, depth)) for child in element]
        return nodes or [(name, None if text is None else self._literal(element, text))]

    def _literal(self, element: Element, text: str) -> Literal:
        return Literal(text, self._xml.where(element), self._units["angle"])


def _inside(element: Element, tag: str) -> Iterator[Element]:
    return (inner for child in element if tag_of(child) == tag for inner in child)
