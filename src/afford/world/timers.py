"""Triggers that are waiting for their time. The net has them; a heap finds the next."""

from __future__ import annotations

import heapq
from collections.abc import Iterator
from typing import Any

from afford.world.agenda import Fired
from afford.world.stage import TIMERS, Stage


def set_timer(stage: Stage, fired: Fired, tick: int | None) -> None:
    """None cancels it."""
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
    return stage.alarms[0][0]


def take_due(stage: Stage) -> Iterator[Fired]:
    while (tick := next_alarm(stage)) is not None and tick <= stage.tick:
        assert stage.alarms is not None
        fired = Fired(*stage.alarms[0][2])
        set_timer(stage, fired, None)
        yield fired


def timers_of(stage: Stage, item: str) -> Iterator[tuple[Fired, int]]:
    timers: Any = stage.net[TIMERS]
    return ((Fired(*row), timers.rows[row]) for row in timers.with_term(item))
