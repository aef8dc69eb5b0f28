"""What plugins add by name: function classes, annotation classes, steps and minds."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, NoReturn, Protocol, TypeVar

from afford.errors import AffordError, Where, suggest
from afford.logic.sexpr import canonical
from afford.space.frames import Vector

_Entry = TypeVar("_Entry")


class ItemView(Protocol):
    """One item, to read. Formulas may use `?self`."""

    @property
    def name(self) -> str: ...

    @property
    def time(self) -> float:
        """The world's clock, in seconds."""

    def value(self, name: str) -> Any:
        """The item's value of that name, or None if it is not set."""

    def query(self, formula: str) -> list[dict[str, Any]]: ...

    def position(self, part_or_point: str | None = None) -> Vector:
        """Where the item, or a part or point of it, is in the world."""


class Change(ItemView, Protocol):
    """The item of a call, during its commit. Formulas may also use `?agent` and the arguments."""

    @property
    def agent(self) -> str: ...

    def apply(self, effect: str) -> None: ...

    def move(self, x: float, y: float, z: float) -> None:
        """Moves the item by so many metres along the world's axes."""

    def turn(self, degrees: float) -> None: ...

    def refuse(self, reason: str) -> NoReturn:
        """Undoes the whole call."""


class FunctionClass:
    """A sort of function that kinds name with `class:`. It is built with the function's `with:`.

    `args`, `requires` and `effect` are written as in a file, and join the function's own. `run`
    does what an effect cannot say; planners do not see it.
    """

    args: Mapping[str, Any] = {}
    requires: str | None = None
    effect: str | None = None
    own_steps: Sequence[Mapping[str, Any]] = ()
    """Steps that take the place of `run` when a body calls the function on itself."""

    def run(self, change: Change, *args: Any) -> None:
        pass


AnnotationClass = Callable[[ItemView, Any], Any]
"""Gives one argument of an annotation, or a list of several, from the item and a setting."""


class Registry(Generic[_Entry]):
    def __init__(self, sort: str) -> None:
        self._sort = sort
        self._entries: dict[str, _Entry] = {}

    def add(self, name: str, entry: _Entry) -> None:
        if not callable(entry):
            raise AffordError(f"a {self._sort} is a class or function, not {entry!r}")
        known = self._entries.setdefault(canonical(name), entry)
        # Running a notebook's cell again makes a new object for the same definition.
        if _origin(known) != _origin(entry):
            raise AffordError(f"the {self._sort} '{name}' is already registered. Use another name.")
        self._entries[canonical(name)] = entry

    def __contains__(self, name: str) -> bool:
        return name in self._entries

    def get(self, name: str, where: Where | None = None) -> _Entry:
        entry = self._entries.get(canonical(name))
        if entry is None:
            raise AffordError(
                f"unknown {self._sort} '{name}'. {suggest(name, self._entries)}", where
            )
        return entry


def _origin(entry: object) -> object:
    return getattr(entry, "__module__", None), getattr(entry, "__qualname__", entry)


FUNCTION_CLASSES: Registry[Callable[..., FunctionClass]] = Registry("function class")
ANNOTATION_CLASSES: Registry[AnnotationClass] = Registry("annotation class")
STEPS: Registry[Callable[[Any], Sequence[Mapping[str, Any]]]] = Registry("step")
MINDS: Registry[Callable[..., Any]] = Registry("mind")
