"""What the code of plugins is given to work with."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NoReturn

from afford.body.calls import Call
from afford.body.questions import answers_of
from afford.errors import AffordError, Source, suggest
from afford.knowledge.runtime import Fault
from afford.logic.formula import Formula, Term, Var, value_key
from afford.logic.reader import Reader
from afford.logic.rewrite import substitute
from afford.logic.sexpr import canonical, read_one
from afford.model.builtins import SELF
from afford.model.implied import full_effect
from afford.model.kind import Function
from afford.model.uses import Use, effect_uses
from afford.space import channels
from afford.space.channels import Numbers
from afford.space.frames import Vector, wrap
from afford.world.effects import make
from afford.world.joints import channels_of, joints_of
from afford.world.learning import admit, checked_value
from afford.world.matter import spot_now
from afford.world.placement import move_to
from afford.world.poses import world_pose
from afford.world.questions import bound, read_question
from afford.world.stage import Consulted, Stage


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

    def query(self, formula: str, /, **bindings: Any) -> list[dict[str, Any]]:
        stage = self._stage
        question = read_question(stage, formula)
        given = {**self._binding, **bound(stage.net, bindings)}
        wanted = tuple(var for var in question.wanted if var not in given)
        rows = stage.net.reasoner.query(question.formula, tuple(given), wanted)
        return answers_of(wanted)(rows(stage.net, *given.values()))

    def position(self, part_or_point: str | None = None) -> Vector:
        if part_or_point is None:
            return world_pose(self._stage, self.name)[:3]
        scene, name = self._stage.kind(self.name).scene, canonical(part_or_point)
        if name not in scene.parts and name not in scene.points:
            advice = suggest(name, [*scene.parts, *scene.points])
            raise AffordError(f"{self.name} has no part or point '{name}'. {advice}")
        return spot_now(self._stage, self.name, scene.part_of(name), scene.locate(name))

    def channel(self, part: str, name: str) -> Numbers:
        """Of a part's own transform, as it is now. A rotation is an axis and radians."""
        stage, item = self._stage, self.name
        now = stage.kind(item).scene.own_frame(
            part, joints_of(stage, item), channels_of(stage, item)
        )
        value = channels.channels_of(now)[name]
        return channels.axis_and_angle(value) if name == "rotation" else value


class ChangeHandle(ItemHandle):
    agent: str | None = None

    def apply(self, effect: str, /, **bindings: Any) -> None:
        apply_text(self._stage, effect, bindings, self._binding, self.agent)

    def move(self, x: float, y: float, z: float) -> None:
        pose = world_pose(self._stage, self.name)
        move_to(self._stage, self.name, pose._replace(x=pose.x + x, y=pose.y + y, z=pose.z + z))

    def turn(self, degrees: float) -> None:
        pose = world_pose(self._stage, self.name)
        move_to(self._stage, self.name, pose._replace(turn=wrap(pose.turn + degrees)))

    def set_value(self, name: str, value: Any) -> None:
        self._stage.net.put(*checked_value(self._stage, self.name, name, value))

    def refuse(self, reason: str) -> NoReturn:
        raise Fault(reason)


class CallHandle(ChangeHandle):
    def __init__(self, stage: Stage, agent: str, call: Call, function: Function) -> None:
        super().__init__(stage, call.item)
        self._binding = function.action.bind((call.item, agent, *call.args))
        self.agent = agent


def stage_behind(handle: ItemHandle) -> Stage:
    """For the classes that come with Afford. Plugins see only the handle."""
    return handle._stage


def apply_text(
    stage: Stage,
    effect: str,
    bindings: Mapping[str, Any],
    given: Mapping[Var, Term] | None = None,
    agent: str | None = None,
) -> None:
    """Makes an effect that a program wrote. Call it inside a change."""
    if not isinstance(effect, str):
        raise AffordError(f"an effect is text such as '(lit lamp)', not {effect!r}")
    net, binding = stage.net, {**(given or {}), **bound(stage.net, bindings)}
    variables, item = tuple(binding), binding.get(SELF, "")
    carriers = stage.kind(item).carriers if stage.has_item(item) else 1

    def read() -> tuple[Formula, list[Use]]:
        reader = Reader(stage.setting.catalog.dialect)
        formula = reader.effect(read_one(Source("<effect>", effect)), variables)
        uses = list(effect_uses(formula))
        return full_effect(formula, variables, carriers) if stage.setting.spatial else formula, uses

    formula, uses = net.reasoner.keep((effect, variables, carriers), read)
    admit(stage, uses=uses, formulas=[formula])
    if stage.setting.is_inert:
        stage.announce(Consulted(substitute(formula, binding)))
    delta = net.reasoner.effect(formula, variables)(net, *binding.values())
    make(stage, delta, agent, item)
