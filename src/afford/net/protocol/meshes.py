"""A mesh as bytes, which a page can hand to its graphics card as they are."""

from __future__ import annotations

import struct

from afford.space.meshes import Mesh

HAS_NORMALS, HAS_UVS, HAS_COLORS = 1, 2, 4
MOST_FOR_SHORT_INDICES = 65_535
"""Vertices. WebGL takes the index 65,535 itself as a break."""


def packed(mesh: Mesh) -> list[memoryview]:
    """In pieces, which mostly share the mesh's own memory."""
    vertices, skin = len(mesh.positions), mesh.skin
    extras = {HAS_NORMALS: mesh.normals, HAS_UVS: mesh.uvs, HAS_COLORS: mesh.colors}
    present = {flag: array for flag, array in extras.items() if array is not None}
    binds = [n for frame in skin.inverse_binds for axis in frame for n in axis] if skin else []
    counts = vertices, *mesh.indices.shape, sum(present), len(binds) // 12
    arrays = [
        *(array.astype("<f4", "C", copy=False) for array in (mesh.positions, *present.values())),
        *([skin.weights.astype("<f4", "C", copy=False)] if skin else []),
        *([skin.joints.astype("<u2", "C", copy=False)] if skin else []),
        mesh.indices.astype("<u4" if vertices > MOST_FOR_SHORT_INDICES else "<u2", "C", copy=False),
    ]
    head = struct.pack(f"<5I{len(binds)}f", *counts, *binds)
    return [memoryview(head), *(array.data.cast("B") for array in arrays)]
