"""What asking a question involves on either side of the network: measures, and answers."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import Any

from afford.body.percept import Trait
from afford.knowledge.net import Net
from afford.knowledge.table import Table
from afford.logic.formula import Atom, Formula, Term, Var, type_key
from afford.logic.rewrite import literals_in, map_atoms


def atoms_of(formula: Formula, predicates: Collection[str]) -> list[Atom]:
    return [atom for atom, _ in literals_in(formula) if atom.predicate in predicates]


def with_measures(
    net: Net, formula: Formula, asked: Sequence[Atom], traits: Sequence[Trait]
) -> tuple[Net, Formula]:
    """A net that also has the traits that some atoms ask for, and the formula that reads them."""
    net = net.scratch()
    for atom in asked:
        rows = (trait[1:] for trait in traits if trait[0] == atom.predicate)
        net[_table_for(atom).predicate] = Table.of(r for r in rows if len(r) == len(atom.args))
    return net, map_atoms(formula, lambda atom: _table_for(atom) if atom in asked else atom)


def _table_for(atom: Atom) -> Atom:
    """Some measures vary in length, and the rows of one table cannot."""
    return Atom(type_key(f" {atom.predicate} {len(atom.args)}"), atom.args)


def as_answers(bindings: list[dict[Var, Term]]) -> list[dict[str, Any]]:
    """Answers as users get them: variables without their `?`, in a fixed order."""
    answers = [{str(var[1:]): term for var, term in binding.items()} for binding in bindings]
    return sorted(answers, key=lambda answer: [_order(term) for term in answer.values()])


def _order(term: object) -> tuple[bool, Any]:
    is_number = isinstance(term, int | float)
    return not is_number, term if is_number else str(term)
