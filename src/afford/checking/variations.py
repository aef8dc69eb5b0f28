"""Thinks of further states to try a function in: those in which it might do something else."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator

from afford.logic.formula import (
    CONSUME,
    Atom,
    Compare,
    Formula,
    Lookup,
    Not,
    Param,
    Term,
    Var,
    When,
    tidy,
)
from afford.logic.rewrite import (
    clauses,
    conjoin,
    for_some,
    free_variables,
    lookups_in,
    substitute,
    type_condition,
    walk,
)
from afford.model.kind import Function, Kind

_NUMBER = re.compile(r"(?<![\w.])-?\d{1,9}(?:\.\d+)?(?![\w.])")
_WORDS = re.compile(r"""(?<=["'])[\w -]{1,40}(?=["'])""")
_USUAL = (1, 0, 2.5, 10, -1, 3, 100)
_MOST_CONSTANTS = 8


def numbers_for(kind: Kind, function: Function) -> list[Term]:
    """Those that the function speaks of and their neighbours, since it may branch on them."""
    text = f"{function.script.text if function.script else ''} {function.effect}"
    text += f" {function.requires}" * any(arg.is_open for arg in function.args)
    named = [value for name, value in kind.parameters.items() if name in text]
    given = [*map(float, _NUMBER.findall(text)), *(v for v in named if isinstance(v, int | float))]
    near = [
        tidy(n + step) for step in (0, 1, -1) for n in list(dict.fromkeys(given))[:_MOST_CONSTANTS]
    ]
    return list(dict.fromkeys([*_USUAL[:3], *near, *_USUAL]))


def texts_for(kind: Kind, function: Function) -> list[Term]:
    """The script's own words, less the names of values, and the parameters that it uses."""
    text = function.script.text if function.script else ""
    named = [v for name, v in kind.parameters.items() if name in text and isinstance(v, str)]
    words = [
        word for word in _WORDS.findall(text) if f"value({word}" not in re.sub("[\"']", "", text)
    ]
    return list(dict.fromkeys([*named, *words]))[:_MOST_CONSTANTS]


def crowds_for(effect: Formula) -> Iterator[Formula]:
    """For each `forall`, that there are two things for it to change."""
    for params, condition, change in (clause for clause in clauses(effect) if clause.params):
        is_literal = isinstance(change, Atom | Not)
        one = conjoin([type_condition(params), condition, *([Not(change)] if is_literal else [])])
        twins: dict[Var, Term] = {param.var: Var(f"{param.var} too") for param in params}
        differ = Not(Compare("=", params[0].var, twins[params[0].var]))
        yield _closed(conjoin([one, substitute(one, twins), differ]), ())


def conditions_in(formulas: Iterable[Formula], given: Collection[Var] = ()) -> Iterator[Formula]:
    """Each thing that these ask or set, as a condition that could go either way."""
    for node in (node for formula in formulas for node in walk(formula)):
        if isinstance(node, When):
            yield _closed(node.condition, given)
        elif (isinstance(node, Atom) and node.predicate != CONSUME) or (
            isinstance(node, Compare) and node.left != node.right and any(lookups_in(node))
        ):
            yield _closed(node, given)


def values_in(formulas: Iterable[Formula], given: Collection[Var] = ()) -> list[Lookup]:
    found = (value for formula in formulas for value in lookups_in(formula))
    return [
        v for v in dict.fromkeys(found) if all(t in given or not isinstance(t, Var) for t in v.args)
    ]


def both_ways(conditions: Iterable[Formula]) -> list[Formula]:
    return [each for condition in dict.fromkeys(conditions) for each in (condition, Not(condition))]


def _closed(formula: Formula, given: Collection[Var]) -> Formula:
    return for_some(tuple(Param(v) for v in free_variables(formula) if v not in given), formula)
