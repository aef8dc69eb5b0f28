"""Sweeps a cross-section along a spine, as ISO/IEC 19775-1 says in 13.3.5."""

from __future__ import annotations

import math

import numpy as np
from numpy.typing import NDArray

from afford.formats.models.numbers import Floats, Integers
from afford.formats.models.opening import Opener
from afford.formats.models.polygons import Drawing, Surface, drawn, grid_corners, normalised
from afford.formats.models.x3d.nodes import Node, Turn
from afford.formats.models.x3d.transforms import turned

_BYTES_PER_POINT = 400
_SQUARE = (1, 1, 1, -1, -1, -1, -1, 1, 1, 1)


def extrusion(node: Node, opener: Opener) -> Drawing:
    section, spine = (
        node.rows("crossSection", 2, _SQUARE),
        node.rows("spine", 3, (0, 0, 0, 0, 1, 0)),
    )
    if len(section) < 2 or len(spine) < 2:
        return Drawing(np.zeros((0, 3)), np.zeros((0, 3), np.int64))
    opener.spend(len(section) * len(spine) * _BYTES_PER_POINT, node.where)
    scales = node.rows("scale", 2) if len(node.rows("scale", 2)) else np.ones((1, 2))
    turns = np.array([turned(turn)[:3] for turn in node.turns("orientation") or [(0, 0, 1, 0)]])
    axes = (_for_each(turns, spine) @ _planes(spine))[:, ::2]
    points = spine[:, None] + (section * _for_each(scales, spine)[:, None]) @ axes

    numbers = np.arange(len(spine) * len(section)).reshape(len(spine), -1)
    # Where it closes, both sides share their points, so that the seam is smoothed too.
    if is_ring := bool((section[0] == section[-1]).all()):
        numbers[:, -1] = numbers[:, 0]
    if np.allclose(points[0], points[-1], rtol=0, atol=1e-9):
        numbers[-1] = numbers[0]
    sides = grid_corners(len(spine), len(section))
    along = np.stack(np.meshgrid(_shares(section), _shares(spine)), axis=-1).reshape(-1, 2)
    corners, sizes, uvs = [numbers.ravel()[sides]], [4] * (len(sides) // 4), [along[sides]]

    outline = np.arange(len(section) - is_ring)
    flat = (section - section.min(axis=0)) / max(np.ptp(section, axis=0).max(), 1e-30)
    for cap, row, order in (("beginCap", 0, outline[::-1]), ("endCap", -1, outline)):
        if node.flag(cap):
            corners.append(numbers[row, order])
            sizes.append(len(order))
            uvs.append(flat[order])
    surface = Surface(points.reshape(-1, 3), np.hstack(corners), np.array(sizes), np.vstack(uvs))
    return drawn(surface, node.angle("creaseAngle", 0), node.flag("ccw"))


def _planes(spine: Floats) -> Floats:
    """The x, y and z axes of the cross-section's plane at each point. Coincident points share."""
    is_new = np.append(True, np.diff(spine, axis=0).any(axis=1))
    points = spine[is_new]
    ahead, behind = np.roll(points, -1, axis=0) - points, np.roll(points, 1, axis=0) - points
    if len(points) > 2 and (points[0] == points[-1]).all():
        ahead[-1], behind[0] = ahead[0], behind[-1]
    else:
        ahead[-1] = behind[0] = 0
    y_axes, z_axes = normalised(ahead - behind), np.cross(normalised(ahead), normalised(behind))
    y_axes = np.where(y_axes.any(axis=1, keepdims=True), y_axes, normalised(ahead))
    bends = np.linalg.norm(z_axes, axis=1) > 1e-7
    if not bends.any():
        return np.tile(_upright_to(y_axes[0]), (len(spine), 1, 1))
    z_axes = normalised(z_axes)[_latest(bends)]
    flips = np.where((z_axes[1:] * z_axes[:-1]).sum(axis=1) < 0, -1, 1)
    z_axes[1:] *= np.cumprod(flips)[:, None]
    planes = np.stack([normalised(np.cross(y_axes, z_axes)), y_axes, z_axes], axis=1)
    return np.asarray(planes[np.cumsum(is_new) - 1])


def _latest(is_defined: NDArray[np.bool_]) -> Integers:
    """For each place, the last defined one up to it, or else the first of all."""
    places = np.where(is_defined, np.arange(len(is_defined)), is_defined.argmax())
    return np.maximum.accumulate(places)


def _upright_to(direction: Floats) -> Floats:
    """The axes after the least turn that takes +Y along a straight spine."""
    x, y, z = direction.tolist()
    across = math.hypot(x, z)
    x, z = (z / across, -x / across) if across > 1e-12 else (1.0, 0.0)
    turn: Turn = x, 0.0, z, math.atan2(across, y)
    return np.array(turned(turn)[:3])


def _for_each(values: Floats, spine: Floats) -> Floats:
    return values[np.minimum(np.arange(len(spine)), len(values) - 1)]


def _shares(line: Floats) -> Floats:
    lengths = np.append(0, np.cumsum(np.linalg.norm(np.diff(line, axis=0), axis=1)))
    return np.asarray(lengths / max(lengths[-1], 1e-30))
