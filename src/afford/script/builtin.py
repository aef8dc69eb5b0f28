"""The functions and constants that every script has."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

from afford.script.arithmetic import add, charge_number, charge_product, power
from afford.script.budget import Budget
from afford.script.comparing import Comparison, greater, less, sort
from afford.script.containers import check_countable
from afford.script.costs import MAX_BITS, check_bits, weigh, words
from afford.script.methods import update_dict
from afford.script.text import show
from afford.script.values import Builtin, Lazy, call, collect, iterate


def _on_scalars(work: Callable[..., Any]) -> Callable[..., Any]:
    """For a function of CPython's that only reads numbers or text once."""

    def charged(budget: Budget, /, *arguments: Any, **keywords: Any) -> Any:
        for argument in arguments:
            if type(argument) is str or type(argument) is int:
                weigh(budget, argument)
        return charge_number(budget, work(*arguments, **keywords))

    return charged


def _int(budget: Budget, /, *arguments: Any, **keywords: Any) -> Any:
    if arguments and type(arguments[0]) is str:
        budget.spend(len(arguments[0]) // 4)
        check_bits(len(arguments[0].strip().lstrip("+-0")))
    return charge_number(budget, int(*arguments, **keywords))


def _divmod(budget: Budget, dividend: Any, divisor: Any, /) -> Any:
    charge_product(budget, dividend, divisor)
    return tuple(charge_number(budget, part) for part in divmod(dividend, divisor))


def _pow(budget: Budget, /, base: Any, exp: Any, mod: Any = None) -> Any:
    if mod is None:
        return power(budget, base, exp)
    if not all(isinstance(number, int) for number in (base, exp, mod)):
        raise TypeError("pow() with a modulus takes only whole numbers")
    charge_product(budget, base, mod)
    rounds = exp.bit_length() + (mod.bit_length() if exp < 0 else 0)
    budget.spend(rounds * (2 + words(mod)) ** 2 // 32)
    return charge_number(budget, pow(base, exp, mod))


def _round(budget: Budget, /, number: Any, ndigits: Any = None) -> Any:
    if isinstance(number, int) and isinstance(ndigits, int) and ndigits < 0:
        # CPython works out this power of ten, whatever the number.
        charge_product(budget, number, power(budget, 10, min(-ndigits, MAX_BITS)))
    elif type(number) is float and ndigits is not None:
        budget.spend(abs(math.frexp(number)[1]) // 64)  # it goes by way of decimal digits
    return charge_number(budget, round(number, ndigits))


def _sum(budget: Budget, items: Any, /, start: Any = 0) -> Any:
    if type(start) is str:
        raise TypeError('sum() does not add text. Write "".join(parts).')
    for item in iterate(budget, items):
        start = add(budget, start, item)
    return start


def _extreme(name: str, beats: Comparison) -> Callable[..., Any]:
    def extreme(budget: Budget, /, *values: Any, key: Any = None, **options: Any) -> Any:
        if not values or options.keys() - {"default"} or (options and len(values) > 1):
            raise TypeError(
                f"this call fits neither {name}(items, key=, default=) nor {name}(a, b, ..., key=)"
            )
        best: tuple[Any, Any] | None = None
        for item in iterate(budget, values if len(values) > 1 else values[0]):
            rank = item if key is None else call(budget, key, (item,), {})
            if best is None or beats(budget, rank, best[0]):
                best = rank, item
        if best is None and not options:
            raise ValueError(f"{name}() got no items. Give it some, or a default=.")
        return options["default"] if best is None else best[1]

    return extreme


def _sorted(budget: Budget, items: Any, /, *, key: Any = None, reverse: Any = False) -> Any:
    result = collect(budget, items)
    sort(budget, result, key=key, reverse=reverse)
    return result


def _dict(budget: Budget, pairs: Any = (), /, **named: Any) -> dict[Any, Any]:
    table: dict[Any, Any] = {}
    update_dict(budget, table, pairs, **named)
    return table


def _enumerate(budget: Budget, /, iterable: Any, start: Any = 0) -> Lazy:
    check_countable(start)
    return Lazy(budget, enumerate(iterable, start), cells=2)


def _zip(budget: Budget, /, *iterables: Any, strict: Any = False) -> Lazy:
    return Lazy(budget, zip(*iterables, strict=strict), cells=len(iterables))


def _range(_: Budget, /, *bounds: Any) -> range:
    for bound in bounds:
        check_countable(bound)
    return range(*bounds)


_MATHS: tuple[Callable[..., Any], ...] = (
    *(math.sin, math.cos, math.tan, math.asin, math.acos, math.atan, math.atan2),
    *(math.sqrt, math.hypot, math.exp, math.log, math.floor, math.ceil),
    *(math.radians, math.degrees),
)
_FUNCTIONS: dict[str, Callable[..., Any]] = {
    **{function.__name__: _on_scalars(function) for function in _MATHS},
    "abs": _on_scalars(abs),
    "all": lambda budget, items, /: all(iterate(budget, items)),
    "any": lambda budget, items, /: any(iterate(budget, items)),
    "bool": lambda _, value=False, /: bool(value),
    "dict": _dict,
    "divmod": _divmod,
    "enumerate": _enumerate,
    "float": _on_scalars(float),
    "int": _int,
    "len": lambda _, items, /: len(items),
    "list": lambda budget, items=(), /: collect(budget, items),
    "max": _extreme("max", greater),
    "min": _extreme("min", less),
    "pow": _pow,
    "range": _range,
    "reversed": lambda budget, items, /: Lazy(budget, reversed(items), cells=0),
    "round": _round,
    "sorted": _sorted,
    "str": lambda budget, /, object="": show(budget, object),
    "sum": _sum,
    "tuple": lambda budget, items=(), /: tuple(collect(budget, items)),
    "zip": _zip,
}
BUILTINS: dict[str, Any] = {
    **{name: Builtin(name, work) for name, work in _FUNCTIONS.items()},
    "pi": math.pi,
    "e": math.e,
}
