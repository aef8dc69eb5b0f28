"""Triangles for the primitives."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from afford.space.frames import Point, Vector, cross, dot, plus, sin_cos, unit
from afford.space.shapes import Box, Capsule, Cylinder, Extrusion, Lathe, Sphere

_AROUND = [sin_cos(angle) for angle in range(0, 361, 15)]
_CREASE = math.cos(math.radians(35))

_Corner = tuple[Vector, Vector]
"""A position and its normal."""
_Triangle = Sequence[_Corner]


class Surface(NamedTuple):
    positions: NDArray[np.float32]
    normals: NDArray[np.float32]
    indices: NDArray[np.uint32]


def surface_of(shape: Box | Cylinder | Sphere | Capsule | Lathe | Extrusion) -> Surface:
    match shape:
        case Box((width, height, depth)):
            x, z = width / 2, depth / 2
            triangles = _drawn_up([(-x, -z), (x, -z), (x, z), (-x, z)], height)
        case Extrusion(outline, height):
            triangles = _drawn_up(outline, height)
        case Cylinder(radius, height):
            triangles = _spun([(0, 0), (radius, 0), (radius, height), (0, height)])
        case Sphere(radius):
            triangles = _spun(_rounded(radius, 2 * radius))
        case Capsule(radius, height):
            triangles = _spun(_rounded(radius, height))
        case Lathe(profile):
            triangles = _spun(profile)
    numbers: dict[_Corner, int] = {}
    indices = [
        numbers.setdefault(corner, len(numbers)) for each in triangles for corner in _outward(each)
    ]
    corners = np.array(list(numbers), np.float32).reshape(-1, 2, 3)
    return Surface(corners[:, 0], corners[:, 1], np.array(indices, np.uint32).reshape(-1, 3))


def _outward(triangle: _Triangle) -> _Triangle:
    """Anticlockwise as seen from where its normals point. Nothing, if it has no area."""
    (a, normal), (b, _), (c, _) = triangle
    facing = dot(cross(plus(b, a, -1), plus(c, a, -1)), normal)
    return triangle if facing > 0 else triangle[::-1] if facing < 0 else ()


def _rounded(radius: float, height: float) -> list[Point]:
    cap = [(radius * sin, radius - radius * cos) for sin, cos in _AROUND[:7]]
    return cap + [(r, height - y) for r, y in reversed(cap)]


def _spun(profile: Sequence[Point]) -> Iterator[_Triangle]:
    edges = [pair for pair in itertools.pairwise(profile) if math.dist(*pair) > 1e-12]
    normals = [unit((y1 - y0, r0 - r1, 0)) for (r0, y0), (r1, y1) in edges]

    def ring(point: Point, own: Vector, neighbours: list[Vector]) -> list[_Corner]:
        out, up, _ = next((unit(plus(own, n)) for n in neighbours if dot(own, n) > _CREASE), own)
        radius, y = point
        return [((radius * s, y, radius * c), (out * s, up, out * c)) for s, c in _AROUND]

    for number, (start, end) in enumerate(edges):
        low = ring(start, normals[number], normals[:number][-1:])
        high = ring(end, normals[number], normals[number + 1 : number + 2])
        for (a, d), (b, c) in itertools.pairwise(zip(low, high, strict=True)):
            yield from ((a, b, c), (a, c, d))


def _drawn_up(outline: Sequence[Point], height: float) -> Iterator[_Triangle]:
    # An outline may cross itself.
    area = shapely.make_valid(shapely.Polygon(outline), method="structure", keep_collapsed=False)
    for triangle in shapely.get_parts(shapely.constrained_delaunay_triangles(area)):
        for y, normal in ((0.0, (0.0, -1.0, 0.0)), (height, (0.0, 1.0, 0.0))):
            yield [((x, y, z), normal) for x, z in triangle.exterior.coords[:3]]
    for edge in shapely.get_rings(shapely.get_parts(shapely.orient_polygons(area))):
        for (x0, z0), (x1, z1) in itertools.pairwise(edge.coords):
            normal = unit((z1 - z0, 0, x0 - x1))
            points = (x0, 0, z0), (x1, 0, z1), (x1, height, z1), (x0, height, z0)
            a, b, c, d = ((point, normal) for point in points)
            yield from ((a, b, c), (a, c, d))
