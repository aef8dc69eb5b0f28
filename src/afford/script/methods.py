"""The fixed table of methods. A name in a script is only ever a key into it."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from afford.errors import suggest
from afford.script.budget import BULK, Budget
from afford.script.comparing import sort
from afford.script.containers import extend, missing_key, set_item, update
from afford.script.costs import charge_key, charge_scan, charge_shift
from afford.script.text import TEXT_METHODS
from afford.script.values import Builtin, collect, type_name


def _append(budget: Budget, items: list[Any], item: Any, /) -> None:
    budget.allocate(1)
    items.append(item)


def _insert(budget: Budget, items: list[Any], index: Any, item: Any, /) -> None:
    budget.allocate(1)
    charge_shift(budget, items)
    items.insert(index, item)


def _pop(budget: Budget, items: list[Any], index: Any = -1, /) -> Any:
    if index != -1:
        charge_shift(budget, items)
    return items.pop(index)


def _remove(budget: Budget, items: list[Any], item: Any, /) -> None:
    charge_scan(budget, items, item)
    items.remove(item)


def _index(budget: Budget, items: Any, item: Any, /, *bounds: Any) -> Any:
    charge_scan(budget, items, item)
    return items.index(item, *bounds)


def _count(budget: Budget, items: Any, item: Any, /) -> Any:
    charge_scan(budget, items, item)
    return items.count(item)


def _reverse(budget: Budget, items: list[Any], /) -> None:
    budget.spend(len(items) // BULK)
    items.reverse()


def _get(budget: Budget, table: dict[Any, Any], key: Any, default: Any = None, /) -> Any:
    charge_key(budget, table, key)
    return table.get(key, default)


def _setdefault(budget: Budget, table: dict[Any, Any], key: Any, default: Any = None, /) -> Any:
    value = _get(budget, table, key, default)
    set_item(budget, table, key, value)
    return value


def _pop_key(budget: Budget, table: dict[Any, Any], key: Any, /, *default: Any) -> Any:
    if table:  # as in CPython, an empty dict does not hash the key
        charge_key(budget, table, key)
    try:
        return table.pop(key, *default)
    except KeyError:
        raise missing_key(budget, key) from None


def update_dict(budget: Budget, table: dict[Any, Any], pairs: Any = (), /, **named: Any) -> None:
    update(budget, update(budget, table, pairs), named)


_SEARCHES: dict[str, Callable[..., Any]] = {"index": _index, "count": _count}
_BY_TYPE: dict[type, dict[str, Callable[..., Any]]] = {
    str: TEXT_METHODS,
    tuple: _SEARCHES,
    list: {
        **_SEARCHES,
        "append": _append,
        "clear": lambda _, items, /: items.clear(),
        "copy": lambda budget, items, /: collect(budget, items),
        "extend": extend,
        "insert": _insert,
        "pop": _pop,
        "remove": _remove,
        "reverse": _reverse,
        "sort": sort,
    },
    dict: {
        "clear": lambda _, table, /: table.clear(),
        "copy": lambda budget, table, /: update(budget, {}, table),
        "get": _get,
        "items": lambda _, table, /: table.items(),
        "keys": lambda _, table, /: table.keys(),
        "pop": _pop_key,
        "popitem": lambda _, table, /: table.popitem(),
        "setdefault": _setdefault,
        "update": update_dict,
        "values": lambda _, table, /: table.values(),
    },
}
_METHODS = {
    kind: {name: Builtin(name, work, is_method=True) for name, work in table.items()}
    for kind, table in _BY_TYPE.items()
}
METHOD_NAMES = frozenset(name for table in _METHODS.values() for name in table)


def find_method(receiver: Any, name: str) -> Builtin:
    """The method, to be called with the receiver as its first argument."""
    table = _METHODS.get(type(receiver), {})
    if name not in table:
        raise AttributeError(
            f"{type_name(receiver)} has no method '{name}'. {suggest(name, table)}"
        )
    return table[name]
