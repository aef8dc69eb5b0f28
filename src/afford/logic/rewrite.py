"""Looks into formulas and builds new ones from them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple, TypeVar

from afford.logic.formula import (
    CREATED,
    FALSE,
    TRUE,
    And,
    Arithmetic,
    Atom,
    Compare,
    Create,
    Exists,
    Expression,
    Forall,
    Formula,
    Fresh,
    Imply,
    Lookup,
    Not,
    Or,
    Param,
    Row,
    Rule,
    Term,
    Update,
    Var,
    When,
)

Binding = Mapping[Var, Term]
_Junction = TypeVar("_Junction", And, Or)


def conjoin(parts: Iterable[Formula]) -> Formula:
    return _join(And, parts, FALSE)


def disjoin(parts: Iterable[Formula]) -> Formula:
    return _join(Or, parts, TRUE)


def for_some(params: tuple[Param, ...], body: Formula) -> Formula:
    return Exists(params, body) if params else body


def _join(junction: type[_Junction], parts: Iterable[Formula], decisive: Formula) -> Formula:
    flat: list[Formula] = []
    for part in parts:
        if part == decisive:
            return decisive
        flat.extend(part.parts if isinstance(part, junction) else [part])
    return flat[0] if len(flat) == 1 else junction(tuple(flat))


def conjuncts(formula: Formula) -> list[Formula]:
    if isinstance(formula, And):
        return [leaf for part in formula.parts for leaf in conjuncts(part)]
    return [formula]


def type_condition(params: Iterable[Param]) -> Formula:
    return conjoin(
        disjoin(Atom(name, (param.var,)) for name in param.types) for param in params if param.types
    )


def is_equality(formula: Formula) -> bool:
    """Whether this is `=` between two plain terms, which no state can change."""
    if not isinstance(formula, Compare) or formula.op != "=":
        return False
    return not any(isinstance(side, Lookup | Arithmetic) for side in (formula.left, formula.right))


def unsigned(formula: Formula) -> Formula:
    """The formula without a leading `not`."""
    return formula.part if isinstance(formula, Not) else formula


def is_identity_test(formula: Formula) -> bool:
    """Whether this says that two plain terms are, or are not, the same."""
    return is_equality(unsigned(formula))


def children(formula: Formula) -> tuple[Formula, ...]:
    match formula:
        case And(parts) | Or(parts):
            return parts
        case Not(part) | Exists(_, part) | Forall(_, part):
            return (part,)
        case Imply(condition, body) | When(condition, body):
            return (condition, body)
    return ()


def walk(formula: Formula) -> Iterator[Formula]:
    yield formula
    for child in children(formula):
        yield from walk(child)


def literals_in(formula: Formula, positive: bool = True) -> Iterator[tuple[Atom, bool]]:
    """Each atom of a condition, and whether its truth helps the condition or harms it."""
    match formula:
        case Atom():
            yield formula, positive
        case Not(part):
            yield from literals_in(part, not positive)
        case Imply(condition, body):
            yield from literals_in(condition, not positive)
            yield from literals_in(body, positive)
        case _:
            if isinstance(formula, Exists | Forall):
                helps = positive == isinstance(formula, Exists)
                yield from literals_in(type_condition(formula.params), helps)
            for child in children(formula):
                yield from literals_in(child, positive)


def _leaves(expression: Expression) -> Iterator[Term | Lookup]:
    if isinstance(expression, Arithmetic):
        yield from _leaves(expression.left)
        yield from _leaves(expression.right)
    else:
        yield expression


def _operands(node: Formula) -> Iterator[Term | Lookup]:
    match node:
        case Atom(_, args):
            yield from args
        case Compare(_, left, right) | Update(_, left, right):
            yield from _leaves(left)
            yield from _leaves(right)


def _own_terms(node: Formula) -> Iterator[Term]:
    for operand in _operands(node):
        yield from operand.args if isinstance(operand, Lookup) else (operand,)


def lookups_in(formula: Formula) -> Iterator[Lookup]:
    for node in walk(formula):
        yield from (operand for operand in _operands(node) if isinstance(operand, Lookup))


def names_in(formula: Formula) -> list[str]:
    """The items and symbols that a formula names, in order of appearance."""
    terms = (term for node in walk(formula) for term in _own_terms(node))
    return list({term: None for term in terms if type(term) is str})


def free_variables(formula: Formula) -> list[Var]:
    found = {term: None for term in _own_terms(formula) if isinstance(term, Var)}
    for child in children(formula):
        found.update(dict.fromkeys(free_variables(child)))
    if isinstance(formula, Exists | Forall):
        for param in formula.params:
            found.pop(param.var, None)
    return list(found)


def fresh_variable(stem: str, *formulas: Formula) -> Var:
    """A variable named after `stem` that none of the formulas uses."""
    taken = {term for f in formulas for node in walk(f) for term in _own_terms(node)}
    name, number = f"?{stem}", 1
    while name in taken:
        number += 1
        name = f"?{stem}{number}"
    return Var(name)


def bind_row(row: Row, binding: Binding) -> Row:
    return tuple([binding.get(term, term) if isinstance(term, Var) else term for term in row])


def match_row(pattern: Row, row: Row) -> dict[Var, Term] | None:
    """The binding that makes the pattern the row, if there is one."""
    binding: dict[Var, Term] = {}
    for wanted, term in zip(pattern, row, strict=True):
        if (binding.setdefault(wanted, term) if isinstance(wanted, Var) else wanted) != term:
            return None
    return binding


def bind_expression(expression: Expression, binding: Binding) -> Expression:
    match expression:
        case Var():
            return binding.get(expression, expression)
        case Lookup(name, args, where):
            return Lookup(name, bind_row(args, binding), where)
        case Arithmetic(op, left, right):
            return Arithmetic(op, bind_expression(left, binding), bind_expression(right, binding))
    return expression


def substitute(formula: Formula, binding: Binding) -> Formula:
    """Replaces free variables. A variable in the binding's values is never captured."""
    match formula:
        case Atom(predicate, args, where):
            return Atom(predicate, bind_row(args, binding), where)
        case Compare(op, left, right):
            return Compare(op, bind_expression(left, binding), bind_expression(right, binding))
        case Update(op, target, amount):
            target = Lookup(target.name, bind_row(target.args, binding), target.where)
            return Update(op, target, bind_expression(amount, binding))
        case Not(part):
            return Not(substitute(part, binding))
        case And(parts) | Or(parts):
            return type(formula)(tuple([substitute(part, binding) for part in parts]))
        case Imply(condition, body) | When(condition, body):
            return type(formula)(substitute(condition, binding), substitute(body, binding))
        case Exists(params, body) | Forall(params, body):
            own = [param.var for param in params]
            inner = {var: term for var, term in binding.items() if var not in own}
            incoming = Atom("", tuple(inner.values()))
            for var in own:
                if var in incoming.args:
                    inner[var] = fresh_variable(var[1:], body, incoming, Atom("", tuple(own)))
            renamed = tuple(Param(Var(str(inner.get(var, var))), types) for var, types in params)
            return type(formula)(renamed, substitute(body, inner))


