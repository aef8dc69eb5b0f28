"""What makes an item call a function unasked."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from afford.errors import Where
from afford.logic.formula import TRUE, Atom, Formula, Row, Var, show
from afford.logic.rewrite import free_variables

Cause = Literal["when", "enter", "leave", "push", "end"]


@dataclass(frozen=True)
class Trigger:
    """With the cause `when`, it is set off as `when` turns true. With any other, `when` must hold.

    `spot` is the zone, part or motion of the cause, or None for the whole item. `timing` says what
    `seconds` are. `along` gives each ?target to call, where that is not the item itself.
    """

    name: str
    cause: Cause
    spot: str | None
    when: Formula
    timing: Literal["at", "after", "every"] | None
    seconds: float
    call: str
    args: Row
    along: Formula | None
    about: str = ""
    where: Where | None = field(default=None, compare=False, repr=False)

    @property
    def variables(self) -> tuple[Var, ...]:
        """What it fires for, apart from the item."""
        met = [Var("?other")] * (self.cause in ("enter", "leave", "push"))
        return tuple(v for v in dict.fromkeys([*met, *free_variables(self.when)]) if v != "?self")

    @property
    def formulas(self) -> tuple[Formula, ...]:
        return self.when, self.along or TRUE, Atom(":", self.args)

    @property
    def occasion(self) -> str:
        words = [f"on {self.cause} {self.spot or '?self'}"] * (self.cause != "when")
        words += [f"when {self.when}"] * (self.when != TRUE)
        return ", ".join(words + [f"{self.timing} {self.seconds:g} s"] * bool(self.timing))

    def __str__(self) -> str:
        call = f"{self.call}({', '.join(map(show, self.args))})"
        return f"{self.occasion}: {call}" + (f" on each ?target of {self.along}" * bool(self.along))
