"""The primitives that parts are made of. Each has its origin at the centre of its base."""

from __future__ import annotations

import functools
import itertools
from dataclasses import dataclass
from typing import TypeAlias

from afford.space.frames import Point, Vector, sin_cos
from afford.space.meshes import Mesh
from afford.space.tubes import Tubes

_AROUND = [sin_cos(angle) for angle in range(0, 360, 15)]


@dataclass(frozen=True)
class Box:
    size: Vector


@dataclass(frozen=True)
class Cylinder:
    radius: float
    height: float


@dataclass(frozen=True)
class Sphere:
    radius: float


@dataclass(frozen=True)
class Capsule:
    """`height` includes both caps."""

    radius: float
    height: float


@dataclass(frozen=True)
class Lathe:
    """A profile of (radius, height) points, spun about +Y."""

    profile: tuple[Point, ...]


@dataclass(frozen=True)
class Extrusion:
    """An outline of (x, z) points, drawn up along +Y."""

    outline: tuple[Point, ...]
    height: float


Shape: TypeAlias = Box | Cylinder | Sphere | Capsule | Lathe | Extrusion | Tubes | Mesh


@functools.lru_cache(maxsize=4096)
def shared(shape: Shape) -> Shape:
    """The one object for this geometry, whichever kinds use it."""
    return shape


@functools.lru_cache(maxsize=4096)
def outer_points(shape: Shape) -> tuple[Vector, ...]:
    """Points whose bounds are the shape's under any transform, within 1% for curves."""
    match shape:
        case Box((width, height, depth)):
            return tuple(
                itertools.product((-width / 2, width / 2), (0, height), (-depth / 2, depth / 2))
            )
        case Mesh():
            return shape.outer
        case Tubes():
            return tuple(shape.outer())
        case Extrusion(outline, height):
            return tuple((x, y, z) for x, z in outline for y in (0, height))
    return tuple((r * sin, y, r * cos) for r, y in _profile(shape) for sin, cos in _AROUND)


def _profile(shape: Cylinder | Sphere | Capsule | Lathe) -> list[Point]:
    if isinstance(shape, Lathe):
        return list(shape.profile)
    radius = shape.radius
    if isinstance(shape, Cylinder):
        return [(radius, 0), (radius, shape.height)]
    height = shape.height if isinstance(shape, Capsule) else 2 * radius
    cap = [(radius * sin, radius - radius * cos) for sin, cos in _AROUND[:7]]
    return cap + [(r, height - y) for r, y in cap]
