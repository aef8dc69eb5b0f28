"""Geometry that lists its own points: sets of faces, triangles, lines and points, and grids."""

from __future__ import annotations

import math
from collections.abc import Callable

import numpy as np

from afford.formats.models.numbers import Floats, Integers
from afford.formats.models.polygons import (
    Drawing,
    Surface,
    drawn,
    grid_corners,
    segments,
    spread,
    strip_or_fan,
)
from afford.formats.models.x3d.nodes import Node

_LISTS = {
    "coord": ("point", {"Coordinate": 3, "CoordinateDouble": 3}),
    "color": ("color", {"Color": 3, "ColorRGBA": 4}),
    "normal": ("vector", {"Normal": 3}),
    "texCoord": ("point", {"TextureCoordinate": 2}),
}
"""For each field of a set: the field of the node in it, and the width of each type's rows."""

LIST_TYPES = frozenset(name for _, widths in _LISTS.values() for name in widths)


class _Corners:
    """The corners of a set's faces or lines. `slots` are their places in its list of indices."""

    def __init__(self, node: Node, field: str, indices: Integers) -> None:
        self.node, self.field = node, field
        self.slots = np.flatnonzero(indices != -1)
        self.vertices = indices[self.slots]
        runs = np.cumsum(indices == -1)[self.slots]
        _, self.faces, self.sizes = np.unique(runs, return_inverse=True, return_counts=True)

    def regroup(self, rows: Integers) -> None:
        """Makes a face of each row of corners."""
        self.slots, self.vertices = self.slots[rows.ravel()], self.vertices[rows.ravel()]
        self.sizes = np.full(len(rows), rows.shape[1])
        self.faces = spread(self.sizes)[0]

    def points(self) -> Floats:
        points = _listed(self.node, "coord")
        _picked(self.node, self.field, points, self.vertices, "points")
        return points

    def each(self, name: str) -> Floats | None:
        """Colours, normals or texture coordinates, by corner."""
        node, field = self.node, f"{name}Index"
        if not len(rows := _listed(node, name)):
            return None
        is_by_vertex, own = node.flag(f"{name}PerVertex"), node.integers(field)
        if not len(own):
            return _picked(node, name, rows, self.vertices if is_by_vertex else self.faces, "rows")
        chosen = self.slots if is_by_vertex else self.faces
        if chosen.max(initial=-1) >= len(own):
            raise node.fault(field, f"needs {chosen.max() + 1} numbers, but has {len(own)}")
        return _picked(node, field, rows, own[chosen], "rows")

    def surface(self, points: Floats, usual_uvs: Floats, crease: float) -> Drawing:
        uvs = self.each("texCoord")
        uvs = usual_uvs[self.vertices] if uvs is None else uvs
        normals, colors = self.each("normal"), self.each("color")
        surface = Surface(points, self.vertices, self.sizes, uvs, normals, colors)
        return drawn(surface, crease, self.node.flag("ccw"))


def _listed(node: Node, name: str) -> Floats:
    field, widths = _LISTS[name]
    holder = node.child(name, *widths)
    return holder.rows(field, widths[holder.type])[:, :3] if holder else np.zeros((0, 3))


def _picked(node: Node, field: str, rows: Floats, indices: Integers, noun: str) -> Floats:
    if len(beyond := indices[(indices < 0) | (indices >= len(rows))]):
        raise node.fault(
            field, f"needs the index {beyond[0]}, which is out of range of {len(rows)} {noun}"
        )
    return rows[indices]


def _corners(node: Node, counts: str = "") -> _Corners:
    count = len(_listed(node, "coord"))
    if node.type.startswith("Indexed"):
        field = "coordIndex" if node.type in ("IndexedFaceSet", "IndexedLineSet") else "index"
        # Without points it draws nothing: a script may have been meant to bring them.
        return _Corners(node, field, node.integers(field)[: None if count else 0])
    sizes = node.integers(counts) if counts else np.array([count])
    if sizes.min(initial=0) < 0 or sizes.sum(dtype=float) > count:
        raise node.fault(counts, f"is out of range of {count} points")
    return _Corners(node, counts, np.insert(np.arange(sizes.sum()), np.cumsum(sizes), -1))


def _box_mapping(points: Floats) -> Floats:
    """S runs from 0 to 1 along the longest side of the bounds, and T along the next."""
    if not len(points):
        return np.zeros((0, 2))
    size = np.ptp(points, axis=0)
    axes = np.argsort(-size, kind="stable")[:2]
    return np.asarray((points - points.min(axis=0))[:, axes] / max(size.max(), 1e-30))


def _faces(node: Node) -> Drawing:
    corners = _corners(node)
    points = corners.points()
    return corners.surface(points, _box_mapping(points), node.angle("creaseAngle", 0))


def _regular(node: Node) -> Drawing:
    """Triangles and quadrilaterals: one by one, in strips or in fans."""
    is_strip, is_fan = "Strip" in node.type, "Fan" in node.type
    corners = _corners(node, "stripCount" if is_strip else "fanCount" if is_fan else "")
    if is_strip or is_fan:
        corners.regroup(strip_or_fan(corners.sizes, is_strip))
    else:
        size = 4 if "Quad" in node.type else 3
        corners.regroup(np.arange(len(corners.slots) // size * size).reshape(-1, size))
    points = corners.points()
    return corners.surface(points, _box_mapping(points), math.pi * node.flag("normalPerVertex"))


def _lines(node: Node) -> Drawing:
    corners = _corners(node, "vertexCount")
    points = corners.points()[corners.vertices]
    return Drawing(points, segments(corners.sizes), colors=corners.each("color"))


def _points(node: Node) -> Drawing:
    corners = _corners(node)
    return Drawing(corners.points(), corners.vertices[:, None], colors=corners.each("color"))


def _elevation_grid(node: Node) -> Drawing:
    columns, rows = int(node.number("xDimension", 0)), int(node.number("zDimension", 0))
    heights = node.rows("height", 1)[:, 0]
    if min(columns, rows) < 2 or not len(heights):
        return Drawing(np.zeros((0, 3)), np.zeros((0, 3), np.int64))
    if len(heights) < columns * rows:
        raise node.fault("height", f"needs {columns} by {rows} numbers, but has {len(heights)}")
    z, x = np.divmod(np.arange(columns * rows), columns)
    points = np.column_stack(
        [x * node.number("xSpacing", 1), heights[: len(x)], z * node.number("zSpacing", 1)]
    )
    quadrilaterals = grid_corners(rows, columns).reshape(-1, 4)[:, [0, 3, 2, 1]]
    corners = _Corners(node, "height", np.insert(quadrilaterals, 4, -1, axis=1).ravel())
    uvs = np.column_stack([x / (columns - 1), z / (rows - 1)])
    return corners.surface(points, uvs, node.angle("creaseAngle", 0))


SETS: dict[str, Callable[[Node], Drawing]] = {
    "IndexedFaceSet": _faces,
    "IndexedLineSet": _lines,
    "LineSet": _lines,
    "PointSet": _points,
    "ElevationGrid": _elevation_grid,
    **{
        f"{prefix}{name}Set": _regular
        for prefix in ("", "Indexed")
        for name in ("Triangle", "TriangleStrip", "TriangleFan", "Quad")
    },
}
