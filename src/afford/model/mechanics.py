"""What a part can have besides its shape, and the motions that move parts and items."""

from __future__ import annotations

import bisect
from collections.abc import Mapping
from typing import Literal, NamedTuple

from afford.logic.formula import Formula
from afford.space.channels import Numbers, blended
from afford.space.frames import ORIGIN, Frame, Vector, plus

GRAVITY = 9.81


class Material(NamedTuple):
    mass: float = 0.0
    friction: float = 0.5
    bounce: float = 0.0


class Joint(NamedTuple):
    """`axis` is a unit vector in the parent part's frame. Positions are degrees or metres."""

    sort: Literal["hinge", "slider"]
    axis: Vector
    limits: tuple[float, float] | None

    def clamped(self, position: float) -> float:
        return max(self.limits[0], min(self.limits[1], position)) if self.limits else position

    def moved(self, frame: Frame, position: float) -> Frame:
        if self.sort == "slider":
            return frame._replace(position=plus(frame.position, self.axis, position))
        return Frame.about(frame.position, self.axis, position).compose(frame)


class Belt(NamedTuple):
    """`velocity` is along the item's own axes."""

    velocity: Vector
    when: Formula


class Servo(NamedTuple):
    """Drives a part's joint to each value that meets `when`, at a `speed` or else at once."""

    part: str
    when: Formula
    speed: float | None


class Light(NamedTuple):
    color: str = "#ffffff"
    range: float = 5.0
    strength: float = 1.0


class Sound(NamedTuple):
    """The notes of `pitch` share `seconds`. Without `seconds` it goes on."""

    pitch: tuple[float, ...] = (440,)
    wave: Literal["sine", "square", "triangle", "sawtooth", "noise"] = "sine"
    volume: float = 0.5
    seconds: float | None = None


Channel = Literal["translation", "rotation", "scale", "color", "text"]


class Track(NamedTuple):
    """Sets one channel of a part's own transform, or its colour, as a motion goes from 0 to 1.

    `keys` rise from 0 to 1. Rotations are quaternions (x, y, z, w), and are slerped the short way.
    Colours are sRGB. With `steps`, each value holds until the next key.
    """

    part: str
    channel: Channel
    keys: tuple[float, ...]
    values: tuple[tuple[float, ...], ...]
    steps: bool = False

    def at(self, progress: float) -> Numbers:
        after = bisect.bisect_right(self.keys, progress)
        if self.steps or after in (0, len(self.keys)):
            return self.values[max(0, after - 1)]
        (start, end), values = self.keys[after - 1 : after + 1], self.values[after - 1 : after + 1]
        return blended(
            values[0], values[1], (progress - start) / (end - start), self.channel == "rotation"
        )


class Motion(NamedTuple):
    """It runs forwards while `when` holds; with None, as scripts say. It waits for `rivals`."""

    name: str
    seconds: float
    joints: Mapping[str, float]
    move: Vector = ORIGIN
    turn: float = 0.0
    when: Formula | None = None
    repeats: bool = False
    pushes: bool = True
    rivals: tuple[str, ...] = ()
    tracks: tuple[Track, ...] = ()
    """They count once it has a run. Of motions that set one channel, the one steered last wins."""

    @property
    def moves_the_item(self) -> bool:
        return bool(self.turn or any(self.move))
