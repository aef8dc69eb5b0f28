"""Routes and controls between values. Each is a fact: a thing and a value's name, twice over."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from afford.knowledge.net import Edit, Net
from afford.knowledge.runtime import Fault
from afford.knowledge.views import View
from afford.logic.formula import Row, show_fact, value_key
from afford.logic.theory import CONTROL, ROUTE, public_key

Port = Row
"""A thing, and the name of one of its values."""


def propagate(net: Net, edits: Sequence[Edit]) -> None:
    """Takes changed values one link on. A write to a control wins over one to its target."""
    if not net[ROUTE].rows and not net[CONTROL].rows:
        return
    changed = list(dict.fromkeys(_changed_ports(net, edits)))
    new = [e for e in edits if e.key in (ROUTE, CONTROL) and e.row in net[e.key].rows]
    for key, row, _, _ in new:
        _refuse_cycle(net, key, row)
    fresh = {edit.row for edit in new}
    for row in (r for port in changed for r in _links(net, CONTROL, port, 0) if r not in fresh):
        _copy(net, row[:2], row[2:])
    for row in [r for port in changed for r in _links(net, CONTROL, port, 2)]:
        _copy(net, row[2:], row[:2])
    for row in [r for port in changed for r in _links(net, ROUTE, port, 0)]:
        _copy(net, row[:2], row[2:])
    for key, row, _, _ in new:
        _copy(net, *((row[:2], row[2:]) if key == ROUTE else (row[2:], row[:2])))


def downstream(net: Net, start: Port, without: Row = ()) -> dict[Port, Port]:
    """The values that a write to this one reaches, each with the one before it."""
    before, queue = {start: start}, [start]
    for port in queue:
        rows = [*_links(net, ROUTE, port, 0), *_links(net, CONTROL, port, 0)]
        ends = [(row, row[2:]) for row in rows] + [
            (r, r[:2]) for r in _links(net, CONTROL, port, 2)
        ]
        for row, end in ends:
            if row != without and end not in before:
                before[end] = port
                queue.append(end)
    return before


def _changed_ports(net: Net, edits: Sequence[Edit]) -> Iterator[Port]:
    for edit in edits:
        key = public_key(edit.key)
        if key[0] == "=" and len(edit.row) == 1:
            yield edit.row[0], key[1:]
            if isinstance(view := net[key], View):
                heirs = view.affected(edit.row)[1]
                yield from ((heir, key[1:]) for heir in heirs if (heir,) not in net[edit.key].rows)


def _links(net: Net, key: str, port: Port, position: int) -> list[Row]:
    return [row for row in net[key].with_term(port[0], position) if row[position + 1] == port[1]]


def _copy(net: Net, source: Port, target: Port) -> None:
    value = net[value_key(str(source[1]))].rows.get(source[:1])
    if value is not None:
        net.put(value_key(str(target[1])), target[:1], value)


def _refuse_cycle(net: Net, key: str, row: Row) -> None:
    ways = [(row[2:], row[:2]), (row[:2], row[2:])]
    # A control works both ways. The same row may also stand as the other sort of link.
    twin = row in net[CONTROL if key == ROUTE else ROUTE].rows
    for start, end in ways[: 1 if key == ROUTE else 2]:
        before = {end: start, start: start} if twin else downstream(net, start, without=row)
        if end in before:
            cycle = [end]
            while cycle[-1] != start:
                cycle.append(before[cycle[-1]])
            names = (show_fact(str(port[1]), port[:1]) for port in [end, *reversed(cycle)])
            raise Fault(f"routes and controls would form a cycle: {' -> '.join(names)}")
