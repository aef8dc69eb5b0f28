"""Triggers that are waiting for their time. The net has them; a heap finds the next."""

from __future__ import annotations

import heapq
import math
from collections.abc import Iterator
from typing import Any

from afford.world.agenda import Fired
from afford.world.stage import TIMERS, Stage


def set_timer(stage: Stage, fired: Fired, tick: float | None) -> None:
    """None cancels it. It rings on a whole tick; the fraction keeps `every` from drifting."""
    row: Any = tuple(fired)
    stage.net.put(TIMERS, row, tick)
    if tick is not None and stage.alarms is not None:
        heapq.heappush(stage.alarms, (tick, str(row), row))


def next_alarm(stage: Stage) -> int | None:
    timers = stage.net[TIMERS].rows
    if not timers:
        return None
    if stage.alarms is None or len(stage.alarms) > 2 * len(timers) + 100:
        stage.alarms = sorted((tick, str(row), row) for row, tick in timers.items())
    while timers.get(stage.alarms[0][2]) != stage.alarms[0][0]:
        heapq.heappop(stage.alarms)
    return math.ceil(stage.alarms[0][0] - 1e-6)


def take_due(stage: Stage) -> Iterator[tuple[Fired, float]]:
    while (tick := next_alarm(stage)) is not None and tick <= stage.tick:
        assert stage.alarms is not None
        due, _, row = stage.alarms[0]
        set_timer(stage, Fired(*row), None)
        yield Fired(*row), due


def timers_of(stage: Stage, item: str) -> Iterator[tuple[Fired, int]]:
    timers: Any = stage.net[TIMERS]
    return ((Fired(*row), math.ceil(timers.rows[row] - 1e-6)) for row in timers.with_term(item))
