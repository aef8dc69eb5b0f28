"""A chain of freedoms that ends in a hand. All of it is in the item's own frame, at rest."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from afford.space.frames import Bounds, Vector

HAND_SHAPES = ("relaxed", "open", "flat", "grip", "pinch", "point", "fist")

Turns = Mapping[str, tuple[tuple[Vector, float], ...]]
"""For each bone, axes and degrees, the outermost first."""


class Freedom(NamedTuple):
    """One way in which a part can move, in radians or metres. `mobility` is its share of a move."""

    part: str
    pivot: Vector
    axis: Vector
    low: float
    high: float
    upright: float = 0.0
    stooped: float = 0.0
    mobility: float = 1.0
    slides: bool = False


@dataclass(frozen=True, eq=False)
class Chain:
    """The first `trunk` freedoms crouch and bend a body, and its other chains have them too.

    A target that is lower than `stoops_below` starts from a stoop. `joints` has the parts whose own
    joints are freedoms, each with its degrees, or units, to a radian or metre.
    """

    name: str
    freedoms: tuple[Freedom, ...]
    end: str
    tip: Vector
    box: Bounds
    radius: float
    trunk: int = 0
    stoops_below: float = 0.0
    shapes: Mapping[str, Turns] = field(default_factory=dict)
    joints: Mapping[str, float] = field(default_factory=dict)

    @property
    def root(self) -> Vector:
        return self.freedoms[self.trunk].pivot

    @cached_property
    def length(self) -> float:
        """From the root to the tip, at full stretch."""
        return length_of(self.freedoms[self.trunk :], self.tip)

    @cached_property
    def furthest(self) -> float:
        """From the first pivot."""
        return length_of(self.freedoms, self.tip)

    @cached_property
    def table(self) -> list[float]:
        """As the kernel takes it."""
        rows = ((*each.pivot, *each.axis, *each[3:]) for each in self.freedoms)
        return [*(float(number) for row in rows for number in row), *map(float, self.tip)]

    @cached_property
    def array(self) -> Any:
        import numpy as np

        return np.array(self.table)

    def stoop_for(self, height: float) -> float:
        if not self.stoops_below or height >= self.stoops_below:
            return 0.0
        return 1 - height / self.stoops_below if height > 0 else 1.0

    def clamped(self, point: Vector) -> Vector:
        x, y, z = (max(low, min(high, at)) for at, low, high in zip(point, *self.box, strict=True))
        return x, y, z

    def mapped(self, right: float, up: float, forward: float) -> Vector:
        """From a device's range, -1 to 1 each way. A figure's right is its -X."""
        (x, y, z), (width, height, depth) = self.box.centre, self.box.size
        return self.clamped((x - right * width / 2, y + up * height / 2, z + forward * depth / 2))


def length_of(freedoms: tuple[Freedom, ...], tip: Vector) -> float:
    points = [*(each.pivot for each in freedoms), tip]
    slides = sum(max(-each.low, each.high) for each in freedoms if each.slides)
    return sum(map(math.dist, points, points[1:])) + slides
