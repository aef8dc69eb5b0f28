"""Shows how a fact follows, or why it does not."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator
from typing import NamedTuple

from afford.knowledge.inheritance import Heir, InheritedFacts
from afford.knowledge.integrity import cycle_through
from afford.knowledge.joins import flatten
from afford.knowledge.laws import as_effect
from afford.knowledge.net import Net, show_row
from afford.knowledge.unmet import unmet
from afford.knowledge.views import neighbours
from afford.logic.formula import And, Atom, Compare, Exists, Formula, Or, Term, show, value_key
from afford.logic.normal import normalise
from afford.logic.rewrite import (
    Binding,
    clauses,
    is_identity_test,
    lookups_in,
    rule_body,
    substitute,
)
from afford.logic.theory import CONTROL, INST_OF, IS_A, ROUTE, stated_key
from afford.logic.traits import added_by

_DEEPEST = 40


class Reason(NamedTuple):
    """`how` says in a few words why `fact` holds, and `because` has what that rests on."""

    fact: str
    how: str
    because: tuple[Reason, ...] = ()


def why(net: Net, formula: Formula, binding: Binding) -> list[Reason]:
    """The formula must hold under the binding."""
    normal = normalise(substitute(formula, binding))
    return _reasons(net, normal, ()) or [Reason(str(substitute(formula, binding)), "holds")]


def why_not(net: Net, formula: Formula) -> list[Reason]:
    """For a formula without free variables."""
    return [
        _overridden(net, part) or Reason(str(part), "is false") for part in unmet(net, formula, {})
    ]


def _reasons(net: Net, normal: Formula, above: tuple[Atom, ...]) -> list[Reason] | None:
    """None if it follows only by way of a fact `above`, which is itself being explained."""
    match normal:
        case And(parts):
            each = [_reasons(net, part, above) for part in parts]
            return None if None in each else [r for reasons in each for r in reasons or ()]
        case Or(parts):
            choices = (part for part in parts if net.holds(part))
        case Exists(_, body):
            inner = And(tuple(flatten(body)))
            choices = (substitute(inner, witness) for witness in net.query(inner))
        case Atom():
            reason = _of_fact(net, normal, above)
            return [reason] if reason else None
        case Compare() if not is_identity_test(normal):
            return [_of_value(net, value_key(v.name), v.args) for v in lookups_in(normal)]
        case _:
            return [] if is_identity_test(normal) else [Reason(_as_written(normal), "holds")]
    found = (_reasons(net, choice, above) for choice in choices)
    return next((reasons for reasons in found if reasons is not None), None)


def _of_fact(net: Net, atom: Atom, above: tuple[Atom, ...]) -> Reason | None:
    name, row, reasoner = atom.predicate, atom.args, net.reasoner
    relations = reasoner.theory.relations
    inverse = next((r.name for r in relations.values() if r.inverse == name), None)
    if atom in above:
        return None
    if inverse:
        return Reason(str(atom), "is the inverse of", (*why(net, Atom(inverse, row[::-1]), {}),))
    if name in reasoner.stated and row not in net[stated_key(name)].rows:
        if name == INST_OF or relations[name].transitive:
            return Reason(str(atom), "follows along", tuple(_chain(net, name, *row)))
        return _inherited(net, name, row, True)
    if name in reasoner.rules and name not in reasoner.views:
        if len(above) >= _DEEPEST:
            return Reason(str(atom), "follows by its rule, at greater length")
        because = _reasons(net, normalise(rule_body(reasoner.rules[name], row)), (*above, atom))
        return None if because is None else Reason(str(atom), "follows by its rule", (*because,))
    if len(row) == 1 and INST_OF in relations and (row[0], name) in net[INST_OF].rows:
        return Reason(str(atom), "is of that kind", tuple(_chain(net, INST_OF, row[0], name)))
    if name.startswith(": "):
        return Reason(str(Atom(name.split()[1], row)), "is measured")
    return _by_law(net, atom, above) or Reason(str(atom), "is stated")


def _by_law(net: Net, atom: Atom, above: tuple[Atom, ...]) -> Reason | None:
    """A law that would put the fact back if it were deleted."""
    for law in net.reasoner.theory.laws if len(above) < _DEEPEST else ():
        if law.effect and net.holds(making := normalise(added_by(clauses(as_effect(law)), atom))):
            because = _reasons(net, making, (*above, atom))
            if because is not None:
                told = (reason for reason in because if not reason.fact.startswith("(manual "))
                return Reason(str(atom), f"is made so by the law '{law.name}'", (*told,))
    return None


def _of_value(net: Net, key: str, row: tuple[Term, ...]) -> Reason:
    value, port = net[key].rows.get(row), (*row, key[1:])
    routes = ((ROUTE, link, link[:2]) for link in net[ROUTE].rows if link[2:] == port)
    controls = ((CONTROL, link, link[2:]) for link in net[CONTROL].rows if link[:2] == port)
    for name, link, (thing, other) in (*routes, *controls):
        if net[value_key(str(other))].rows.get((thing,)) == value:
            source = _of_value(net, value_key(str(other)), (thing,))
            stated = Reason(str(Atom(name, link)), "is stated")
            return Reason(show_row(key, row, value), "comes from another value", (stated, source))
    if key in net.reasoner.stated and row not in net[stated_key(key)].rows:
        return _inherited(net, key, row, value)
    return Reason(show_row(key, row, value), "is stated")


def _inherited(net: Net, key: str, row: tuple[Term, ...], value: object) -> Reason:
    view = net[key]
    assert isinstance(view, Heir)
    way = view.source(row) or [row[0]]
    if len(way) == 1:
        return Reason(show_row(key, row, value), "is stated")
    held = Reason(show_row(key, (way[-1], *row[1:]), value), "is stated")
    return Reason(
        show_row(key, row, value), f"is inherited from {show(way[-1])}", (*_steps(net, way), held)
    )


def _overridden(net: Net, false: Formula) -> Reason | None:
    if not isinstance(false, Atom) or not isinstance(view := net[false.predicate], InheritedFacts):
        return None
    negation = net.reasoner.theory.relations[false.predicate].negated_by or ""
    way = view.source(false.args, despite_negations=True) or []
    for length, term in enumerate(way, 1):
        if (row := (term, *false.args[1:])) in net[negation].rows:
            because = (*_steps(net, way[:length]), Reason(str(Atom(negation, row)), "is stated"))
            return Reason(str(false), f"is false, though {show(way[-1])} has it", because)
    return None


def _chain(net: Net, name: str, start: Term, end: Term) -> Iterator[Reason]:
    onward = net.reasoner.theory.relations[IS_A if name == INST_OF else name]
    firsts = neighbours(start, net[stated_key(name)])
    way = min(filter(None, (cycle_through(net, [onward], first, end) for first in firsts)), key=len)
    for number, pair in enumerate(zip([start, *way], way, strict=False)):
        yield Reason(str(Atom(onward.name if number else name, pair)), "is stated")


def _steps(net: Net, way: list[Term]) -> Iterator[Reason]:
    for number, pair in enumerate(itertools.pairwise(way)):
        is_instance = number == 0 and pair in net[stated_key(INST_OF)].rows
        yield Reason(str(Atom(INST_OF if is_instance else IS_A, pair)), "is stated")


def _as_written(normal: Formula) -> str:
    """Without the numbers that the normal form puts after its variables."""
    return re.sub(r"(\?[^\s()]+) \d+", r"\1", str(normal))
