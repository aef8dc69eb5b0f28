"""Describes a rig and its clips to a page, which then poses the figure by itself."""

from __future__ import annotations

import functools

from afford.motion.chains import Chain, Turns
from afford.motion.posing import Posture
from afford.motion.repertoire import repertoire_of
from afford.motion.rig import Rig, Skeleton
from afford.net.protocol import state
from afford.space.channels import Track, channels_of


@functools.lru_cache(maxsize=64)
def rig_of(rig: Rig) -> state.Rig:
    skeleton, (clips, gait) = rig.skeleton, repertoire_of(rig)
    return state.Rig(
        skeleton.hips,
        skeleton.spine,
        skeleton.head,
        skeleton.eyes,
        skeleton.legs,
        rig.eye,
        rig.seat,
        rig.ranges,
        [_chain(skeleton, chain) for chain in rig.chains.values()],
        {n: state.Clip(c.seconds, tuple(map(track_of, c.tracks))) for n, c in clips.items()},
        state.Gait(*gait, skeleton.heel, skeleton.toe) if gait else None,
    )


def track_of(track: Track) -> state.Track:
    """Short numbers and no keys for what holds still, since a clip can have many thousands."""
    length = len(track.keys) if len(set(track.values)) > 1 else 1
    keys = [round(key, 6) for key in track.keys[:length]]
    values = [float(f"{number:.5g}") for value in track.values[:length] for number in value]
    return state.Track(track.part, track.channel, keys, values, track.steps)


def _chain(skeleton: Skeleton, chain: Chain) -> state.Chain:
    above = skeleton.above(chain.end)
    return state.Chain(
        chain.name,
        [freedom.part for freedom in chain.freedoms],
        chain.table,
        above[above.index(chain.freedoms[chain.trunk].part) :: -1],
        chain.trunk,
        chain.stoops_below,
        chain.furthest,
        chain.box,
        {name: _quaternions(skeleton, turns) for name, turns in chain.shapes.items()},
    )


def _quaternions(skeleton: Skeleton, turns: Turns) -> dict[str, list[float]]:
    posture, rest = Posture(skeleton), skeleton.rest
    posture.shape(turns)
    own = {b: rest[b].inverse.compose(move).compose(rest[b]) for b, move in posture.moves.items()}
    return {b: [round(n, 4) for n in channels_of(frame)["rotation"]] for b, frame in own.items()}
