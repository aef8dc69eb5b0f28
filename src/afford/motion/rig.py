"""What a rig file says of a kind's parts: which are which bones, its chains, and its clips."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from afford.motion.chains import Chain
from afford.motion.gaze import Ranges
from afford.space.channels import Track
from afford.space.frames import ORIGIN, Frame, Vector, plus

STOCK_SECONDS = {
    "idle": 4.0,
    "walk": 0.95,
    "sit": 4.0,
    "push": 1.0,
    "carry": 1.0,
    "pour": 1.5,
    "drink": 2.0,
    "talk": 2.4,
    "point": 1.0,
}
"""The clips that are made for any figure whose rig names none."""


class Clip(NamedTuple):
    seconds: float
    tracks: tuple[Track, ...]


class Leg(NamedTuple):
    thigh: str
    shin: str
    foot: str


@dataclass(frozen=True, eq=False)
class Skeleton:
    """`rest` has each part's frame in the item's, and under None that of the parts at the top."""

    rest: Mapping[str | None, Frame]
    parents: Mapping[str, str | None]
    hips: str | None = None
    spine: tuple[str, ...] = ()
    head: tuple[str, ...] = ()
    eyes: tuple[str, ...] = ()
    legs: tuple[Leg, ...] = ()

    def at(self, bone: str | None) -> Vector:
        return self.rest[bone].position

    def above(self, bone: str | None) -> list[str]:
        """The bone, its parent, and so on up."""
        found = []
        while bone is not None:
            found.append(bone)
            bone = self.parents[bone]
        return found

    @cached_property
    def leg_length(self) -> float:
        """From the hip to the ankle."""
        joints = list(map(self.at, self.legs[0])) if self.legs else []
        return sum(map(math.dist, joints, joints[1:]))

    @property
    def heel(self) -> float:
        """Along +Z from the ankle, as `toe` is."""
        return -0.07 * self.leg_length

    @property
    def toe(self) -> float:
        return 0.17 * self.leg_length


@dataclass(frozen=True, eq=False)
class Rig:
    """The first chain leads. `eye` is between the eyes, and `clips` are those of the model."""

    skeleton: Skeleton
    chains: Mapping[str, Chain]
    eye: Vector
    ranges: Ranges
    clips: Mapping[str, Clip] = field(default_factory=dict)
    fingerprint: str = ""

    @cached_property
    def hands(self) -> tuple[Chain, ...]:
        """The chains that hold things."""
        return tuple(self.chains.values())[:2]

    @cached_property
    def seat(self) -> Vector:
        """How far the hips move to sit on the item's origin."""
        if not self.skeleton.legs:
            return ORIGIN
        hip = self.skeleton.at(self.skeleton.legs[0].thigh)
        return plus((0, 0.1 * self.skeleton.leg_length, -0.05), (0, hip[1], hip[2]), -1)

    @property
    def clip_names(self) -> list[str]:
        return list({**(STOCK_SECONDS if self.skeleton.hips else {}), **self.clips})

    def seconds_of(self, clip: str) -> float:
        return self.clips[clip].seconds if clip in self.clips else STOCK_SECONDS.get(clip, 1.0)

    def carrying(self, chain: Chain) -> Vector:
        """Where a hand holds a thing."""
        offset = (0, -0.6, 0.52) if self.skeleton.hips else plus(chain.tip, chain.root, -1)
        return chain.clamped(plus(chain.root, offset, chain.length if self.skeleton.hips else 1))

    def easy_distance(self, chain: Chain, height: float) -> float:
        """How far ahead a thing at this height is reached without straining."""
        length, rise = chain.length, height - chain.root[1]
        if rise < 0:
            return 0.85 * length
        return math.sqrt(max(0.0, (0.92 * length) ** 2 - rise**2))
