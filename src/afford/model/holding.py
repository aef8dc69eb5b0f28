"""Where a figure's hands go on a thing, and where the thing then is."""

from __future__ import annotations

import functools
import itertools
import math
from typing import NamedTuple

from afford.model.scene import Scene
from afford.motion.chains import Chain
from afford.motion.rig import Rig
from afford.space.frames import Bounds, Pose, Vector, heading, plus, wrap

_TOO_WIDE_FOR_ONE_HAND = 0.28
_CLOSE_TOGETHER = 0.12
_OFF_THE_FLOOR = 0.1


class Grip(NamedTuple):
    """`position` is in the thing's own frame, at rest."""

    position: Vector
    shape: str = "grip"
    part: str | None = None


def marked_grips(scene: Scene) -> list[Grip]:
    hands = (point for point in scene.points.values() if point.role == "hand")
    return [Grip(scene.locate(point.name), point.shape or "grip", point.part) for point in hands]


@functools.lru_cache(maxsize=1024)
def grips_of(scene: Scene) -> tuple[Grip, ...]:
    """One, or two for a thing that has hand points far apart, or is bulky and has none."""
    marked, (width, height, depth) = marked_grips(scene), scene.bounds.size
    pairs = itertools.combinations(marked, 2)
    widest = max(pairs, key=lambda pair: math.dist(pair[0][0], pair[1][0]), default=None)
    if widest and math.dist(widest[0].position, widest[1].position) > _CLOSE_TOGETHER:
        return widest
    if marked:
        return (marked[0],)
    middle = scene.bounds.centre
    if min(width, depth) < _TOO_WIDE_FOR_ONE_HAND or height < 0.05:
        return (Grip(middle, "pinch" if max(width, height, depth) < 0.04 else "grip"),)
    return tuple(Grip(plus(middle, (side, 0, 0), width / 2), "open") for side in (1, -1))


@functools.lru_cache(maxsize=1024)
def in_one_hand(scene: Scene, rig: Rig, chain: Chain) -> Pose:
    """In the figure's frame. A handle points back at the wrist."""
    grip, middle = grips_of(scene)[0].position, scene.bounds.centre
    has_handle = math.dist(grip[::2], middle[::2]) > 0.02
    turn = wrap(180 - heading(middle[::2], grip[::2])) if has_handle else 0.0
    if not has_handle and chain.root[0] > 0:
        # A pour tips it inwards, so its +X is kept inwards in either hand.
        turn = 180.0
    return Pose(*plus(rig.carrying(chain), Pose(turn=turn).apply(grip), -1), turn)


@functools.lru_cache(maxsize=1024)
def in_both_hands(scene: Scene, rig: Rig) -> Pose:
    """Square before the figure, clear of its belly and of the floor."""
    grips = [grip.position for grip in grips_of(scene)]
    turn = (90 - heading(grips[0][::2], grips[-1][::2]) + 90) % 180 - 90 if grips[1:] else 0.0
    turned, (low, high) = Pose(turn=turn), scene.bounds
    x, y, _ = turned.apply(Bounds.around(grips).centre)
    corners = itertools.product(*zip(low, high, strict=True))
    near = min(turned.apply((across, up, deep))[2] for across, up, deep in corners)
    lead = rig.hands[0]
    height = max(rig.carrying(lead)[1] - y, _OFF_THE_FLOOR - low[1])
    return Pose(-x, height, lead.root[2] + 0.24 * lead.length - near, turn)


def chain_holding(scene: Scene, rig: Rig, pose: Pose) -> Chain:
    """Which hand has a thing that is at this pose in the figure's frame."""
    grip = pose.apply(grips_of(scene)[0].position)
    return min(rig.hands, key=lambda chain: math.dist(rig.carrying(chain), grip))
