"""The function classes and annotation classes that come with Afford."""

from __future__ import annotations

from typing import Any

from afford.logic.sexpr import NAME, canonical
from afford.model.extensions import (
    ANNOTATION_CLASSES,
    FUNCTION_CLASSES,
    Change,
    FunctionClass,
    ItemView,
)


class Translate(FunctionClass):
    """Moves the item along the world's axes. A body that moves itself walks."""

    def __init__(self) -> None:
        self.args = {"x": "number", "y": "number", "z": "number"}
        self.own_steps = [{"walk_by": ["?x", "?z"]}]

    def run(self, change: Change, *args: Any) -> None:
        change.move(*args[:3])


class Rotate(FunctionClass):
    """Turns the item about +Y, anticlockwise from above."""

    def __init__(self) -> None:
        self.args = {"degrees": "number"}
        self.own_steps = [{"turn_by": "?degrees"}]

    def run(self, change: Change, *args: Any) -> None:
        change.turn(args[0])


class SetValue(FunctionClass):
    """Sets one of the item's values to the argument `to`."""

    def __init__(self, value: str) -> None:
        if not isinstance(value, str) or not NAME.fullmatch(canonical(value)):
            raise ValueError(f"`value` is the name of a value, not {value!r}")
        self.args = {"to": "number"}
        self.effect = f"(assign ({value} ?self) ?to)"


def _seconds_since(item: ItemView, name: str | None) -> float | None:
    began = item.value(str(name)) if name else 0
    return item.time - began if isinstance(began, int | float) else None


def register() -> None:
    FUNCTION_CLASSES.add("translate", Translate)
    FUNCTION_CLASSES.add("rotate", Rotate)
    FUNCTION_CLASSES.add("set_value", SetValue)
    ANNOTATION_CLASSES.add("constant", lambda item, value: value)
    ANNOTATION_CLASSES.add("value", lambda item, name: item.value(str(name)))
    ANNOTATION_CLASSES.add("count", lambda item, formula: len(item.query(formula)))
    ANNOTATION_CLASSES.add("position", lambda item, name: item.position(name and str(name)))
    ANNOTATION_CLASSES.add("seconds_since", _seconds_since)
