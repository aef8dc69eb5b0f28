"""Refuses a change that leaves a relation or a value other than it was declared."""

from __future__ import annotations

from collections.abc import Sequence

from afford.knowledge.net import Edit, Net
from afford.knowledge.runtime import Fault
from afford.logic.formula import Row, Term, show, show_fact
from afford.logic.theory import Relation, public_key


def check_declarations(net: Net, edits: Sequence[Edit]) -> None:
    theory = net.reasoner.theory
    for stored, row, _, new in edits:
        key = public_key(stored)
        value_type = theory.value_types.get(key[1:]) if key[0] == "=" else None
        if new is None or row not in net[stored].rows:
            continue
        if value_type and (complaint := value_type.complaint(net[stored].rows[row])):
            raise Fault(f"{show_fact(key[1:], row)} cannot be set: {complaint}")
        if relation := theory.relations.get(key):
            _check_exclusive(net, relation, row)
            if relation.acyclic and (cycle := cycle_through(net, [relation], row[1], row[0])):
                names = " -> ".join(map(show, [row[0], *cycle]))
                raise Fault(f"'{key}' is acyclic, and {show_fact(key, row)} would close {names}")


def ends(net: Net, relation: Relation, term: Term, forwards: bool = True) -> list[Term]:
    """The stated objects of a subject or, backwards, the stated subjects of an object."""
    table = net[net.reasoner.stated.get(relation.name, relation.name)]
    start, end = (1, 0) if relation.subject else (0, max(0, table.arity - 1))
    start, end = (start, end) if forwards else (end, start)
    return [row[end] for row in table.with_term(term, start)]


def cycle_through(net: Net, group: Sequence[Relation], start: Term, end: Term) -> list[Term]:
    """A way along the group's links from `start` to `end`, both included, if there is one."""
    before, queue = {start: start}, [start]
    for term in queue:
        if term == end:
            way = [term]
            while way[-1] != start:
                way.append(before[way[-1]])
            return way[::-1]
        for onward in (each for relation in group for each in ends(net, relation, term)):
            if onward not in before:
                before[onward] = term
                queue.append(onward)
    return []


def _check_exclusive(net: Net, relation: Relation, row: Row) -> None:
    rivals = [
        show_fact(name, other)
        for name in relation.exclusive
        for other in net[net.reasoner.stated.get(name, name)].with_term(row[0])
        if other[:-1] == row[:-1]
    ]
    if len(rivals) > 1:
        raise Fault(
            f"'{relation.name}' is exclusive, so {' and '.join(rivals[:2])} cannot both hold"
        )
