"""A smart object's properties become facts, and its operators become functions."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from afford.errors import AffordError, Source, Where
from afford.formats.document import Node
from afford.formats.interchange.safe_xml import Element, tag_of
from afford.formats.models.asset import Names
from afford.formats.models.markup import Markup, every, text_of
from afford.formats.models.opening import Opener
from afford.logic import sexpr
from afford.logic.sexpr import Group, Word
from afford.model.builtins import KINDS, OBJECT, SELF

_SECTIONS = {
    **dict.fromkeys(("parameters", "params"), ":parameters"),
    **dict.fromkeys(("precondition", "preconditions", "precond"), ":precondition"),
    **dict.fromkeys(("effect", "effects"), ":effect"),
}
_NAMERS = ("vhdHObjectProperty", "hobjObjectoid", "hobjGroup", "hobjVisualGeometry")
_SET_NAME = re.compile(r"operators?[_ -]", re.IGNORECASE)


class Semantics:
    def __init__(self, file: Markup, opener: Opener) -> None:
        self.facts: list[Node] = []
        self._file, self._opener = file, opener
        self._functions: dict[str, dict[str, Any]] = {}
        self._names = Names()
        named = (each for each in file.elements() if tag_of(each) in _NAMERS)
        self._own_names = {_loosely(each.get("name", "")) for each in named}

    def add(self, attributes: Element) -> None:
        name, sections = attributes.get("name", ""), list[tuple[str, Element]]()
        is_properties = "propert" in f"{name} {attributes.get('annotation')}".lower()
        for text in every(attributes, "hobjText"):
            sort, source = text.get("for", "").lower(), self._source(text)
            if sort in _SECTIONS:
                sections.append((_SECTIONS[sort], text))
            elif sort == "lisp" or (is_properties and sort != "script"):
                self._add_lisp(source)
            else:
                cause = "scripts are not run" if sort == "script" else "it is not `lisp`"
                self._opener.warn(f"'{name[:80]}' is left out: {cause}", self._file.where(text))
        if sections:
            action = Names().unique(_SET_NAME.sub("", name, count=1), "operator")
            body = " ".join(f"{key} {_grouped(key, text_of(text))}\n" for key, text in sections)
            where = self._file.where(attributes)
            self._add_lisp(Source("<operator>", f"(:action {action} {body})", where))

    def access(self, is_grasped: bool) -> dict[str, Any]:
        steps = [{"grasp" if is_grasped else "touch": str(SELF)}]
        functions = {name: each | {"steps": steps} for name, each in self._functions.items()}
        return {"operators": {"functions": functions}} if functions else {}

    def _source(self, text: Element) -> Source:
        source, start = self._file.where(text)
        return Source("<lisp>", text.text or "", Where(source, source.text.find(">", start) + 1))

    def _add_lisp(self, source: Source) -> None:
        nodes = sexpr.read_all(source)
        ends = [*(node.where.offset for node in nodes[1:]), len(source.text)]
        for node, end in zip(nodes, ends, strict=False):
            if isinstance(node, Group) and node.head == ":action":
                self._add_operator(node, source.text[node.where.offset : end])
            else:
                self.facts += (
                    Node(fact, node.where.in_file(), spelled=fact) for fact in self._facts(node)
                )

    def _add_operator(self, action: Group, text: str) -> None:
        title = action.items[1] if action.items[1:] else None
        name = self._names.unique(title.text if isinstance(title, Word) else "", "operator")
        self._functions[name] = {"operator": Node(text, action.where.in_file(), spelled=text)}
        if subject := _subject(action):
            self._functions[name]["also_requires"] = f"(= {subject} {SELF})"

    def _facts(self, node: sexpr.Node) -> Iterator[str]:
        """That it is an object goes without saying."""
        if isinstance(node, Word):
            yield from [f"({node.text} {SELF})"] * (node.text != OBJECT)
        elif node.head in ("and", ":init", ":properties", ""):
            for part in node.items[bool(node.head) :]:
                yield from self._facts(part)
        elif node.head in KINDS and node.head != OBJECT:
            raise AffordError(f"a smart object is an object, and no {node.head}", node.where)
        elif node.head != OBJECT:
            yield self._written(node)

    def _written(self, node: sexpr.Node) -> str:
        if isinstance(node, Group):
            return f"({' '.join([node.head, *map(self._written, node.items[1:])])})"
        if node.quoted:
            return '"{}"'.format(re.sub(r'["\\]', r"\\\g<0>", node.text))
        is_own = node.text.startswith("?") or _loosely(node.text) in self._own_names - {""}
        return SELF if is_own else node.text


def _loosely(name: str) -> str:
    """The paper calls one thing both small_box and smallbox."""
    return re.sub(r"[\W_]", "", name.lower())


def _grouped(key: str, text: str) -> str:
    if key == ":parameters":
        return text if text.startswith("(") else f"({text})"
    return f"(and {text}\n)"


def _subject(action: Group) -> str | None:
    """The parameter that stands for the object itself: the first that is no agent or place."""
    pairs = zip(action.items, action.items[1:], strict=False)
    parts = {key.text: value for key, value in pairs if isinstance(key, Word)}
    listed = parts.get(":parameters") or parts.get(":params")
    words = (
        [w.text for w in listed.items if isinstance(w, Word)] if isinstance(listed, Group) else []
    )
    sorts = dict(_sorts(parts.get(":precondition") or parts.get(":precond")))
    for number, word in enumerate(words):
        if "-" in words[number:-1]:
            sorts.setdefault(word, words[words.index("-", number) + 1])
    variables = [word for word in words if word.startswith("?") and word != "?agent"]
    others = [v for v in variables if sorts.get(v) not in KINDS]
    found = [*(v for v in variables if sorts.get(v) == OBJECT), *others]
    return found[0] if found and SELF not in variables else None


def _sorts(condition: sexpr.Node | None) -> Iterator[tuple[str, str]]:
    if not isinstance(condition, Group):
        return
    if condition.head == "and":
        for part in condition.items[1:]:
            yield from _sorts(part)
    elif condition.head in KINDS and isinstance(word := condition.items[-1], Word):
        yield word.text, condition.head
