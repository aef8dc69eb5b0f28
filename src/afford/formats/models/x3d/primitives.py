"""Boxes, cones, cylinders and spheres, and the flat shapes."""

from __future__ import annotations

import math
from collections.abc import Callable

import numpy as np

from afford.formats.models.numbers import Floats
from afford.formats.models.polygons import Drawing, Surface, drawn, grid_corners, normalised
from afford.formats.models.x3d.nodes import Node

_SIDES = 24
_SQUARE = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], float)
_HALVES = np.array([[0, 1, 2], [0, 2, 3]])
_BOX_FACES = (
    ((1, 0, 0), (0, 1, 0)),
    ((-1, 0, 0), (0, 1, 0)),
    ((0, 0, -1), (0, 1, 0)),
    ((0, 0, 1), (0, 1, 0)),
    ((1, 0, 0), (0, 0, -1)),
    ((1, 0, 0), (0, 0, 1)),
)
"""What is right and what is up in each one's texture."""


def rectangle(left: float, bottom: float, width: float, height: float) -> Drawing:
    points = _in_plane(_SQUARE * (width, height) + (left, bottom))
    return Drawing(points, _HALVES, np.tile([0.0, 0.0, 1.0], (4, 1)), _SQUARE)


def _box(node: Node) -> Drawing:
    half, faces = np.abs(node.vector("size", (2, 2, 2))) / 2, []
    for axes in np.array(_BOX_FACES, float):
        normal = np.cross(axes[0], axes[1])
        points = ((_SQUARE * 2 - 1) @ axes + normal) * half
        faces.append(Drawing(points, _HALVES, np.tile(normal, (4, 1)), _SQUARE))
    return _joined(faces)


def _sphere(node: Node) -> Drawing:
    angles = np.linspace(0, math.pi, _SIDES // 2 + 1)
    normals = np.column_stack([np.sin(angles), -np.cos(angles)])
    return _spun(normals * abs(node.number("radius", 1)), normals)


def _cylinder(node: Node) -> Drawing:
    radius = abs(node.number("radius", 1))
    return _tapered(node, radius, radius, node.flag("top"))


def _cone(node: Node) -> Drawing:
    return _tapered(node, abs(node.number("bottomRadius", 1)), 0.0, False)


def _tapered(node: Node, below: float, above: float, has_top: bool) -> Drawing:
    half, pieces = abs(node.number("height", 2)) / 2, []
    if node.flag("side"):
        normals = normalised(np.array([[2 * half, below - above]] * 2, float))
        pieces.append(_spun(np.array([[below, -half], [above, half]]), normals))
    for is_there, radius, way in ((node.flag("bottom"), below, -1), (has_top, above, 1)):
        if is_there and radius > 1e-30:
            profile = np.array([[radius, way * half], [0, way * half]])[::way]
            cap = _spun(profile, np.array([[0.0, way]] * 2))
            pieces.append(cap._replace(uvs=cap.points[:, ::2] * (1, -way) / (2 * radius) + 0.5))
    return _joined(pieces)


def _spun(profile: Floats, normals: Floats) -> Drawing:
    """From rows of radius and height. A texture's seam is at the back."""
    u, v = np.meshgrid(np.linspace(0, 1, _SIDES + 1), np.linspace(0, 1, len(profile)))
    x, z = -np.sin(u * math.tau).round(12), -np.cos(u * math.tau).round(12)

    def around(rows: Floats) -> Floats:
        radii, heights = rows[:, :1], rows[:, 1:]
        return np.stack([x * radii, heights + 0 * x, z * radii], axis=-1).reshape(-1, 3)

    points = around(profile.round(12))
    triangles = grid_corners(len(profile), _SIDES + 1).reshape(-1, 4)[:, _HALVES].reshape(-1, 3)
    has_area = (points[triangles] != points[np.roll(triangles, 1, 1)]).any(axis=2).all(axis=1)
    uvs = np.column_stack([u.ravel(), v.ravel()])
    return Drawing(points, triangles[has_area], around(normals), uvs)


def _joined(pieces: list[Drawing]) -> Drawing:
    if not pieces:
        return Drawing(np.zeros((0, 3)), np.zeros((0, 3), np.int64))
    starts = np.cumsum([0, *(len(piece.points) for piece in pieces[:-1])])
    points, indices, normals, uvs, _ = zip(*pieces, strict=True)
    shifted = [rows + start for rows, start in zip(indices, starts, strict=True)]
    return Drawing(np.vstack(points), np.vstack(shifted), np.vstack(normals), np.vstack(uvs))


def _rectangle(node: Node) -> Drawing:
    width, height = node.numbers("size", 2, 2)
    return rectangle(-width / 2, -height / 2, width, height)


def _disk(node: Node) -> Drawing:
    inner, outer = _arc(node.number("innerRadius", 0)), _arc(node.number("outerRadius", 1))
    if not inner.any():
        return _flat_faces(outer[:-1], len(outer) - 1)
    return _flat_faces(np.vstack([outer, inner])[grid_corners(2, len(outer))], 4)


def _open_arc(node: Node) -> Floats:
    start, end = node.angle("startAngle", 0), node.angle("endAngle", math.pi / 2)
    return _arc(node.number("radius", 1), start, (end - start) % math.tau or math.tau)


def _closed_arc(node: Node) -> Drawing:
    is_pie = node.strings("closureType") != ("CHORD",)
    outline = np.vstack([np.zeros((int(is_pie), 2)), _open_arc(node)])
    return _flat_faces(outline, len(outline))


def _arc(radius: float, start: float = 0.0, sweep: float = math.tau) -> Floats:
    angles = np.linspace(start, start + sweep, _SIDES + 1)
    return np.column_stack([np.cos(angles) * radius, np.sin(angles) * radius])


def _flat_faces(corners: Floats, size: int) -> Drawing:
    corners = corners[: len(corners) // size * size]
    low, high = corners.min(axis=0, initial=np.inf), corners.max(axis=0, initial=-np.inf)
    uvs = (corners - low) / np.maximum(high - low, 1e-30)
    sizes = np.full(len(corners) // size, size)
    return drawn(Surface(_in_plane(corners), np.arange(len(corners)), sizes, uvs))


def _flat_run(points: Floats, width: int = 2) -> Drawing:
    """A line through the points or, with a width of 1, the points themselves."""
    indices = np.arange(len(points) - width + 1)[:, None] + np.arange(width)
    return Drawing(_in_plane(points), indices)


def _in_plane(points: Floats) -> Floats:
    return np.column_stack([points, np.zeros(len(points))])


PRIMITIVES: dict[str, Callable[[Node], Drawing]] = {
    "Box": _box,
    "Cone": _cone,
    "Cylinder": _cylinder,
    "Sphere": _sphere,
    "Rectangle2D": _rectangle,
    "Disk2D": _disk,
    "ArcClose2D": _closed_arc,
    "TriangleSet2D": lambda node: _flat_faces(node.rows("vertices", 2), 3),
    "Arc2D": lambda node: _flat_run(_open_arc(node)),
    "Circle2D": lambda node: _flat_run(_arc(node.number("radius", 1))),
    "Polyline2D": lambda node: _flat_run(node.rows("lineSegments", 2)),
    "Polypoint2D": lambda node: _flat_run(node.rows("point", 2), 1),
}
