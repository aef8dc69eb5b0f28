"""Comparisons, membership and sorting."""

from __future__ import annotations

import ast
import operator
from collections.abc import Callable
from typing import Any

from afford.script.budget import Budget
from afford.script.costs import charge_key, charge_scan, charge_search, probes, weigh
from afford.script.values import ITEMS, KEYS, NUMBERS, SEQUENCES, SET_LIKE, call, collect, iterate

Comparison = Callable[[Budget, Any, Any], Any]

_COMPARED_BY_PARTS = SEQUENCES | {dict}


def _charged(compare: Callable[[Any, Any], Any]) -> Comparison:
    def charged(budget: Budget, left: Any, right: Any) -> Any:
        kind = type(left)
        if kind in _COMPARED_BY_PARTS and kind is type(right):
            # The two are walked together, so either one bounds the work.
            weigh(budget, left if len(left) < len(right) else right)
        elif kind in SET_LIKE and type(right) in SET_LIKE:
            for side in (left, right):
                budget.spend(len(side) * probes(side))
                weigh(budget, collect(budget, side))
        return compare(left, right)

    return charged


equal = _charged(operator.eq)
less = _charged(operator.lt)
greater = _charged(operator.gt)


def _is_in(budget: Budget, wanted: Any, container: Any) -> bool:
    kind = type(container)
    if kind is dict or kind is KEYS:
        charge_key(budget, container, wanted)
    elif kind is str:
        charge_search(budget, container, wanted)
    elif kind is list or kind is tuple:
        charge_scan(budget, container, wanted)
    elif kind is ITEMS:
        if type(wanted) is tuple and len(wanted) == 2:
            charge_key(budget, container, wanted[0])
            weigh(budget, wanted)
    elif kind is not range or not isinstance(wanted, int):
        if kind is range and type(wanted) not in NUMBERS:
            return False
        items = iterate(budget, container)
        return any(item is wanted or equal(budget, item, wanted) for item in items)
    return wanted in container


COMPARISONS: dict[type[ast.cmpop], Comparison] = {
    ast.Eq: equal,
    ast.NotEq: _charged(operator.ne),
    ast.Lt: less,
    ast.LtE: _charged(operator.le),
    ast.Gt: greater,
    ast.GtE: _charged(operator.ge),
    ast.In: _is_in,
    ast.NotIn: lambda budget, wanted, container: not _is_in(budget, wanted, container),
    ast.Is: lambda _, left, right: left is right,
    ast.IsNot: lambda _, left, right: left is not right,
}


def sort(budget: Budget, items: list[Any], /, *, key: Any = None, reverse: Any = False) -> None:
    count = len(items)
    keys: list[Any] = []

    def charge(compared: list[Any]) -> None:
        budget.spend(weigh(budget, compared) * count.bit_length() // 4)

    def key_of(item: Any) -> Any:
        budget.spend(1)
        keys.append(call(budget, key, (item,), {}))
        # Not until the last, because working out one key can enlarge an earlier one.
        if len(keys) == count:
            charge(keys)
        return keys[-1]

    if key is None:
        charge(items)
    items.sort(key=None if key is None else key_of, reverse=reverse)
