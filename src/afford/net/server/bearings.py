"""How a figure bears itself, in the protocol's terms: clips' names and targets, never joints."""

from __future__ import annotations

from collections.abc import Collection

from msgspec.structs import replace

from afford.net.protocol import state
from afford.space.frames import plus, rounded, unit
from afford.world.actor import Actor
from afford.world.gazes import fixation_of, seen_from
from afford.world.noticing import OWN_ACCORD, is_talking
from afford.world.poses import is_seated
from afford.world.postures import clip_of, hands_of
from afford.world.stage import Stage

_AT_EASE = state.Bearing()


def bearing_of(stage: Stage, item: str) -> state.Bearing | None:
    rig = stage.kind(item).rig
    if rig is None:
        return None
    hands = tuple(
        state.Hand(
            hand.chain,
            hand.ticks,
            hand.target,
            hand.shape,
            hand.until,
            hand.holds,
            rounded(hand.grip, 3) if hand.holds else None,
            hand.touches is not None,
        )
        for hand in hands_of(stage, item, rig)
    )
    look, (clip, until) = None, clip_of(stage, item, rig) or (None, 0)
    if fixation := fixation_of(stage, item):
        request, spot = fixation.request, rounded(fixation.sighting.spot, 3)
        is_idle = request.priority <= OWN_ACCORD
        look = state.Look(request.sort, request.speed, request.item, spot, is_idle)
    bearing = state.Bearing(is_seated(stage, item), clip, until, hands, look)
    return None if bearing == _AT_EASE else bearing


def face_of(stage: Stage, actor: Actor) -> object:
    """What differs once a body looks elsewhere, or starts or stops talking."""
    return stage.setting.walker and actor.attention.gaze.fixation, is_talking(stage, actor.name)


def as_seen(
    stage: Stage, item: str, bearing: state.Bearing, shown: Collection[str]
) -> state.Bearing:
    """Of a look at something unseen, only the direction."""
    hands = tuple(
        hand if hand.holds is None or hand.holds in shown else replace(hand, holds=None, grip=None)
        for hand in bearing.hands
    )
    look, fixation, rig = bearing.look, fixation_of(stage, item), stage.kind(item).rig
    if look and look.item not in shown:
        look = None
        if bearing.look and fixation and rig:
            way = unit(plus(seen_from(stage, item, fixation), rig.eye, -1))
            look = replace(bearing.look, item=None, point=rounded(plus(rig.eye, way, 3), 1))
    return replace(bearing, hands=hands, look=look)
