"""Parses the XML encoding of X3D."""

from __future__ import annotations

from collections.abc import Iterator

from afford.errors import AffordError, Source
from afford.formats.interchange import safe_xml
from afford.formats.interchange.safe_xml import Element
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
        self._xml = safe_xml.Document(source)
        self._units = {"angle": 1.0, "length": 1.0}

    def document(self) -> Document:
        root = self._xml.root
        if _tag(root) != "X3D":
            raise AffordError(f"expected <X3D>, not <{_tag(root)}>", self._xml.where(root))
        for unit in _inside(root, "head"):
            if _tag(unit) == "unit":
                factor = self._literal(unit, self._needed(unit, "conversionFactor"))
                self._units[self._needed(unit, "category")] = unit_factor(factor)
        statements = [self._statement(element, 0) for element in _inside(root, "Scene")]
        return Document(statements, self._units["length"])

    def _statement(self, element: Element, depth: int) -> Statement:
        tag, where = _tag(element), self._xml.where(element)
        check_depth(depth, where)
        if name := element.get("USE"):
            return Use(name, where)
        if tag == "ROUTE":
            keys = ("fromNode", "fromField", "toNode", "toField")
            source, output, target, field = (self._needed(element, key) for key in keys)
            return Route(source, output, target, field, where)
        if tag in ("IMPORT", "EXPORT"):
            name = element.get("importedDEF") or element.get("exportedDEF")
            name = name or self._needed(element, "localDEF")
            return Alias(element.get("inlineDEF"), name, element.get("AS") or name)
        if tag == "ExternProtoDeclare":
            urls = self._literal(element, element.get("url", "")).strings
            return Prototype(self._needed(element, "name"), where, [], [], urls)
        if tag == "ProtoDeclare":
            interface = _inside(element, "ProtoInterface")
            defaults = [entry for field in interface for entry in self._field(field, depth + 1)]
            body = [self._statement(child, depth + 1) for child in _inside(element, "ProtoBody")]
            return Prototype(self._needed(element, "name"), where, defaults, body)
        return self._node(element, depth)

    def _node(self, element: Element, depth: int) -> Written:
        node = Written(_tag(element), element.get("DEF", ""), self._xml.where(element))
        if node.type == "ProtoInstance":
            node.type = self._needed(element, "name")
        else:
            node.entries += [
                (key, self._literal(element, text))
                for key, text in element.items()
                if key not in _NOT_FIELDS
            ]
        for child in element:
            if _tag(child) == "IS":
                node.entries += map(self._connection, child)
            elif _tag(child) in ("field", "fieldValue"):
                node.entries += self._field(child, depth + 1)
            else:
                field = child.get("containerField", "children")
                node.entries.append((field, self._statement(child, depth + 1)))
        return node

    def _connection(self, element: Element) -> Entry:
        link = Is(self._needed(element, "protoField"), self._xml.where(element))
        return self._needed(element, "nodeField"), link

    def _field(self, element: Element, depth: int) -> list[Entry]:
        name, text = self._needed(element, "name"), element.get("value")
        nodes: list[Entry] = [(name, self._statement(child, depth)) for child in element]
        return nodes or [(name, None if text is None else self._literal(element, text))]

    def _literal(self, element: Element, text: str) -> Literal:
        return Literal(text, self._xml.where(element), self._units["angle"])

    def _needed(self, element: Element, key: str) -> str:
        if not (text := element.get(key)):
            raise AffordError(f"<{_tag(element)}> needs `{key}`", self._xml.where(element))
        return text


def _tag(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def _inside(element: Element, tag: str) -> Iterator[Element]:
    return (inner for child in element if _tag(child) == tag for inner in child)
