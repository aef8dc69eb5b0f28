"""Lets a planner speak of things that do not exist yet, or no longer do.

For search, a few spares of each kind that can be created are there from the start, marked as gone.
Creating one takes the mark away, consuming sets it, and no variable stands for what has it.
"""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from afford.body.manual import Manual, formal
from afford.knowledge.net import Net
from afford.knowledge.runtime import UNIVERSE, Delta, Fault
from afford.logic.formula import (
    CONSUME,
    CREATED,
    Action,
    And,
    Atom,
    Compare,
    Exists,
    Forall,
    Formula,
    Fresh,
    Imply,
    Lookup,
    Not,
    Param,
    Term,
    Update,
    Var,
    When,
    type_key,
)
from afford.logic.rewrite import (
    Clause,
    clauses,
    conjoin,
    disjoin,
    map_children,
    names_in,
    walk,
)
from afford.model.builtins import ANY_ITEM, SELF
from afford.model.whereabouts import (
    SUPPORTS,
    apply_lawfully,
    supported_by,
    supports_of,
)

GONE = type_key(" gone")
_NEXT, _FOLLOWS = type_key(" next spare"), type_key(" spare after")
_OTHER = Var("? other")


def with_new_items_as_params(action: Action) -> Action:
    """Its last parameters then name what it creates."""
    parts = clauses(action.effect)
    new = {c.atom.args[0]: Var(f"? {c.atom.args[0]}") for c in parts if _creates(c) and c.atom}
    if not new:
        return action

    def row(terms: Iterable[Term]) -> tuple[Term, ...]:
        return tuple(new[term] if isinstance(term, Fresh) else term for term in terms)

    def side(expression: object) -> object:
        if isinstance(expression, Lookup):
            return replace(expression, args=row(expression.args))
        return new[expression] if isinstance(expression, Fresh) else expression

    def renamed(formula: Formula) -> Formula:
        match formula:
            case Atom(predicate, args):
                return Atom(predicate, row(args))
            case Compare(op, left, right) | Update(op, left, right):
                return type(formula)(op, side(left), side(right))  # type: ignore[arg-type]
        return map_children(formula, renamed)

    effect = conjoin(renamed(clause.as_effect()) for clause in parts)
    return replace(action, params=(*action.params, *map(Param, new.values())), effect=effect)


def made_by(action: Action) -> list[tuple[Term, str]]:
    """The variable and the kind of each item that it may create."""
    return [
        (c.atom.args[0], str(c.atom.args[1]))
        for c in clauses(action.effect)
        if _creates(c) and c.atom
    ]


