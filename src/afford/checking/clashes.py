"""Shows that no state meets a condition, where that can be shown without building any."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence

from afford.knowledge.runtime import compare
from afford.logic.formula import And, Atom, Compare, Exists, Formula, Lookup, Not, Or
from afford.logic.normal import negate, normalise
from afford.logic.rewrite import conjuncts, match_row, rule_body, substitute, unsigned
from afford.model.builtins import SELF
from afford.model.kind import Kind
from afford.model.whereabouts import SUPPORTS, placed_and_base
from afford.world.stage import Stage

_MOST_CASES = 200
_MIRRORED = {"<": ">", ">": "<", "<=": ">=", ">=": "<="}


def clash_in(stage: Stage, kind: Kind, condition: Formula) -> list[Formula]:
    """If each way to meet it asks for things that exclude each other, those of the first way."""
    ways = list(itertools.islice(_ways(stage, kind, [normalise(condition)], ()), _MOST_CASES))
    clashes = [_clash(stage, kind, way) for way in ways]
    if not ways:
        return [condition]
    return clashes[0] if len(ways) < _MOST_CASES and all(clashes) else []


def _ways(
    stage: Stage, kind: Kind, todo: Sequence[Formula], found: tuple[Formula, ...]
) -> Iterator[tuple[Formula, ...]]:
    """Sets of plain conditions, of which one must hold. The kind's own rules are spelled out."""
    if not todo:
        yield found
        return
    first, *rest = todo
    reasoner, fact = stage.net.reasoner, unsigned(first)
    if isinstance(first, And):
        yield from _ways(stage, kind, [*first.parts, *rest], found)
    elif isinstance(first, Or):
        for part in first.parts:
            yield from _ways(stage, kind, [part, *rest], found)
    elif (
        isinstance(fact, Atom)
        and any(rule.predicate == fact.predicate for rule in kind.rules)
        and not reasoner.is_recursive(reasoner.groups[fact.predicate])
    ):
        body = normalise(rule_body(reasoner.rules[fact.predicate], fact.args))
        yield from _ways(
            stage, kind, [body if fact is first else negate(body), *rest], (*found, first)
        )
    else:
        yield from _ways(stage, kind, rest, (*found, first))


def _clash(stage: Stage, kind: Kind, parts: Sequence[Formula]) -> list[Formula]:
    for part in parts:
        fact = unsigned(part)
        if negate(part) in parts:
            return [part, negate(part)]
        is_kind = isinstance(fact, Atom) and stage.setting.lexicon.is_kind(fact.predicate)
        # A kind that is only inherited from may well ask for what its heirs are.
        if is_kind and part == Not(fact) and any(fact == Atom(k, (SELF,)) for k in kind.lineage):
            return [part, fact]
        if isinstance(fact, Exists) and fact is not part and (met := _instance(fact, parts)):
            return [*met, part]
    facts = [part for part in parts if isinstance(part, Atom)]
    for first, second in itertools.combinations(facts, 2):
        if _exclude(first, second):
            return [first, second]
    for law in (law for law in kind.laws if law.effect is None):
        for way in _ways(stage, kind, [normalise(law.when)], ()):
            if way and all(each in parts for each in way):
                return [*way, Not(law.when)]
    return _empty_range(parts)


def _instance(wanted: Exists, parts: Sequence[Formula]) -> list[Formula]:
    """Parts that make an `exists` true."""
    own, needs = {param.var for param in wanted.params}, conjuncts(wanted.body)
    for need, part in itertools.product(needs, parts):
        if isinstance(need, Atom) and isinstance(part, Atom) and need.predicate == part.predicate:
            binding = {v: t for v, t in (match_row(need.args, part.args) or {}).items() if v in own}
            met = [substitute(each, binding) for each in needs]
            if all(each in parts for each in met):
                return met
    return []


def _exclude(first: Atom, second: Atom) -> bool:
    """Whether they put one thing in two sorts of spot, or two things on each other."""
    names = {first.predicate, second.predicate}
    if not names <= {*SUPPORTS}:
        return False
    one, other = (placed_and_base(atom.predicate, atom.args) for atom in (first, second))
    return one == other[::-1] or (one[0] == other[0] and len(names) == 2)


def _empty_range(parts: Sequence[Formula]) -> list[Formula]:
    limits: dict[Lookup, list[tuple[Formula, str, float]]] = {}
    for part in parts:
        match unsigned(part):
            case Compare(op, Lookup() as value, int() | float() as end):
                limits.setdefault(value, []).append((part, op, end))
            case Compare(op, int() | float() as end, Lookup() as value):
                limits.setdefault(value, []).append((part, _MIRRORED.get(op, op), end))
    for group in limits.values():
        ends = sorted(end for _, _, end in group)
        between = [(low + high) / 2 for low, high in itertools.pairwise(ends)]
        trials = [None, ends[0] - 1, *ends, *between, ends[-1] + 1]
        if not any(
            all(compare(op, trial, end) != isinstance(part, Not) for part, op, end in group)
            for trial in trials
        ):
            return [part for part, _, _ in group]
    return []
