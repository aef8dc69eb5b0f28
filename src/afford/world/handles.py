"""What function classes and annotation classes are given to work with."""

from __future__ import annotations

from typing import Any, NoReturn

from afford.body.calls import Call
from afford.body.questions import as_answers
from afford.errors import AffordError, Source, suggest
from afford.knowledge.runtime import Fault
from afford.logic.formula import Term, Var, value_key
from afford.logic.reader import Reader, read_condition
from afford.logic.sexpr import canonical, read_one
from afford.model.builtins import SELF
from afford.model.implied import full_effect
from afford.model.kind import Function
from afford.model.lexicon import effect_uses
from afford.space.frames import Vector, wrap
from afford.world.learning import admit_uses
from afford.world.placement import commit, move_to
from afford.world.poses import position_of, world_pose
from afford.world.stage import Stage


class ItemHandle:
    def __init__(self, stage: Stage, name: str) -> None:
        self._stage = stage
        self._binding: dict[Var, Term] = {SELF: name}
        self.name = name

    @property
    def time(self) -> float:
        return self._stage.time

    def value(self, name: str) -> Any:
        return self._stage.net[value_key(canonical(name))].rows.get((self.name,))

    def query(self, formula: str) -> list[dict[str, Any]]:
        setting = self._stage.setting
        condition = read_condition(formula, setting.catalog.dialect)
        setting.lexicon.check_question(condition)
        return as_answers(self._stage.net.query(condition, self._binding))

    def position(self, part_or_point: str | None = None) -> Vector:
        if part_or_point is None:
            return world_pose(self._stage, self.name)[:3]
        scene, name = self._stage.kind(self.name).scene, canonical(part_or_point)
        if name not in scene.parts and name not in scene.points:
            advice = suggest(name, [*scene.parts, *scene.points])
            raise AffordError(f"{self.name} has no part or point '{name}'. {advice}")
        return position_of(self._stage, self.name, name)


class CallHandle(ItemHandle):
    def __init__(self, stage: Stage, agent: str, call: Call, function: Function) -> None:
        super().__init__(stage, call.item)
        inputs = (call.item, agent, *call.args)
        self._binding = function.action.bind(inputs)
        self.agent = agent

    def apply(self, effect: str) -> None:
        stage, variables = self._stage, tuple(self._binding)
        reader = Reader(stage.setting.catalog.dialect)
        formula = reader.effect(read_one(Source("<effect>", effect)), variables)
        admit_uses(stage, effect_uses(formula), [formula])
        formula = full_effect(formula, variables, stage.kind(self.name).carriers)
        delta = stage.net.reasoner.effect(formula, variables)(stage.net, *self._binding.values())
        commit(stage, delta, self.agent)

    def move(self, x: float, y: float, z: float) -> None:
        pose = world_pose(self._stage, self.name)
        move_to(self._stage, self.name, pose._replace(x=pose.x + x, y=pose.y + y, z=pose.z + z))

    def turn(self, degrees: float) -> None:
        pose = world_pose(self._stage, self.name)
        move_to(self._stage, self.name, pose._replace(turn=wrap(pose.turn + degrees)))

    def refuse(self, reason: str) -> NoReturn:
        raise Fault(reason)
