"""The part of the semantic net around one item or concept, for drawing."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from itertools import islice
from typing import Any, Literal, NamedTuple

from afford.knowledge.inheritance import Heir
from afford.knowledge.views import View
from afford.logic.formula import Row
from afford.logic.theory import BOTH_LINKS, IS_A, stated_key
from afford.model.builtins import QUIET
from afford.world.facts import fact_tables, facts_about
from afford.world.stage import Stage

_MOST_OF_ONE_RELATION = 200


class Edge(NamedTuple):
    name: str
    args: Row
    value: Any
    how: Literal["inherited", "derived"] | None


def edges_around(stage: Stage, name: str, view: Collection[str] | None) -> list[Edge]:
    """Those that name it, and the `is_a` links above it. With a `view`, only what is perceived.

    Relations take turns, so that a crowd of one sort does not push the others out of a short list.
    """
    net, groups = stage.net, list[list[Edge]]()
    perceived = None if view is None else facts_about(stage, view, also=QUIET)
    for key, table in fact_tables(stage, also=QUIET):
        if key[0] == "+":
            continue
        table = net[stated_key(key)] if key in BOTH_LINKS else table
        places = range(2) if isinstance(table, View) and not isinstance(table, Heir) else range(1)
        places = places if isinstance(table, View) else range(table.arity)
        rows = {row: None for place in places for row in table.with_term(name, place)}
        if key == IS_A:
            rows = dict.fromkeys(_links_above(stage, name)) | ({} if stage.has_item(name) else rows)
        elif key in QUIET and stage.has_item(name):
            rows = {row: None for row in rows if row[0] == name or key not in BOTH_LINKS}
        known = (row for row in rows if perceived is None or (key, row) in perceived)
        groups.append([_edge(stage, key, row) for row in islice(known, _MOST_OF_ONE_RELATION)])
    turns = [(0 if e.name == IS_A else n, e) for group in groups for n, e in enumerate(group)]
    return [edge for _, edge in sorted(turns, key=lambda turn: turn[0])]


def _links_above(stage: Stage, name: str) -> Iterator[Row]:
    net = stage.net
    above = [row[1] for key in BOTH_LINKS for row in net[key].with_term(name)]
    for concept in dict.fromkeys(above):
        yield from net[stated_key(IS_A)].with_term(concept)


def _edge(stage: Stage, key: str, row: Row) -> Edge:
    net, table = stage.net, stage.net[key]
    edge = Edge(key.removeprefix("="), row, table.rows[row] if key[0] == "=" else None, None)
    if isinstance(table, Heir):
        return edge if table.source(row) == [row[0]] else edge._replace(how="inherited")
    is_stated = key not in net.reasoner.groups or row in net[stated_key(key)].rows
    return edge if is_stated else edge._replace(how="derived")
