"""Charges for work whose size depends on the values, before the work is done."""

from __future__ import annotations

from typing import Any

from afford.script.budget import BULK, Budget
from afford.script.failures import Exhausted
from afford.script.values import SET_LIKE, VIEWS, Function, Lazy, type_name

MAX_DATA_DEPTH = 32
MAX_BITS = 10_000
WORD_BITS = 64

_HOLDERS = VIEWS | {list, tuple}
_MOST_KEYS_A_HASH = 64
_OWN_HASH = 2**60  # whole numbers below this hash to themselves
_PROBES_A_STEP = 512
_MOVES_A_STEP = 256


def weigh(budget: Budget, value: Any, to_show: bool = False) -> int:
    """Charges for one visit to every part of a value, shared parts as often as they appear."""
    before = budget.steps_left
    level = [value]
    for _ in range(MAX_DATA_DEPTH + 1):
        below: list[Any] = []
        for part in level:
            kind = type(part)
            if kind is int:
                if not -_OWN_HASH < part < _OWN_HASH:
                    budget.spend(words(part))
            elif kind is str:
                if len(part) >= BULK:
                    budget.spend(len(part) // BULK)
            elif kind in _HOLDERS:
                if kind in SET_LIKE and not to_show:
                    # Comparing it would hash the other side, which may not have been weighed.
                    raise TypeError(f"put list(...) around this {type_name(part)} to use it here")
                budget.spend(len(part))
                below += part
            elif kind is dict:
                budget.spend(len(part) * (2 + probes(part)))
                below += part
                below += part.values()
            elif to_show and isinstance(part, Function | Lazy):
                raise TypeError(
                    f"only plain data can be turned into text, not this {type_name(part)}"
                )
        if not below:
            return 1 + before - budget.steps_left
        level = below
    raise too_deep()


def too_deep() -> Exhausted:
    return Exhausted(
        f"the data contains itself, or nests deeper than the limit of {MAX_DATA_DEPTH} levels"
    )


def words(number: int) -> int:
    return number.bit_length() // WORD_BITS


def check_bits(bits: int) -> None:
    if bits > MAX_BITS:
        raise Exhausted(f"a whole number would be larger than the limit of {MAX_BITS:,} bits")


def probes(table: Any) -> int:
    """Steps for one look-up. Chosen numbers can make it pass every other key on its way."""
    return len(table) // _PROBES_A_STEP


def charge_key(budget: Budget, table: Any, key: Any) -> None:
    """Charges for looking a key up, and stops keys chosen so that their hashes are equal."""
    kind = type(key)
    if kind is str:
        budget.spend(len(key) // BULK)
        return
    budget.spend(probes(table))
    if kind is int and -_OWN_HASH < key < _OWN_HASH:
        return
    weight = weigh(budget, key)
    # Filed under text, since a script cannot choose how text hashes.
    rivals = budget.keys_by_hash.setdefault(hex(hash(key)), [])
    budget.spend(weight * len(rivals))
    if key not in rivals:
        if len(rivals) == _MOST_KEYS_A_HASH:
            raise Exhausted(f"more keys share one hash than the limit of {_MOST_KEYS_A_HASH}")
        rivals.append(key)


def charge_scan(budget: Budget, items: Any, wanted: Any) -> None:
    """Charges for comparing a value with every item of a list or tuple."""
    budget.spend(len(items) * weigh(budget, wanted) // 4)


def charge_search(budget: Budget, text: str, wanted: Any) -> None:
    """Charges for the worst search, which nearly matches at every position."""
    width = len(wanted) if type(wanted) is str else 0
    budget.spend((len(text) + width + len(text) * width // BULK) // BULK)


def charge_shift(budget: Budget, items: list[Any]) -> None:
    """Charges for opening or closing a gap in a list."""
    budget.spend(len(items) // _MOVES_A_STEP)
