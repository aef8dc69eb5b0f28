"""What a percept says of timers, and how a body lets one run out."""

from __future__ import annotations

import math

from afford.body.calls import Call
from afford.body.percept import Percept
from afford.knowledge.reasoner import keys_read
from afford.logic.triggers import Trigger
from afford.model.builtins import WAIT


class Timers:
    def __init__(self, percept: Percept | None = None) -> None:
        self._percept = percept

    def is_pending(self, item: str, trigger: Trigger) -> bool:
        return self._seconds_left(item, trigger) is not None

    def wait_for(self, item: str, trigger: Trigger) -> Call | None:
        """None if the body has no function to wait with."""
        assert self._percept is not None
        me = self._percept.me
        wait = self._percept.manuals[me].functions.get(WAIT)
        if wait is None or [arg.type for arg in wait.args] != ["number"]:
            return None
        # A measure is rounded, and must not be rounded up into the next tick.
        seconds = self._seconds_left(item, trigger) or trigger.seconds
        return Call(me, WAIT, (max(0.01, math.floor(seconds * 100 + 0.01) / 100),))

    def _seconds_left(self, item: str, trigger: Trigger) -> float | None:
        """For a timer that cannot be perceived, the most that it could have left."""
        percept = self._percept
        assert percept is not None
        reads = {key.removeprefix("=") for key in keys_read(trigger.when)}
        if item in percept.traits and reads.isdisjoint(percept.manuals[item].hidden):
            timers = (t[3] for t in percept.traits[item] if t[:3] == ("due", item, trigger.name))
            return min(timers, default=None)
        left = trigger.seconds - percept.time * (trigger.timing == "at")
        return left if left > 0 else None
