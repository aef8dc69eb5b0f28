"""Questions as users put them: text, with values for some variables."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

from afford.body.questions import VALUE, atoms_of
from afford.errors import AffordError
from afford.knowledge.net import Net
from afford.logic.formula import Atom, Compare, Formula, Lookup, Term, Var
from afford.logic.reader import read_condition
from afford.logic.rewrite import free_variables
from afford.logic.sexpr import canonical
from afford.model.builtins import CONTACT
from afford.world.feeling import keep_contacts
from afford.world.stage import Stage


class Question(NamedTuple):
    formula: Formula
    given: tuple[Var, ...]
    wanted: tuple[Var, ...]
    has_measures: bool


def read_question(
    stage: Stage, text: str, names: tuple[str, ...] = (), quiet: bool = False
) -> Question:
    """A value alone, such as `(level ?tank)`, asks for it as `?value`."""
    setting = stage.setting
    formula = read_condition(text, setting.catalog.dialect)
    if isinstance(formula, Atom) and _is_value(stage, formula.predicate):
        if VALUE in formula.args:
            raise AffordError(
                f"in {formula}, {VALUE} is the value itself. Name the thing otherwise."
            )
        formula = Compare("=", Lookup(formula.predicate, formula.args, formula.where), VALUE)
    if not quiet:
        setting.lexicon.check_question(formula)
    if atoms_of(formula, [CONTACT]):
        keep_contacts(stage)
    variables, given = free_variables(formula), variables_named(names)
    for var in given:
        if var not in variables:
            raise AffordError(f"{formula} has no variable {var}")
    wanted = tuple(var for var in variables if var not in given)
    return Question(
        formula, given, wanted, bool(atoms_of(formula, setting.lexicon.names("measure")))
    )


def _is_value(stage: Stage, name: str) -> bool:
    entry = stage.setting.lexicon.entries.get(name)
    return entry.role == "value" if entry else name in stage.setting.theory.value_types


def variables_named(names: tuple[str, ...]) -> tuple[Var, ...]:
    return tuple(Var(f"?{canonical(name)}") for name in names)


def bound(net: Net, bindings: Mapping[str, Any]) -> dict[Var, Term]:
    terms = (as_term(net, value) for value in bindings.values())
    return dict(zip(variables_named(tuple(bindings)), terms, strict=True))


def as_term(net: Net, value: object) -> Term:
    """A name ignores letter case. Other text stands as it is."""
    if isinstance(value, str):
        return value if net.knows_of(value) or not net.knows_of(name := canonical(value)) else name
    if isinstance(value, bool) or not isinstance(value, int | float) or value != value:
        raise AffordError(f"a variable stands for a name, text or a number, not {value!r}")
    return value
