"""Keeps bodies walking while their players hold a key."""

from __future__ import annotations

from afford.engines.steering import TICKS_PER_STRIDE, next_stride
from afford.space.frames import Point
from afford.world.actor import Actor
from afford.world.calls import interrupt, start
from afford.world.stage import Stage


class Pilots:
    def __init__(self, stage: Stage) -> None:
        self.directions: dict[str, Point] = {}
        self._stage = stage

    def steer(self, actor: Actor, direction: Point) -> None:
        if max(map(abs, direction)) < 1e-6:
            self.stop(actor)
        else:
            if actor.name not in self.directions:
                interrupt(self._stage, actor, "interrupted by walking")
            self.directions[actor.name] = direction

    def stop(self, actor: Actor | None) -> None:
        if actor and actor.name in self.directions:
            interrupt(self._stage, actor, "stopped")
            del self.directions[actor.name]

    def before_tick(self) -> None:
        stage = self._stage
        for name, direction in list(self.directions.items()):
            actor = stage.actors.get(name)
            if actor is None:
                del self.directions[name]
            elif self._is_due(actor) and (call := next_stride(stage, name, direction)):
                start(stage, actor, call)

    def _is_due(self, actor: Actor) -> bool:
        # At instant speed a body moves only as its call ends, so no stride may be cut short.
        may_overlap = self._stage.setting.walker and self._stage.tick % TICKS_PER_STRIDE == 0
        return actor.activity is None or bool(may_overlap)
