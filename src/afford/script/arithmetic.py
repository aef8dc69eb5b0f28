"""Arithmetic and bit operators, on numbers and on the containers that have them."""

from __future__ import annotations

import ast
import operator
from collections.abc import Callable
from typing import Any

from afford.script.budget import Budget
from afford.script.containers import extend, update
from afford.script.costs import MAX_BITS, WORD_BITS, check_bits, words
from afford.script.values import NUMBERS, SEQUENCES, type_name

Operation = Callable[[Budget, Any, Any], Any]

PERCENT_ADVICE = "text cannot be formatted with '%'. Write an f-string, such as f\"{count} left\"."

_SMALL = 2**WORD_BITS
_WORD_PRODUCTS_A_STEP = 32


def charge_number(budget: Budget, result: Any) -> Any:
    """For a result that can be only a little longer than the operands, which are within limits."""
    if type(result) is int and not -_SMALL < result < _SMALL:
        check_bits(result.bit_length())
        budget.allocate(words(result))
    return result


def charge_product(budget: Budget, left: Any, right: Any) -> None:
    """Charges for long multiplication or division."""
    if type(left) is int and type(right) is int:
        budget.spend((1 + words(left)) * (1 + words(right)) // _WORD_PRODUCTS_A_STEP)


def _mismatch(symbol: str, left: Any, right: Any) -> TypeError:
    if symbol == "%" and type(left) is str:
        return TypeError(PERCENT_ADVICE)
    return TypeError(f"'{symbol}' does not work between {type_name(left)} and {type_name(right)}")


def _on_numbers(symbol: str, work: Callable[[Any, Any], Any], long: bool = False) -> Operation:
    def operate(budget: Budget, left: Any, right: Any) -> Any:
        if type(left) not in NUMBERS or type(right) not in NUMBERS:
            raise _mismatch(symbol, left, right)
        if long and not (-_SMALL < left < _SMALL and -_SMALL < right < _SMALL):
            charge_product(budget, left, right)
        return charge_number(budget, work(left, right))

    return operate


def add(budget: Budget, left: Any, right: Any) -> Any:
    if type(left) in NUMBERS and type(right) in NUMBERS:
        return charge_number(budget, left + right)
    if type(left) is not type(right) or type(left) not in SEQUENCES:
        raise _mismatch("+", left, right)
    budget.allocate(len(left) + len(right))
    return left + right


_multiply_numbers = _on_numbers("*", operator.mul, long=True)
_or_numbers = _on_numbers("|", operator.or_)


def _multiply(budget: Budget, left: Any, right: Any) -> Any:
    if type(left) in SEQUENCES and isinstance(right, int):
        budget.allocate(len(left) * max(right, 0))
    elif type(right) in SEQUENCES and isinstance(left, int):
        budget.allocate(len(right) * max(left, 0))
    else:
        return _multiply_numbers(budget, left, right)
    return left * right


def power(budget: Budget, base: Any, exponent: Any) -> Any:
    if type(base) not in NUMBERS or type(exponent) not in NUMBERS:
        raise _mismatch("**", base, exponent)
    if isinstance(base, int) and isinstance(exponent, int) and exponent > 0:
        fewest_bits = max(base.bit_length() - 1, 0) * exponent
        check_bits(fewest_bits)
        squarings = exponent.bit_length() // 8
        budget.spend(squarings + (fewest_bits // WORD_BITS) ** 2 // _WORD_PRODUCTS_A_STEP)
    result = base**exponent
    if type(result) is complex:
        raise ValueError(f"a negative number has no real power of {exponent}")
    return charge_number(budget, result)


def _shift_left(number: Any, places: Any) -> Any:
    if isinstance(number, int) and isinstance(places, int) and number and places > MAX_BITS:
        check_bits(places)
    return number << places


def _or(budget: Budget, left: Any, right: Any) -> Any:
    if type(left) is not dict or type(right) is not dict:
        return _or_numbers(budget, left, right)
    return update(budget, update(budget, {}, left), right)


def _add_in_place(budget: Budget, left: Any, right: Any) -> Any:
    if type(left) is not list:
        return add(budget, left, right)
    extend(budget, left, right)
    return left


def _multiply_in_place(budget: Budget, left: Any, right: Any) -> Any:
    product = _multiply(budget, left, right)
    if type(left) is not list:
        return product
    left[:] = product
    return left


def _or_in_place(budget: Budget, left: Any, right: Any) -> Any:
    return update(budget, left, right) if type(left) is dict else _or(budget, left, right)


BINARY: dict[type[ast.operator], Operation] = {
    ast.Add: add,
    ast.Sub: _on_numbers("-", operator.sub),
    ast.Mult: _multiply,
    ast.Div: _on_numbers("/", operator.truediv, long=True),
    ast.FloorDiv: _on_numbers("//", operator.floordiv, long=True),
    ast.Mod: _on_numbers("%", operator.mod, long=True),
    ast.Pow: power,
    ast.LShift: _on_numbers("<<", _shift_left),
    ast.RShift: _on_numbers(">>", operator.rshift),
    ast.BitAnd: _on_numbers("&", operator.and_),
    ast.BitOr: _or,
    ast.BitXor: _on_numbers("^", operator.xor),
}
IN_PLACE = BINARY | {ast.Add: _add_in_place, ast.Mult: _multiply_in_place, ast.BitOr: _or_in_place}
UNARY: dict[type[ast.unaryop], Callable[[Any], Any]] = {
    ast.Not: operator.not_,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    ast.Invert: operator.invert,
}
