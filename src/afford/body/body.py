"""The handle through which a program perceives and acts."""

from __future__ import annotations

from typing import Any, Protocol

from afford.body.calls import Call, Doing, Outcome
from afford.body.percept import Percept
from afford.errors import AffordError


class Link(Protocol):
    """A body's connection to its world."""

    name: str

    def perceive(self) -> Percept: ...
    def options(self) -> list[Call]: ...
    def start(self, call: Call) -> Doing: ...
    def act(self, call: Call) -> Outcome: ...
    def say(self, text: str) -> None: ...
    def close(self) -> None: ...


class Body:
    """What `World.join` and `afford.connect` give.

    A call is an option, or an item, a function and its arguments.
    """

    __slots__ = ("_link",)

    def __init__(self, link: Link) -> None:
        self._link = link

    @property
    def name(self) -> str:
        return self._link.name

    def perceive(self) -> Percept:
        return self._link.perceive()

    def options(self) -> list[Call]:
        """The calls that would be accepted now, on the known items in this body's place."""
        return self._link.options()

    def act(self, item: Call | str, /, *rest: Any) -> Outcome:
        """Makes a call, and steps the world, or waits for the server, until it ends."""
        return self._link.act(item if isinstance(item, Call) and not rest else _call(item, rest))

    def start(self, item: Call | str, /, *rest: Any) -> Doing:
        """Makes a call and returns at once. If it is accepted, it interrupts the one before."""
        return self._link.start(_call(item, rest))

    def say(self, text: str) -> None:
        """Speaks without taking time or interrupting a call."""
        if not isinstance(text, str):
            raise AffordError(f"say takes text, not {text!r}")
        self._link.say(text)

    def close(self) -> None:
        """Ends the call in progress and, on a server, leaves. So does the end of a `with`."""
        self._link.close()

    def __enter__(self) -> Body:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Body {self.name}>"


def _call(first: Call | str, rest: tuple[Any, ...]) -> Call:
    if isinstance(first, Call):
        given = list(rest)
        args = [given.pop(0) if arg is None and given else arg for arg in first.args]
        return Call(first.item, first.function, (*args, *given))
    if not rest:
        raise AffordError(f"a call is an option, or an item and a function, not just {first!r}")
    return Call(first, rest[0], rest[1:])
