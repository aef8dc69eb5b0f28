"""Reading and changing lists, tuples, text and dicts."""

from __future__ import annotations

from itertools import islice
from typing import Any

from afford.errors import count_of
from afford.script.budget import BULK, Budget
from afford.script.costs import charge_key, charge_shift, weigh
from afford.script.failures import Exhausted, shortened
from afford.script.values import SEQUENCES, collect, iterate, type_name

_WIDEST_RANGE = 2**64


def get_item(budget: Budget, container: Any, index: Any) -> Any:
    if type(container) is dict:
        _charge_index(budget, container, index)
        if index not in container:
            raise missing_key(budget, index)
    elif type(index) is slice:
        if type(container) is range:
            return bounded_range(container[index])
        if type(container) in SEQUENCES:
            budget.allocate(len(range(len(container))[index]))
    return container[index]


def set_item(budget: Budget, container: Any, index: Any, value: Any) -> None:
    if type(container) is dict:
        _charge_index(budget, container, index)
        if index not in container:
            budget.allocate(2)
    elif type(index) is slice and type(container) is list:
        index.indices(0)  # a bad slice is reported before the value is used up
        value = collect(budget, value)
        budget.spend(len(container) // BULK)
    container[index] = value


def delete_item(budget: Budget, container: Any, index: Any) -> None:
    if type(container) is dict:
        _charge_index(budget, container, index)
        if index not in container:
            raise missing_key(budget, index)
    elif type(container) is list:
        charge_shift(budget, container)
    del container[index]


def _charge_index(budget: Budget, table: dict[Any, Any], index: Any) -> None:
    if type(index) is slice:
        raise TypeError("a dict cannot be sliced")
    charge_key(budget, table, index)


def missing_key(budget: Budget, key: Any) -> KeyError:
    weigh(budget, key)
    return KeyError(f"the dict has no key {shortened(repr(key), 80)}")


def bounded_range(numbers: range) -> range:
    """Refuses a range of long numbers, each of which would be allocated without a charge."""
    for number in (numbers.start, numbers.stop, numbers.step):
        check_countable(number)
    return numbers


def check_countable(number: Any) -> None:
    if isinstance(number, int) and abs(number) > _WIDEST_RANGE:
        raise Exhausted("a script cannot count beyond the limit of 2**64")


def extend(budget: Budget, items: list[Any], more: Any, /) -> None:
    if type(more) in (list, tuple, range):
        items += collect(budget, more)
        return
    # One at a time, since an iterator may be reading the list that it extends.
    for item in iterate(budget, more):
        budget.allocate(1)
        items.append(item)


def update(budget: Budget, table: dict[Any, Any], pairs: Any) -> dict[Any, Any]:
    for pair in iterate(budget, pairs.items() if type(pairs) is dict else pairs):
        key, value = unpack(budget, pair, 2)
        set_item(budget, table, key, value)
    return table


def expect_dict(value: Any) -> dict[Any, Any]:
    if type(value) is not dict:
        raise TypeError(f"'**' needs a dict, not {type_name(value)}")
    return value


def unpack(budget: Budget, value: Any, count: int, star: int | None = None) -> list[Any]:
    """The values for `count` targets, of which the one at `star` takes the rest."""
    if star is None:
        items = list(islice(value, count + 1))
        if len(items) != count:
            found = "more" if len(items) > count else len(items)
            raise ValueError(f"expected {count_of(count, 'value')} to unpack, but got {found}")
        return items
    items = collect(budget, value)
    if len(items) < count - 1:
        raise ValueError(
            f"expected at least {count_of(count - 1, 'value')} to unpack, but got {len(items)}"
        )
    end = len(items) - (count - 1 - star)
    return [*items[:star], items[star:end], *items[end:]]
