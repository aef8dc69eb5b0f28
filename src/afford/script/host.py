"""The border between a script and its host. Only copies of plain data cross it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from afford.errors import AffordError
from afford.script.arithmetic import charge_number
from afford.script.budget import Budget
from afford.script.containers import set_item
from afford.script.costs import MAX_DATA_DEPTH, too_deep
from afford.script.failures import HostFailure, ScriptError
from afford.script.values import VIEWS, Function, Lazy, check_fit, length, type_name

_LISTED = VIEWS | {range}
_CALL_STEPS = 5
_CALL_FRAMES = 4


def plain(budget: Budget, value: Any, depth: int = 0) -> Any:
    """A copy that shares nothing that can change. Ranges and a dict's views become lists."""
    if value is None or type(value) is bool:
        return value
    if isinstance(value, str):
        budget.allocate(len(value))
        return str.__str__(value)
    if isinstance(value, float):
        return float(value)
    if isinstance(value, int):
        return charge_number(budget, int(value))
    if not isinstance(value, list | tuple | dict) and type(value) not in _LISTED:
        advice = " Put list(...) around it." if type(value) is Lazy else ""
        raise TypeError(
            "only None, booleans, numbers, text, lists, tuples and dicts can enter or leave "
            f"a script, not this {type_name(value)}.{advice}"
        )
    count = length(value)
    if count and depth == MAX_DATA_DEPTH:
        raise too_deep()
    budget.spend(2 * count)
    if isinstance(value, dict):
        table: dict[Any, Any] = {}
        for key, item in value.items():
            set_item(budget, table, plain(budget, key, depth + 1), plain(budget, item, depth + 1))
        return table
    budget.allocate(count)
    items = [plain(budget, item, depth + 1) for item in value]
    return tuple(items) if isinstance(value, tuple) else items


class HostFunction(Function):
    __slots__ = ("_work",)

    def __init__(self, name: str, work: Callable[..., Any]) -> None:
        self.name = name
        self._work = work

    def call(self, budget: Budget, arguments: Sequence[Any], keywords: dict[str, Any]) -> Any:
        budget.spend(_CALL_STEPS)
        arguments = [plain(budget, argument) for argument in arguments]
        keywords = {name: plain(budget, argument) for name, argument in keywords.items()}
        budget.enter(0, _CALL_FRAMES)
        try:
            result = self._work(*arguments, **keywords)
        except (AffordError, RecursionError, ScriptError):
            raise
        except Exception as error:
            if isinstance(error, TypeError):
                check_fit(self.name, self._work, arguments, keywords)
            raise HostFailure(error) from None
        finally:
            budget.leave(0, _CALL_FRAMES)
        return plain(budget, result)
