"""Picks the few objects that a plan probably needs, so that the rest are never grounded.

Sound pruning cannot do this: in a house, dropping anything frees a hand. So a focus is a guess,
whose plan is checked against the whole state, and which widens until nothing is left out.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from afford.knowledge.net import Net
from afford.knowledge.reasoner import Reasoner
from afford.knowledge.runtime import UNIVERSE
from afford.knowledge.table import Table
from afford.logic.formula import And, Atom, Formula, Not, Or, Row, Term
from afford.logic.rewrite import children, names_in
from afford.planning.relevance import Relevant


def focus_on(net: Net, relevant: Relevant, seeds: Iterable[Term], few: int) -> dict[Term, None]:
    """The seeds, what the goal and actions name, and all that these lead to by `few` rows.

    A variable with more than `few` candidates keeps only those in focus, or else the first few.
    """
    tables = [net[key] for key in _stored_keys(net, relevant)]
    conditions = [relevant.goal, *(rule.body for rule in relevant.rules.values())]
    for schema in relevant.schemas:
        conditions.append(schema.precondition)
        conditions += [And((clause.condition, clause.change)) for clause in schema.clauses]
    focus: dict[Term, None] = {}

    def spread(terms: Iterable[Term]) -> None:
        pending = list(terms)
        for term in pending:
            if term not in focus:
                focus[term] = None
                for rows in _rows_naming(term, tables):
                    pending += chain.from_iterable(rows) if len(rows) <= few else ()

    spread([*seeds, *(name for condition in conditions for name in names_in(condition))])
    ranges = dict.fromkeys(keys for condition in conditions for keys in _ranges(condition))
    candidates = [[net[key].rows for key in keys if key not in relevant.rules] for keys in ranges]
    for choices in candidates:
        if sum(map(len, choices)) <= few:
            spread(term for rows in choices for row in rows for term in row)
    for choices in candidates:
        if not any((term,) in rows for rows in choices for term in focus):
            unary = (
                row[0] for rows in choices if rows and len(next(iter(rows))) == 1 for row in rows
            )
            spread(islice(unary, few // 3))
    return focus


def restrict(net: Net, relevant: Relevant, focus: dict[Term, None]) -> Net:
    """The facts and values whose objects are all in focus."""
    small = Net(Reasoner())
    objects = net[UNIVERSE].rows
    small[UNIVERSE] = Table.of((term,) for term in focus if (term,) in objects)
    for key in _stored_keys(net, relevant):
        table = net[key]
        rows: Iterable[Row] = table.rows
        if table.arity == 1:
            rows = [(term,) for term in focus if (term,) in table.rows]
        elif table.arity:
            rows = [row for term in focus for row in table.with_term(term)]
        inside = (row for row in rows if all(t in focus or (t,) not in objects for t in row))
        small[key] = Table({row: table.rows[row] for row in inside})
    return small


def _stored_keys(net: Net, relevant: Relevant) -> list[str]:
    return [key for key in relevant.keys if key not in relevant.rules and net[key].rows]


def _rows_naming(term: Term, tables: list[Table]) -> Iterator[dict[Row, None]]:
    for table in tables:
        for position in range(table.arity if table.arity > 1 else 0):
            yield table.by[position,].get(term, {})


def _ranges(normal: Formula) -> Iterator[tuple[str, ...]]:
    """For each atom that a condition wants true, the tables that its variables range over."""
    if isinstance(normal, Atom):
        yield (normal.predicate,)
    elif (
        isinstance(normal, Or) and len({getattr(part, "args", part) for part in normal.parts}) == 1
    ):
        yield tuple(part.predicate for part in normal.parts if isinstance(part, Atom))
    elif not isinstance(normal, Not):
        for child in children(normal):
            yield from _ranges(child)
