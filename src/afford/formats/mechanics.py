"""Reads materials, joints, belts, light, sound, motions and constraints."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Literal

from afford.errors import AffordError, suggest
from afford.formats.document import Node
from afford.formats.formulas import Formulas
from afford.logic.formula import TRUE, Compare, Formula, Lookup, Var
from afford.logic.rewrite import conjoin, disjoin
from afford.logic.sexpr import slug
from afford.logic.theory import Law
from afford.model.builtins import SELF
from afford.model.mechanics import Belt, Joint, Light, Material, Motion, Servo, Sound
from afford.model.scene import AXES, Part, Scene
from afford.space.channels import Track
from afford.space.frames import ORIGIN, unit

Clips = Mapping[str, tuple[float, tuple[Track, ...]]]


def with_mechanics(parts: Sequence[Part], physical: Node, formulas: Formulas) -> list[Part]:
    found: dict[str, Part] = {}
    for part in parts:
        node, above = physical["parts"][part.name], found.get(part.parent or "")
        belt = node["belt"]
        found[part.name] = replace(
            part,
            solid=node.get("solid", True) and part.visible and (above is None or above.solid),
            material=Material(
                *(
                    node.get(key, physical.get(key, usual) * (key != "mass"))
                    for key, usual in Material()._asdict().items()
                )
            ),
            joint=_joint(node["joint"], part) if node["joint"].value is not None else None,
            belt=Belt(belt.get("velocity"), _while(belt, formulas) or TRUE) if belt.value else None,
            servo=_servo(part.name, node["joint"]),
            follows=node.get("follows", {}),
            light=light_of(node) or None,
            sound=sound_of(node) or None,
        )
    return _with_shared_mass(list(found.values()), physical)


def light_of(node: Node) -> Light | Literal[False] | None:
    given = node.get("light")
    return Light(**given) if isinstance(given, dict) else given and Light()


def sound_of(node: Node) -> Sound | Literal[False] | None:
    given = node.get("sound")
    return Sound(**given) if isinstance(given, dict) else given and Sound()


def read_motions(
    physical: Node, parts: Sequence[Part], clips: Clips, formulas: Formulas
) -> Iterator[Motion]:
    joints = {part.name: part.joint for part in parts if part.joint}
    groups = [group for _, group, _ in _groups(physical)]
    for name, node in physical["motions"].entries():
        _check_targets(node["joints"], joints)
        seconds, tracks = _clip(node["clip"], clips) if node["clip"].value else (None, ())
        if node.get("seconds", seconds) is None:
            raise AffordError(f"the motion '{name}' needs `seconds`", node.start)
        motion = Motion(
            name,
            node.get("seconds", seconds),
            node.get("joints", {}),
            node.get("move", ORIGIN),
            node.get("turn", 0),
            _while(node, formulas),
            node.get("repeat", False),
            node.get("pushes", True),
            tuple({m: None for group in groups if name in group for m in group if m != name}),
            tracks,
        )
        if not (motion.joints or motion.moves_the_item or node["clip"].value):
            raise AffordError(
                f"the motion '{name}' needs `joints`, `move` or `turn`, or a `clip`", node.start
            )
        if motion.repeats and (motion.moves_the_item or motion.rivals):
            raise AffordError(
                "`repeat` is for motions of joints alone, under no constraint", node["repeat"].start
            )
        yield motion


def constraint_laws(physical: Node, scene: Scene) -> Iterator[Law]:
    for name, group, node in _groups(physical):
        conditions = [when for motion in group if (when := scene.motions[motion].when)]
        if pairs := [conjoin(pair) for pair in itertools.combinations(conditions, 2)]:
            about = f"Only one of {', '.join(group)} at a time."
            yield Law(name, disjoin(pairs), None, about, node.start)


def _groups(physical: Node) -> Iterator[tuple[str, tuple[str, ...], Node]]:
    motions = [name for name, _ in physical["motions"].entries()]
    for name, node in physical["constraints"].entries():
        for entry in (entry for entry in node["one_at_a_time"] if entry.value not in motions):
            advice = suggest(entry.value, motions)
            raise AffordError(f"unknown motion '{entry.value}'. {advice}", entry.where)
        yield name, tuple(dict.fromkeys(node.get("one_at_a_time"))), node


def _clip(node: Node, clips: Clips) -> tuple[float, tuple[Track, ...]]:
    name = slug(node.spelled)
    if name not in clips:
        raise AffordError(f"unknown clip '{node.spelled}'. {suggest(name, clips)}", node.where)
    return clips[name]


def _servo(part: str, joint: Node) -> Servo | None:
    if joint["follows"].value is None:
        return None
    target = Lookup(joint.get("follows"), (SELF,), joint["follows"].where)
    return Servo(part, Compare("=", target, Var("?position")), joint.get("speed"))


def _while(node: Node, formulas: Formulas) -> Formula | None:
    return formulas.condition(node["while"], (SELF,)) if node["while"].value else None


def _joint(node: Node, part: Part) -> Joint:
    if ("hinge" in node.value) == ("slider" in node.value):
        raise AffordError("a joint is either `hinge: AXIS` or `slider: AXIS`", node.start)
    limits = node.get("limits")
    if limits and not limits[0] <= 0 <= limits[1]:
        raise AffordError(
            "`limits` are [low, high], and include 0, where the part is drawn", node["limits"].where
        )
    sort: Literal["hinge", "slider"] = "hinge" if "hinge" in node.value else "slider"
    return Joint(sort, unit(part.frame.direct(AXES[node.get(sort)])), limits)


def _check_targets(targets: Node, joints: Mapping[str, Joint]) -> None:
    for part, target in targets.entries():
        if part not in joints:
            advice = suggest(part, joints) if joints else "Give the part a `joint`."
            raise AffordError(f"there is no jointed part '{part}'. {advice}", target.start)
        if joints[part].clamped(target.value) != target.value:
            limits = list(joints[part].limits or ())
            raise AffordError(
                f"{target.value:g} is beyond the limits of '{part}', {limits}",
                target.where,
            )


def _with_shared_mass(parts: list[Part], physical: Node) -> list[Part]:
    """What the parts' own masses leave of the whole's goes to the others, by their boxes."""
    for part in (part for part in parts if part.material.mass and not (part.shape and part.solid)):
        raise AffordError(
            f"'{part.name}' has no solid shape, so it cannot have a `mass`",
            physical["parts"][part.name]["mass"].start,
        )
    rest = physical.get("mass", 0) - sum(part.material.mass for part in parts)
    if rest <= 0:
        return parts
    bounds = Scene(parts).part_bounds
    volumes = {
        part.name: math.prod(bounds[part.name].size) + 1e-12
        for part in parts
        if part.shape and part.solid and physical["parts"][part.name]["mass"].value is None
    }
    whole = sum(volumes.values())
    return [
        replace(p, material=p.material._replace(mass=rest * volumes[p.name] / whole))
        if p.name in volumes
        else p
        for p in parts
    ]
