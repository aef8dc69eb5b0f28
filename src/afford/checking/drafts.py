"""Drafts a script's declaration from what the script did in each state that it was tried in."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from afford.body.manual import formal
from afford.checking.runs import EXISTS, Facts, Run
from afford.checking.variations import conditions_in, numbers_for, values_in
from afford.knowledge.runtime import Fact, calculate
from afford.logic.formula import (
    CONSUME,
    TRUE,
    Atom,
    Compare,
    Create,
    Formula,
    Lookup,
    Not,
    Param,
    Term,
    Update,
    Var,
    When,
)
from afford.logic.rewrite import conjoin, names_in, substitute, walk
from afford.model.builtins import AT, PARENT, PLACEMENTS
from afford.model.kind import Function, Kind
from afford.model.whereabouts import SUPPORTS, placed_and_base
from afford.world.manuals import manual_of


def draft(kind: Kind, function: Function, runs: Sequence[Run]) -> str:
    """Lines for the function's file. What follows no rule that it can find is left open."""
    seen = [_Seen(run, function) for run in runs if run.found is not None]
    conditions = _conditions(kind, function, seen)
    groups: dict[Formula, list[Formula]] = {}
    settled, unsaid = set[object](), dict[str, None]()
    for subject, name, change in dict.fromkeys(each for one in seen for each in one.changes()):
        if (subject, isinstance(change, Not)) in settled:
            continue
        verdicts = [(one, made) for one in seen if (made := one.has_made(change)) is not None]
        fitting = (c for c in conditions if all(one.holds(c) == made for one, made in verdicts))
        condition = None if _names_the_bench(change, seen[0]) else next(fitting, None)
        if condition is None:
            unsaid[name] = None
        elif not isinstance(change, Update) or _accounts_for(change, condition, seen):
            groups.setdefault(condition, []).append(change)
            settled.add((subject, isinstance(change, Not)))
            if isinstance(change, Update):
                unsaid.pop(name, None)
        else:
            unsaid[name] = None
    parts = [conjoin(g) if c == TRUE else When(c, conjoin(g)) for c, g in groups.items()]
    lines = [f"script_effect: {conjoin(parts) if parts else 'null'}"]
    return "\n".join(lines + [f"may_change: [{', '.join(unsaid)}]"] * bool(unsaid))


