"""Builds a chain from its entry in a rig."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping

from afford.errors import AffordError
from afford.formats.document import Node
from afford.model.scene import Scene
from afford.motion.anatomy import Arm, Limits, hinges, trunk_of
from afford.motion.chains import Chain, Freedom, length_of
from afford.motion.rig import Skeleton
from afford.space.frames import ORIGIN, Bounds, plus, unit

_LOOSE: Limits = {"x": (-90, 90), "z": (-90, 90)}
_UNLIMITED = {"hinge": (-360, 360), "slider": (-2, 2)}
_FINGERS = ("thumb", "index", "fingers")


def chain_of(
    name: str,
    node: Node,
    path: list[str],
    bones_in: Callable[[Node], tuple[str, ...]],
    skeleton: Skeleton,
    scene: Scene,
    limits: Mapping[str, Limits],
) -> Chain:
    """Below the hips, three bones or more are an arm. Parts with joints turn as those allow."""
    bones, end = bones_in(node["bones"]), path[-1]
    joints = {part: _units(scene, part) for part in path if part in scene.joints}
    is_arm = not joints and len(bones) > 2 and skeleton.hips in skeleton.above(path[0])[1:]
    arm = Arm(skeleton, bones) if is_arm else None
    if arm:
        own = tuple(arm.freedoms(limits))
    elif joints:
        own = tuple(_jointed(scene, joints))
    else:
        turning = {b: limits.get(b, _LOOSE) for b in bones if b != end or b in limits}
        own = tuple(f for b, each in turning.items() for f in hinges(b, skeleton.at(b), each))
    tip = plus(skeleton.at(end), node.get("tip", arm.palm() if arm else ORIGIN))
    if not own or (length := length_of(own, tip)) < 1e-6:
        raise AffordError(f"the chain '{name}' cannot move its tip", node.start)
    trunk = tuple(trunk_of(skeleton, skeleton.above(path[0]), limits)) if arm else ()
    around = Bounds(*(plus(own[0].pivot, (1, 1, 1), side * length) for side in (-1, 1)))
    box = (
        Bounds.around(node.get("box")) if node["box"].value else arm.box(length) if arm else around
    )
    return Chain(
        name,
        (*trunk, *own),
        end,
        tip,
        box,
        node.get("radius", 0.07 * length if arm else 0.03 * length),
        len(trunk),
        0.95 * skeleton.at(skeleton.hips)[1] if arm and skeleton.legs else 0.0,
        arm.shapes(*(bones_in(node[key]) for key in _FINGERS)) if arm else {},
        joints,
    )


def _units(scene: Scene, part: str) -> float:
    """Of the part's joint, to a radian or a metre."""
    if scene.joints[part].sort == "hinge":
        return math.degrees(1)
    parent = scene.parts[part].parent
    above = scene.frames[parent] if parent else scene.top_frame
    return 1 / math.hypot(*above.direct(scene.joints[part].axis))


def _jointed(scene: Scene, joints: Mapping[str, float]) -> Iterator[Freedom]:
    for count, (part, units) in enumerate(joints.items()):
        (sort, axis, ends), parent = scene.joints[part], scene.parts[part].parent
        above = scene.frames[parent] if parent else scene.top_frame
        low, high = (end / units for end in ends or _UNLIMITED[sort])
        # A little bent, since a chain that stands straight has no better side to fold to.
        ease = (low + high) / 2 + (-1) ** (count // 2) * min(0.4, (high - low) / 8)
        pivot, along = scene.frames[part].position, unit(above.direct(axis))
        yield Freedom(part, pivot, along, low, high, ease, ease, 1.0, sort == "slider")
