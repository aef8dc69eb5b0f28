"""All of a figure's clips, ready to play, and what its walk does on the ground."""

from __future__ import annotations

import functools
import statistics
from collections.abc import Mapping
from typing import NamedTuple

from afford.motion.rig import Clip, Leg, Rig, Skeleton
from afford.motion.stock import stock_clips
from afford.space.channels import Numbers, with_channels
from afford.space.frames import Frame, Vector, plus

_SAMPLES = 40
_SHORTEST_FLIGHT = 0.13
_NEAR_THE_FLOOR = 0.035
"""In lengths of a leg."""


class Gait(NamedTuple):
    """`stride` is metres a cycle. Each leg has the phases at which it lands and lifts."""

    stride: float
    contacts: tuple[tuple[float, float], ...]


class Repertoire(NamedTuple):
    clips: Mapping[str, Clip]
    gait: Gait | None


@functools.lru_cache(maxsize=64)
def repertoire_of(rig: Rig) -> Repertoire:
    skeleton, clips = rig.skeleton, {**dict(stock_clips(rig)), **rig.clips}
    if "sit" in rig.clips and skeleton.hips:
        clips["sit"] = _on_its_seat(rig, skeleton.hips, clips["sit"])
    return Repertoire(clips, _gait(skeleton, clips["walk"]) if skeleton.legs else None)


def frame_in(skeleton: Skeleton, clip: Clip, phase: float, bone: str | None) -> Frame:
    """Where a clip has a bone, in the item's frame."""
    frame = skeleton.rest[None]
    for each in reversed(skeleton.above(bone)):
        given: dict[str, Numbers] = {t.channel: t.at(phase) for t in clip.tracks if t.part == each}
        own = skeleton.rest[skeleton.parents[each]].inverse.compose(skeleton.rest[each])
        frame = frame.compose(with_channels(own, given) if given else own)
    return frame


def _on_its_seat(rig: Rig, hips: str, clip: Clip) -> Clip:
    """A model's clip sits on a chair of its author's choosing, but a body's origin is on ours."""
    skeleton = rig.skeleton
    above = frame_in(skeleton, clip, 0, skeleton.parents[hips])
    now = frame_in(skeleton, clip, 0, hips).position
    shift = plus(above.undo(plus(skeleton.at(hips), rig.seat)), above.undo(now), -1)
    tracks = (
        track._replace(values=tuple(plus((x, y, z), shift) for x, y, z in track.values))
        if track[:2] == (hips, "translation")
        else track
        for track in clip.tracks
    )
    return clip._replace(tracks=tuple(tracks))


def _gait(skeleton: Skeleton, walk: Clip) -> Gait | None:
    """None for a clip in which the feet do not push back along the floor."""
    speeds, contacts = [], []
    for leg in skeleton.legs:
        soles = [_sole(skeleton, walk, leg, n / _SAMPLES) for n in range(_SAMPLES)]
        floor = max(0.0, min(point[1] for sole in soles for point in sole))
        backwards = []
        for sole, following in zip(soles, [*soles[1:], soles[0]], strict=True):
            now, then = min(zip(sole, following, strict=True), key=lambda p: p[0][1] + p[1][1])
            is_down = max(now[1], then[1]) < floor + _NEAR_THE_FLOOR * skeleton.leg_length
            backwards.append(max(0.0, now[2] - then[2]) * _SAMPLES * is_down)
        if not any(backwards):
            return None
        speeds.append(statistics.median(filter(None, backwards)))
        contacts.append(_longest_run([speed > 0.5 * speeds[-1] for speed in backwards]))
    return Gait(statistics.fmean(speeds), _without_flight(contacts))


def _without_flight(contacts: list[tuple[float, float]]) -> tuple[tuple[float, float], ...]:
    """In a walk, a foot stays down until the other has landed. A longer gap is a run's."""
    closed = []
    for (lands, lifts), (other, _) in zip(contacts, [*contacts[1:], contacts[0]], strict=True):
        gap = (other - lifts) % 1
        closed.append((lands, lifts + gap if gap <= _SHORTEST_FLIGHT else lifts))
    return tuple(closed)


def _sole(skeleton: Skeleton, clip: Clip, leg: Leg, phase: float) -> list[Vector]:
    """The heel and the toe."""
    (x, _, z), now = skeleton.at(leg.foot), frame_in(skeleton, clip, phase, leg.foot)
    at_rest = skeleton.rest[leg.foot]
    return [now.apply(at_rest.undo((x, 0, z + ahead))) for ahead in (skeleton.heel, skeleton.toe)]


def _longest_run(marks: list[bool]) -> tuple[float, float]:
    """It may go round the end, and then it stops at a phase above 1."""
    twice = [*marks, *marks, False]
    start = max(range(len(marks)), key=lambda n: twice.index(False, n) - n)
    return start / len(marks), min(twice.index(False, start), start + len(marks) - 1) / len(marks)