class _Seen:
    """One run, with the function's variables in place of the names that it was called with."""

    def __init__(self, run: Run, function: Function) -> None:
        assert run.found is not None
        self.run = run
        self.binding = function.action.bind(run.inputs)
        self._before, self._after = run.base, run.found
        pairs = reversed(self.binding.items())
        self._variables: dict[Term, Term] = {t: v for v, t in pairs if isinstance(t, str)}
        self._new = [f[1][0] for f in run.found if f[0] == EXISTS and f not in run.base]
        self._gone = [f[1][0] for f in run.base if f[0] == EXISTS and f not in run.found]

    def general(self, fact: Fact) -> tuple[Term, ...]:
        return tuple(self._variables.get(term, term) for term in fact[1])

    def holds(self, condition: Formula) -> bool:
        return self.run.state.net.holds(substitute(condition, self.binding))

    def changes(self) -> Iterator[tuple[object, str, Formula]]:
        """What each is about, its name, and an effect that would make it. Values have several."""
        before, after, derived = self._before, self._after, self.run.state.net.reasoner.rules
        for item in self._gone:
            consume = Atom(CONSUME, (self._variables.get(item, item),))
            yield consume, CONSUME, consume
        components = {row[1] for key, row in after if key == PARENT}
        for item in (item for item in self._new if item not in components):
            yield item, str(after[EXISTS, (item,)]), self._creation(item)
        for fact in (f for f in {**before, **after} if before.get(f) != after.get(f)):
            key, row = fact[0], self.general(fact)
            if key == EXISTS or key in derived or not {*self._new, *self._gone}.isdisjoint(fact[1]):
                continue
            if key[0] == "=":
                value = Lookup(key[1:], row)
                for update in self._updates(value, before.get(fact), after.get(fact)):
                    yield value, value.name, update
            elif not _follows_from_a_placement(fact, before, after):
                atom = Atom(key, row)
                yield atom, key, atom if fact in after else Not(atom)

    def has_made(self, change: Formula) -> bool | None:
        """None where the change would have made no difference."""
        if isinstance(change, Create) or (isinstance(change, Atom) and change.predicate == CONSUME):
            return any(change == each for _, _, each in self.changes())
        ground = substitute(change, self.binding)
        if isinstance(ground, Update):
            fact = (f"={ground.target.name}", ground.target.args)
            old, amount = self._before.get(fact), ground.amount
            new = (
                amount
                if ground.op == "assign"
                else calculate("+-"[ground.op == "decrease"], old, amount)
            )
            return None if new == old == self._after.get(fact) else new == self._after.get(fact)
        atom = ground.part if isinstance(ground, Not) else ground
        assert isinstance(atom, Atom)
        was, now = ((atom.predicate, atom.args) in facts for facts in (self._before, self._after))
        return None if was == now == (atom is ground) else now == (atom is ground)

    def has_changed(self, value: Lookup) -> bool:
        fact = (f"={value.name}", tuple(self.binding.get(Var(str(t)), t) for t in value.args))
        return self._before.get(fact) != self._after.get(fact)

    def _updates(self, value: Lookup, old: Any, new: Any) -> Iterator[Update]:
        gain = calculate("-", new, old)
        for op, amount in (
            ("assign", new),
            ("increase", gain),
            ("decrease", calculate("-", old, new)),
        ):
            yield from (Update(op, value, v) for v, term in self.binding.items() if term == amount)
        yield Update("assign", value, new if isinstance(new, str | int | float) else str(new))
        if gain:
            yield Update("increase" if gain > 0 else "decrease", value, abs(gain))

    def _creation(self, item: Term) -> Create:
        var, state = Var(f"?{item}".replace("new_", "")), self.run.state
        kind = state.setting.catalog.named(str(self._after[EXISTS, (item,)]))
        usual = substitute(formal(manual_of(kind)).start, {Var("?self"): var})
        parts: list[Formula] = []
        for fact in (f for f in self._after if item in f[1] and f[0] != EXISTS):
            row = tuple(var if term == item else term for term in self.general(fact))
            part: Formula = Atom(fact[0], row)
            if fact[0][0] == "=":
                part = Update("assign", Lookup(fact[0][1:], row), self._after[fact])
            is_implied = fact[0] in state.net.reasoner.rules or part in getattr(usual, "parts", ())
            if not is_implied and not (
                _names_the_bench(part, self) or {*self._new} & {*names_in(part)}
            ):
                parts.append(part)
        return Create((Param(var, (kind.lineage[0],)),), conjoin(parts))


def _conditions(kind: Kind, function: Function, seen: Sequence[_Seen]) -> list[Formula]:
    """All that a change might depend on, the simplest first."""
    found: list[Formula] = []
    for one in seen:
        asked = [_generalised(formula, one) for formula in one.run.consulted]
        found += conditions_in(asked, one.binding)
        numbers: list[Lookup | Var] = [
            *values_in(asked, one.binding),
            *(a.var for a in function.args if a.sort == "number"),
        ]
        ends = numbers_for(kind, function)
        found += [Compare(op, n, end) for n in numbers for op in (">", "<", "=") for end in ends]
    plain = [c for c in dict.fromkeys(found) if seen and not _names_the_bench(c, seen[0])]
    return [TRUE, *plain, *map(Not, plain)]


def _generalised(formula: Formula, one: _Seen) -> Formula:
    def row(args: tuple[Term, ...]) -> tuple[Term, ...]:
        return one.general(("", args))

    def side(expression: Any) -> Any:
        is_value = isinstance(expression, Lookup)
        return Lookup(expression.name, row(expression.args)) if is_value else expression

    parts: list[Formula] = []
    for node in walk(formula):
        if isinstance(node, Atom):
            parts.append(Atom(node.predicate, row(node.args)))
        elif isinstance(node, Compare):
            parts.append(Compare(node.op, side(node.left), side(node.right)))
    return conjoin(parts)


def _accounts_for(update: Update, condition: Formula, seen: Sequence[_Seen]) -> bool:
    return all(one.holds(condition) for one in seen if one.has_changed(update.target))


def _names_the_bench(formula: Formula, one: _Seen) -> bool:
    return any(map(one.run.state.has_item, names_in(formula)))


def _follows_from_a_placement(fact: Fact, before: Facts, after: Facts) -> bool:
    if fact[0] not in PLACEMENTS:
        return False
    placed = placed_and_base(*fact)[0]
    supports = [f for f in after if f[0] in SUPPORTS and placed_and_base(*f)[0] == placed]
    if fact[0] == AT:
        return bool(supports) or fact not in after
    return fact not in after and any(support not in before for support in supports)
