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
from afford.motion import ik
from afford.world import hands
from afford.world.handles import ChangeHandle, ItemHandle, stage_behind
from afford.world.joints import LARGEST_CHANNEL
from afford.world.matter import frame_of

_NEAR_ENOUGH = 0.01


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


class SetField(FunctionClass):
    """Sets the value that stands for a model's field. `form` is a sample of it."""

    def __init__(self, value: str, form: Any, to: Any = None) -> None:
        is_list = isinstance(form, tuple) and not all(isinstance(entry, str) for entry in form)
        self._value, self._to, self._is_list = value, to, is_list
        if is_list:
            names = ("red", "green", "blue") if "color" in value else ("x", "y", "z", "radians")
            if len(form) > len(names):
                raise ValueError("a field of more than four numbers cannot be set")
            if to is not None and not (isinstance(to, tuple) and len(to) == len(form)):
                raise ValueError(f"`to` is {len(form)} numbers, not {to!r}")
            self.args = dict.fromkeys(names[: len(form)] if to is None else (), "number")
        elif isinstance(to, tuple | dict):
            raise ValueError(f"`to` is one number or text, not {to!r}")
        else:
            sort = "number" if isinstance(form, int | float) else "text"
            constant = '"{}"'.format(str(to).replace("\\", "\\\\").replace('"', '\\"'))
            amount = "?to" if to is None else constant if isinstance(to, str) else to + 0
            self.args = {"to": sort} if to is None else {}
            self.effect = f"(assign ({value} ?self) {amount})"

    def run(self, change: Change, *args: Any) -> None:
        if self._is_list:
            assert isinstance(change, ChangeHandle)
            numbers = self._to or args[: len(self.args)]
            if max(map(abs, numbers)) >= LARGEST_CHANNEL:
                change.refuse(f"a field's numbers stay below {LARGEST_CHANNEL:g}")
            change.set_value(self._value, numbers)


class ReachTo(FunctionClass):
    """Sends the tip of one of the item's chains to a point of the world, where it stays."""

    def __init__(self, chain: str | None = None) -> None:
        self.args = {"x": "number", "y": "number", "z": "number"}
        self._chain = chain

    def run(self, change: Change, *args: Any) -> None:
        assert isinstance(change, ChangeHandle)
        stage, item = stage_behind(change), change.name
        chain = hands.chain_named(stage, item, self._chain)
        wanted = frame_of(stage, item).undo((args[0], args[1], args[2]))
        if chain.clamped(wanted) != wanted or ik.solve(chain, wanted).miss > _NEAR_ENOUGH:
            change.refuse(f"the chain '{chain.name}' of {item} cannot get there")
        hands.steer(stage, item, chain, wanted)


class Relax(FunctionClass):
    """Lets all of the item's chains go."""

    def run(self, change: Change, *args: Any) -> None:
        assert isinstance(change, ChangeHandle)
        hands.let_go(stage_behind(change), change.name)


def _field(item: ItemView, setting: str) -> tuple[float, ...]:
    assert isinstance(item, ItemHandle)
    return item.channel(*setting.rsplit(".", 1))


def _seconds_since(item: ItemView, name: str | None) -> float | None:
    began = item.value(str(name)) if name else 0
    return item.time - began if isinstance(began, int | float) else None


def register() -> None:
    FUNCTION_CLASSES.add("translate", Translate)
    FUNCTION_CLASSES.add("rotate", Rotate)
    FUNCTION_CLASSES.add("set_value", SetValue)
    FUNCTION_CLASSES.add("set_field", SetField)
    FUNCTION_CLASSES.add("reach", ReachTo)
    FUNCTION_CLASSES.add("relax", Relax)
    ANNOTATION_CLASSES.add("field", _field)
    ANNOTATION_CLASSES.add("constant", lambda item, value: value)
    ANNOTATION_CLASSES.add("value", lambda item, name: item.value(str(name)))
    ANNOTATION_CLASSES.add("count", lambda item, formula: len(item.query(formula)))
    ANNOTATION_CLASSES.add("position", lambda item, name: item.position(name and str(name)))
    ANNOTATION_CLASSES.add("seconds_since", _seconds_since)
