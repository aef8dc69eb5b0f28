"""Randomness. All of it comes from the host's `draw`, which gives a number from 0 up to 1."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from afford.script.arithmetic import charge_number
from afford.script.budget import Budget
from afford.script.values import NUMBERS, SEQUENCES, Builtin, length, type_name

Draw = Callable[[], float]

_DRAW_BITS = 53


def _below(draw: Draw, count: int) -> int:
    """In whole numbers, so that no count overflows a float or is reached by rounding."""
    return min(int(draw() * 2**_DRAW_BITS) * count >> _DRAW_BITS, count - 1)


def chance_functions(draw: Draw) -> dict[str, Builtin]:
    def random(_: Budget, /) -> float:
        return draw()

    def uniform(_: Budget, /, a: Any, b: Any) -> Any:
        if type(a) not in NUMBERS or type(b) not in NUMBERS:
            raise TypeError(f"uniform() takes numbers, not {type_name(a)} and {type_name(b)}")
        return a + (b - a) * draw()

    def randint(budget: Budget, /, a: Any, b: Any) -> Any:
        if not isinstance(a, int) or not isinstance(b, int):
            raise TypeError(f"randint() takes whole numbers, not {type_name(a)} and {type_name(b)}")
        if a > b:
            raise ValueError(f"randint() takes the lower bound first, not {a} and then {b}")
        return charge_number(budget, a + _below(draw, b - a + 1))

    def choice(_: Budget, items: Any, /) -> Any:
        if type(items) not in SEQUENCES and type(items) is not range:
            raise TypeError(f"choice() takes a list, tuple, range or text, not {type_name(items)}")
        if not items:
            raise IndexError("choice() needs at least one item")
        return items[_below(draw, length(items))]

    def shuffle(budget: Budget, items: Any, /) -> None:
        if type(items) is not list:
            raise TypeError(f"shuffle() takes a list, not {type_name(items)}")
        budget.spend(2 * len(items))
        for last in range(len(items) - 1, 0, -1):
            other = _below(draw, last + 1)
            items[last], items[other] = items[other], items[last]

    functions: tuple[Callable[..., Any], ...] = (random, uniform, randint, choice, shuffle)
    return {work.__name__: Builtin(work.__name__, work) for work in functions}


CHANCE_NAMES = frozenset(chance_functions(float))
