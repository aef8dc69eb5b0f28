"""The values that are not plain data, and how any value is called or iterated."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from afford.script.budget import Budget

KEYS: type = type({}.keys())
ITEMS: type = type({}.items())
SET_LIKE = frozenset({KEYS, ITEMS})
VIEWS: frozenset[type] = SET_LIKE | {type({}.values())}
SEQUENCES = frozenset({str, list, tuple})
NUMBERS = frozenset({bool, int, float})
SIZED = SEQUENCES | VIEWS | {dict, range}


class Function:
    """Anything that a script can call."""

    __slots__ = ("name",)
    name: str

    def call(self, budget: Budget, arguments: Sequence[Any], keywords: dict[str, Any]) -> Any:
        raise NotImplementedError

    def __repr__(self) -> str:
        return "<function>"


class Builtin(Function):
    """A function of ours. It takes the budget first, and charges its own work."""

    __slots__ = ("_hidden", "_work")

    def __init__(self, name: str, work: Callable[..., Any], is_method: bool = False) -> None:
        self.name = name
        self._work = work
        self._hidden = 1 + is_method

    def call(self, budget: Budget, arguments: Sequence[Any], keywords: dict[str, Any]) -> Any:
        try:
            return self._work(budget, *arguments, **keywords)
        except TypeError:
            check_fit(self.name, self._work, [budget, *arguments], keywords, self._hidden)
            raise


class Lazy:
    """A generator expression, or what `zip`, `enumerate` or `reversed` gives."""

    __slots__ = ("_budget", "_cells", "_frames", "_items")

    def __init__(self, budget: Budget, items: Iterator[Any], cells: int, frames: int = 3) -> None:
        self._budget = budget
        self._items = items
        self._cells = cells
        self._frames = frames

    def __iter__(self) -> Lazy:
        return self

    def __next__(self) -> Any:
        budget = self._budget
        budget.spend(1 + self._cells)
        budget.allocate(self._cells)
        # Iterators wrapped in iterators recurse without any call in the script.
        budget.enter(0, self._frames)
        try:
            return next(self._items)
        finally:
            budget.leave(0, self._frames)

    def __repr__(self) -> str:
        return "<iterator>"


def type_name(value: Any) -> str:
    if isinstance(value, Function):
        return "function"
    return "iterator" if type(value) is Lazy else type(value).__name__


def call(budget: Budget, callee: Any, arguments: Sequence[Any], keywords: dict[str, Any]) -> Any:
    return expect_function(callee).call(budget, arguments, keywords)


def expect_function(value: Any) -> Function:
    if not isinstance(value, Function):
        raise TypeError(f"only a function can be called, not {type_name(value)}")
    return value


def check_fit(
    name: str,
    work: Callable[..., Any],
    arguments: Sequence[Any],
    keywords: dict[str, Any],
    hidden: int = 0,
) -> None:
    """Explains a call that does not fit. The first `hidden` parameters are not the script's."""
    try:
        signature = inspect.signature(work)
    except ValueError:
        return
    try:
        signature.bind(*arguments, **keywords)
    except TypeError as misfit:
        shown = ", ".join(
            str(parameter.replace(annotation=parameter.empty))
            for parameter in list(signature.parameters.values())[hidden:]
        )
        raise TypeError(f"this call does not fit {name}({shown}): {misfit}") from None


def iterate(budget: Budget, value: Any) -> Iterator[Any]:
    """The items of a value, at a step each."""
    for item in value:
        budget.spend(1)
        yield item


def collect(budget: Budget, value: Any) -> list[Any]:
    """The items of a value as a new list."""
    if type(value) in SIZED:
        count = length(value)
        budget.allocate(count)
        if type(value) not in (list, tuple):
            budget.spend(count // 4)
        return list(value)
    items = []
    for item in value:
        budget.allocate(1)
        items.append(item)
    return items


def length(value: Any) -> int:
    if type(value) is range:  # `len` overflows on the longest
        return max(0, -((value.start - value.stop) // value.step))
    return len(value)
