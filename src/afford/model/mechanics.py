"""What a part can have besides its shape, and the motions that move parts and items."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Literal, NamedTuple

from afford.logic.formula import Formula
from afford.space.channels import Track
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
