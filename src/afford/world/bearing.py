"""The measures of a figure's hands and gaze."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from afford.motion.gaze import Ranges, angles_to, shared
from afford.space.frames import plus
from afford.world.gazes import fixation_of, seen_from
from afford.world.matter import frame_of
from afford.world.poses import sinking_of
from afford.world.postures import hands_of
from afford.world.stage import Stage


def bearing_of(stage: Stage, item: str, reveal: bool) -> Iterator[tuple[Any, ...]]:
    """Of hands and eyes that have got there. Without `reveal`, they name no other item."""
    rig = stage.kind(item).rig
    if rig is None:
        return
    for hand in hands_of(stage, item, rig):
        if hand.target and hand.until <= stage.tick:
            yield "hand_at", item, hand.chain, *frame_of(stage, item).apply(hand.target)
        if hand.touches and reveal:
            yield "hand_touches", item, hand.chain, hand.touches
    if (fixation := fixation_of(stage, item)) and fixation.arrives <= stage.time:
        request = fixation.request
        yield from [("gaze_at", item, request.item, request.sort)] * reveal
        eye = plus(rig.eye, sinking_of(stage, item))
        shares = shared(request.sort, angles_to(eye, seen_from(stage, item, fixation)), rig.ranges)
        for name, angles in zip(Ranges._fields, shares, strict=True):
            yield "gaze_turn", item, name, *angles
