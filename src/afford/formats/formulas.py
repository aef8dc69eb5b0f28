"""Reads the formulas that stand in YAML and JSON files."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from afford.errors import AffordError, Source
from afford.formats.document import Node
from afford.logic.formula import Atom, Formula, Lookup, Not, Term, Value, Var
from afford.logic.reader import Dialect, Reader
from afford.logic.sexpr import Group, read_one
from afford.model.builtins import SELF

DialectFor = Callable[[Node, Mapping[str, Term]], Dialect]


def source_of(node: Node) -> Source:
    return Source("<formula>", node.spelled or str(node.value), node.where)


class Formulas:
    """What a name means depends on the file that it is written in, so each node gets a dialect."""

    def __init__(self, dialect_for: DialectFor, parameters: Mapping[str, Any]) -> None:
        self._dialect_for = dialect_for
        self.parameters = parameters

    def reader(self, node: Node) -> Reader:
        terms = {k: v for k, v in self.parameters.items() if isinstance(v, str | int | float)}
        return Reader(self._dialect_for(node, terms))

    def group(self, node: Node) -> Group:
        return read_one(source_of(node))

    def condition(self, node: Node, scope: Iterable[Var]) -> Formula:
        return self.reader(node).condition(self.group(node), list(scope))

    def effect(self, node: Node, scope: Iterable[Var]) -> Formula:
        return self.reader(node).effect(self.group(node), list(scope))

    def starting_state(
        self, facts: Node, values: Node, scope: Iterable[Var] = (SELF,)
    ) -> tuple[tuple[Atom | Not, ...], dict[Lookup, Value | None]]:
        """Facts and their negations, in order, and values, which `(= ...)` may also give."""
        literals: list[Atom | Not] = []
        found = {Lookup(name, (SELF,), node.start): node.plain() for name, node in values.entries()}
        for node in facts:
            reader, group = self.reader(node), self.group(node)
            if group.head == "=" and len(group.items) == 3:
                amount = reader.expression(group.items[2], ())
                if isinstance(amount, str | int | float):
                    found[reader.lookup(group.items[1], list(scope))] = amount
                    continue
            literal = reader.effect(group, list(scope))
            if not isinstance(literal, Atom | Not):
                raise AffordError(
                    "each entry of `facts` is one fact, its negation, or (= (NAME ITEM) VALUE). "
                    "Write the others as entries of their own.",
                    group.where,
                )
            literals.append(literal)
        return tuple(literals), found
