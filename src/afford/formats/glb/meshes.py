"""Shapes as glTF's meshes, and their skins."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from afford.formats.glb.container import INDICES, VERTICES, Container, Entry
from afford.formats.glb.materials import material_of
from afford.formats.tessellation import Surface, surface_of
from afford.space.meshes import Mesh, Paint, Skin
from afford.space.shapes import Shape
from afford.space.tubes import Tubes

_MODES = {1: 0, 2: 1, 3: 4}
"""Points, lines and triangles, by their corners."""


class Meshes:
    """A shape's arrays are worked out and written once, in however many colours it comes."""

    def __init__(self, container: Container) -> None:
        self._container = container
        self._primitives: dict[Shape, Entry | None] = {}

    def mesh(self, shape: Shape, paint: Paint) -> int | None:
        """None for a shape with no surface."""
        if shape not in self._primitives:
            self._primitives[shape] = self._primitive(shape)
        if (primitive := self._primitives[shape]) is None:
            return None
        if "TEXCOORD_0" not in primitive["attributes"]:
            paint = paint._replace(texture=None, lettering=None)
        painted = primitive | {"material": material_of(self._container, paint)}
        return self._container.add("meshes", {"primitives": [painted]})

    def skin(self, skin: Skin, bones: Sequence[int]) -> int:
        columns = np.zeros((len(bones), 4, 4))
        columns[:, :, :3], columns[:, 3, 3] = skin.inverse_binds, 1
        matrices = self._container.accessor(columns)
        return self._container.add(
            "skins", {"joints": list(bones), "inverseBindMatrices": matrices}
        )

    def _primitive(self, shape: Shape) -> Entry | None:
        assert not isinstance(shape, Tubes)
        surface: Mesh | Surface = shape if isinstance(shape, Mesh) else surface_of(shape)
        if not len(surface.indices):
            return None
        arrays: dict[str, Any] = {"POSITION": surface.positions, "NORMAL": _unit(surface.normals)}
        if isinstance(shape, Mesh):
            colors = None if shape.colors is None else shape.colors.clip(0, 1)
            arrays |= {"TEXCOORD_0": shape.uvs, "COLOR_0": colors}
            arrays |= _influences(shape.skin) if shape.skin else {}
        width = np.uint16 if len(surface.positions) < 2**16 else np.uint32
        return {
            "attributes": {
                name: self._container.accessor(rows, VERTICES, bounded=name == "POSITION")
                for name, rows in arrays.items()
                if rows is not None
            },
            "indices": self._container.accessor(surface.indices.astype(width).ravel(), INDICES),
            "mode": _MODES[surface.indices.shape[1]],
        }


def _unit(normals: NDArray[np.float32] | None) -> NDArray[Any] | None:
    """glTF allows no other length, and what has none may as well point up."""
    if normals is None:
        return None
    lengths = np.linalg.norm(normals.astype(float), axis=1, keepdims=True)
    return np.where(lengths > 0, normals / np.maximum(lengths, 1e-300), (0, 1, 0))


def _influences(skin: Skin) -> dict[str, NDArray[Any]]:
    """glTF wants a vertex to name each bone once, with weights that add up to 1."""
    joints, weights = skin.joints.astype(np.uint16), skin.weights.astype(float).clip(0)
    for first, second in itertools.combinations(range(4), 2):
        same = joints[:, first] == joints[:, second]
        weights[same, first] += weights[same, second]
        weights[same, second] = 0
    weights[~weights.any(axis=1), 0] = 1
    joints[weights == 0] = 0
    return {"JOINTS_0": joints, "WEIGHTS_0": weights / weights.sum(axis=1, keepdims=True)}