class Spares:
    def __init__(self, manuals: Iterable[Manual], actions: Iterable[Action], me: str) -> None:
        self._products = {made.kinds[0]: made for m in manuals for made in formal(m).products}
        self._actions = list(actions)
        self._me = me
        changes = (clause.change for action in self._actions for clause in clauses(action.effect))
        self.are_needed = any(
            isinstance(c, Atom) and c.predicate in (CREATED, CONSUME) for c in changes
        )

    def stock(self, net: Net, goal: Formula, times: int) -> None:
        """Adds them to a scratch net, under the names that the world is likely to give."""
        batches: Counter[str] = Counter()
        for action in self._actions:
            batches |= Counter(kind for _, kind in made_by(action))
        for kind, batch in batches.items():
            manual = self._products[kind]
            uses = [_variables_for(manual, a.precondition, a.params) for a in self._actions]
            wanted = _variables_for(manual, goal, ()) + max(uses)
            wanted += sum(name.rpartition("_")[0] == manual.kind for name in names_in(goal))
            free = _free_names(net, manual)
            names = list(itertools.islice(free, times * batch * max(1, -(-wanted // batch))))
            for name in names:
                self._bring_in(net, name, kind)
                net.put(GONE, (name,))
                net.put(_spares_of(kind), (name,))
            net.put(_NEXT, (names[0],))
            for pair in itertools.pairwise(names):
                net.put(_FOLLOWS, pair)

    def as_searched(self, action: Action) -> Action:
        made, parts = made_by(action), list[Formula]()
        needs = [self.guarded(action.precondition)]
        needs += [Not(Atom(GONE, (var,))) for var in action.variables if var not in dict(made)]
        for clause in clauses(action.effect):
            living = (Not(Atom(GONE, (param.var,))) for param in clause.params)
            clause = clause._replace(condition=conjoin([self.guarded(clause.condition), *living]))
            parts += _marking(clause)
        for kind in dict.fromkeys(kind for _, kind in made):
            own = [var for var, each in made if each == kind]
            needs += [Atom(_NEXT, (own[0],)), *(Atom(_spares_of(kind), (var,)) for var in own)]
            needs += [Atom(_FOLLOWS, pair) for pair in itertools.pairwise(own)]
            onward = When(Atom(_FOLLOWS, (own[-1], _OTHER)), Atom(_NEXT, (_OTHER,)))
            used = disjoin(c.condition for c in clauses(action.effect) if _creates(c))
            parts.append(
                When(used, And((Not(Atom(_NEXT, (own[0],))), Forall((Param(_OTHER),), onward))))
            )
        return replace(action, precondition=conjoin(needs), effect=conjoin(parts))

    def guarded(self, condition: Formula) -> Formula:
        """With what is gone left out of its quantifiers and its facts."""
        match condition:
            case Exists(params, body) | Forall(params, body):
                living = conjoin(Not(Atom(GONE, (param.var,))) for param in params)
                if isinstance(condition, Forall):
                    return Forall(params, Imply(living, self.guarded(body)))
                return Exists(params, conjoin([self.guarded(body), living]))
            case Atom():
                named = (name for name in names_in(condition) if name != self._me)
                return conjoin([condition, *(Not(Atom(GONE, (name,))) for name in named)])
        return map_children(condition, self.guarded)

    def apply(self, net: Net, delta: Delta) -> None:
        """As the world does it, on a net that has no spares."""
        deletes, adds, values = self._named(net, delta)
        for name, kind in (row for key, row in adds if key == CREATED):
            if (name,) in net[ANY_ITEM].rows:
                raise Fault(f"there is already a {name}")
            self._bring_in(net, name, str(kind))
        apply_lawfully(
            net, (deletes, {f: None for f in adds if f[0] not in (CREATED, CONSUME)}, values)
        )
        for (item,) in (row for key, row in adds if key == CONSUME):
            forget(net, item)

    def _named(self, net: Net, delta: Delta) -> Delta:
        """What an event creates unasked gets the first free name, as in the world."""
        names: dict[Term, str] = {}
        for fresh, kind in (row for key, row in delta[1] if key == CREATED):
            if isinstance(fresh, Fresh):
                free = _free_names(net, self._products[str(kind)])
                names[fresh] = next(name for name in free if name not in names.values())
        deletes, adds, values = (
            {
                (key, tuple(names.get(term, term) for term in row)): v
                for (key, row), v in part.items()
            }
            for part in delta
        )
        return deletes, adds, values

    def _bring_in(self, net: Net, name: Term, kind: str) -> None:
        net.put(UNIVERSE, (name,))
        net.apply(net.reasoner.effect(formal(self._products[kind]).start, (SELF,))(net, name))


def forget(net: Net, item: Term) -> None:
    """What was on it or in it goes to its own support."""
    below = [support for support in supports_of(net, item) if support.relation in SUPPORTS[:2]]
    for load in supported_by(net, item, SUPPORTS[:2]):
        for support in below:
            net.put(*support.fact(load))
    for key, row in list(net.rows_about(item)):
        net.put(key, row, None)


def _free_names(net: Net, manual: Manual) -> Iterator[str]:
    numbered = (f"{manual.kind}_{number}" for number in itertools.count(1))
    return (name for name in numbered if (name,) not in net[ANY_ITEM].rows)


def _creates(clause: Clause) -> bool:
    return isinstance(clause.change, Atom) and clause.change.predicate == CREATED


def _spares_of(kind: str) -> str:
    return type_key(f" spare {kind}")


def _marking(clause: Clause) -> Iterator[Formula]:
    change = clause.change
    if not isinstance(change, Atom) or change.predicate not in (CREATED, CONSUME):
        yield clause.as_effect()
    elif change.predicate == CREATED:
        yield clause._replace(change=Not(Atom(GONE, change.args[:1]))).as_effect()
    else:
        yield clause._replace(change=Atom(GONE, change.args)).as_effect()


def _variables_for(manual: Manual, formula: Formula, params: Iterable[Param]) -> int:
    """How many things of this very kind it speaks of at once."""
    kind = manual.kinds[0]
    quantified = (p for node in walk(formula) if isinstance(node, Exists) for p in node.params)
    typed = {var for var, types in (*params, *quantified) if kind in types}
    return len(
        typed | {n.args for n in walk(formula) if isinstance(n, Atom) and n.predicate == kind}
    )
