"""Turning values into text, and the methods of text."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

from afford.script.budget import BULK, Budget
from afford.script.costs import charge_search, weigh
from afford.script.failures import shortened
from afford.script.values import NUMBERS, collect, type_name

# Python's own, less the type `n`, which depends on the machine's locale.
_FORMAT = re.compile(
    r"(?:.?[<>=^])?[-+ ]?z?#?(\d{0,20})[,_]?(?:\.(\d{1,20}))?[bcdeEfFgGosxX%]?", re.DOTALL
)


def show(budget: Budget, value: Any, convert: Callable[[Any], str] = str) -> str:
    if type(value) is str and convert is str:
        return value
    # Each unit of weight gives a bounded number of characters, so the exact charge can follow.
    weigh(budget, value, to_show=True)
    text = convert(value)
    budget.allocate(len(text))
    return text


def formatted(budget: Budget, value: Any, spec: str) -> str:
    if not spec:
        return show(budget, value)
    if type(value) is not str and type(value) not in NUMBERS:
        raise TypeError(f"only numbers and text take a format, not {type_name(value)}")
    match = _FORMAT.fullmatch(spec)
    if not match:
        raise ValueError(f"'{shortened(spec, 40)}' is not a format. Examples: .2f, >8, 03d.")
    reserved = sum(int(number) for number in match.groups() if number)
    budget.allocate(reserved)
    weigh(budget, value)
    text = format(value, spec)
    budget.allocate(max(0, len(text) - reserved))
    return text


def _scanning(method: Callable[..., Any]) -> Callable[..., Any]:
    """For a method whose result is at most a few times as large as the text."""

    def scan(budget: Budget, text: str, /, *arguments: Any, **keywords: Any) -> Any:
        charge_search(budget, text, arguments[0] if arguments else keywords.get("sep"))
        result = method(text, *arguments, **keywords)
        if type(result) is str:
            budget.allocate(len(result))
        elif type(result) in (list, tuple):
            budget.allocate(len(result) + len(text))
        return result

    return scan


def _matching_end(method: Callable[..., bool]) -> Callable[..., bool]:
    def match(budget: Budget, text: str, ending: Any, /, *bounds: Any) -> bool:
        weigh(budget, ending)
        return method(text, ending, *bounds)

    return match


def _padding(method: Callable[..., str]) -> Callable[..., str]:
    def pad(budget: Budget, text: str, width: Any, /, *fill: Any) -> str:
        if isinstance(width, int):
            budget.allocate(max(width, len(text)))
        return method(text, width, *fill)

    return pad


def _join(budget: Budget, separator: str, parts: Any, /) -> str:
    parts = collect(budget, parts)
    budget.spend(len(parts) // BULK)
    characters = sum(len(part) for part in parts if type(part) is str)
    budget.allocate(characters + len(separator) * max(0, len(parts) - 1))
    return separator.join(parts)


def _replace(budget: Budget, text: str, old: Any, new: Any, count: Any = -1, /) -> str:
    if type(old) is str and type(new) is str and isinstance(count, int):
        charge_search(budget, text, old)
        found = text.count(old)
        replaced = found if count < 0 else min(found, count)
        budget.allocate(len(text) + replaced * (len(new) - len(old)))
    return text.replace(old, new, count)


_SCANNING: tuple[Callable[..., Any], ...] = (
    *(str.upper, str.lower, str.title, str.capitalize),
    *(str.strip, str.lstrip, str.rstrip, str.removeprefix, str.removesuffix),
    *(str.split, str.rsplit, str.splitlines, str.partition, str.rpartition),
    *(str.find, str.rfind, str.index, str.count),
    *(str.isdigit, str.isalpha, str.isalnum, str.isspace, str.isupper, str.islower),
)
_PADDING: tuple[Callable[..., str], ...] = (str.ljust, str.rjust, str.center, str.zfill)

TEXT_METHODS: dict[str, Callable[..., Any]] = {
    **{method.__name__: _scanning(method) for method in _SCANNING},
    **{method.__name__: _padding(method) for method in _PADDING},
    "startswith": _matching_end(str.startswith),
    "endswith": _matching_end(str.endswith),
    "join": _join,
    "replace": _replace,
}