def rule_body(rule: Rule, args: Row) -> Formula:
    """The condition under which a derived predicate holds of these arguments."""
    return substitute(rule.body, dict(zip(rule.variables, args, strict=True)))


def map_atoms(formula: Formula, change: Callable[[Atom], Formula]) -> Formula:
    if isinstance(formula, Atom):
        return change(formula)
    return map_children(formula, lambda child: map_atoms(child, change))


def map_children(formula: Formula, change: Callable[[Formula], Formula]) -> Formula:
    match formula:
        case Not(part):
            return Not(change(part))
        case And(parts) | Or(parts):
            return type(formula)(tuple(map(change, parts)))
        case Imply(condition, body) | When(condition, body):
            return type(formula)(change(condition), change(body))
        case Exists(params, body) | Forall(params, body):
            return type(formula)(params, change(body))
    return formula


class Clause(NamedTuple):
    """Part of an effect: for each binding of `params` under which `condition` holds, `change`."""

    params: tuple[Param, ...]
    condition: Formula
    change: Atom | Not | Update

    @property
    def atom(self) -> Atom | None:
        """The fact that is added or deleted."""
        atom = unsigned(self.change)
        return atom if isinstance(atom, Atom) else None

    def as_effect(self) -> Formula:
        body = self.change if self.condition == TRUE else When(self.condition, self.change)
        return Forall(self.params, body) if self.params else body


def clauses(effect: Formula) -> list[Clause]:
    """An effect as a flat list of single changes."""
    match effect:
        case Atom() | Not() | Update():
            return [Clause((), TRUE, effect)]
        case When(condition, body):
            return [_under(condition, clause) for clause in clauses(body)]
        case Create(params, body):
            new: dict[Var, Term] = {var: Fresh(f"{types[0]} {var[1:]}") for var, types in params}
            made = (Atom(CREATED, (new[var], types[0])) for var, types in params)
            return clauses(And((*made, substitute(body, new))))
        case Forall(params, body):
            return [_over(params, clause) for clause in clauses(body)]
    return [clause for part in children(effect) for clause in clauses(part)]


def _under(condition: Formula, clause: Clause) -> Clause:
    clause = rename_apart(clause, free_variables(condition))
    return clause._replace(condition=conjoin([condition, clause.condition]))


def _over(params: tuple[Param, ...], clause: Clause) -> Clause:
    clause = rename_apart(clause, [param.var for param in params])
    return clause._replace(params=params + clause.params)


def rename_apart(clause: Clause, outer: Iterable[Var]) -> Clause:
    """The clause with none of its own variables named as an outer one is."""
    taken = Atom("", tuple(outer))
    for index, (var, types) in enumerate(clause.params):
        if var in taken.args:
            own = Atom("", tuple(param.var for param in clause.params))
            new = fresh_variable(var[1:], taken, own, clause.condition, clause.change)
            change = substitute(clause.change, {var: new})
            assert isinstance(change, Atom | Not | Update)
            params = (*clause.params[:index], Param(new, types), *clause.params[index + 1 :])
            clause = Clause(params, substitute(clause.condition, {var: new}), change)
    return clause
