"""Ground expressions over the values that actions change."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from afford.knowledge.runtime import calculate, compare, updated


@dataclass(frozen=True, slots=True)
class Slot:
    """A place in a state's values."""

    number: int


@dataclass(frozen=True, slots=True)
class Calculation:
    op: str
    left: Amount
    right: Amount


Amount = Any
"""A Slot, a Calculation, or a constant; the constant None is an unset value."""


class Comparison(NamedTuple):
    op: str
    left: Amount
    right: Amount

    def holds(self, values: Sequence[Any]) -> bool:
        return compare(self.op, evaluate(self.left, values), evaluate(self.right, values))

    def slots(self) -> list[int]:
        return [*slots_in(self.left), *slots_in(self.right)]


def is_constant(amount: Amount) -> bool:
    return not isinstance(amount, Slot | Calculation)


def evaluate(amount: Amount, values: Sequence[Any]) -> Any:
    if isinstance(amount, Slot):
        return values[amount.number]
    if isinstance(amount, Calculation):
        return calculate(amount.op, evaluate(amount.left, values), evaluate(amount.right, values))
    return amount


def slots_in(amount: Amount) -> Iterator[int]:
    if isinstance(amount, Slot):
        yield amount.number
    elif isinstance(amount, Calculation):
        yield from slots_in(amount.left)
        yield from slots_in(amount.right)


def may_help(comparison: Comparison, wanted: bool, op: str, slot: int, amount: Amount) -> bool:
    """Whether an update could turn the comparison to `wanted`. In doubt, it could."""
    if slot not in comparison.slots():
        return False
    relation, left, right = comparison
    if not is_constant(amount) or comparison.slots().count(slot) > 1:
        return True
    if op == "assign":
        alone = len(comparison.slots()) == 1
        return not alone or comparison.holds([amount] * (slot + 1)) == wanted
    if relation == "=" or op not in ("increase", "decrease") or Slot(slot) not in (left, right):
        return True
    rises = compare(">", updated(op, 0, amount), 0)
    true_when_higher = bool(left == Slot(slot)) == (relation in (">", ">="))
    return (rises == true_when_higher) == wanted
