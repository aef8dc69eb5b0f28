"""Binds a glTF mesh's vertices to bones, and finds where they rest."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from afford.errors import AffordError
from afford.formats.models.building import frame_of, matrix_of
from afford.formats.models.gltf.schema import entry
from afford.formats.models.gltf.storage import Storage
from afford.space.frames import Frame
from afford.space.meshes import Skin

_BYTES_A_BONE = 600


class Skeleton:
    """`names` are those of the scene's nodes, by number, and `placed` has their frames."""

    def __init__(
        self, storage: Storage, index: int, names: Mapping[int, str], placed: Mapping[str, Frame]
    ) -> None:
        self._storage, self._where = storage, f"{storage.where}: skin {index}"
        skin = entry(storage.gltf.skins, index, "skin", storage.where)
        storage.spend(_BYTES_A_BONE * len(skin.joints))
        if absent := [joint for joint in skin.joints if joint not in names]:
            raise AffordError(f"its joint, node {absent[0]}, is not in the scene", self._where)
        self._bones = tuple(names[joint] for joint in skin.joints)
        binds = self._inverse_binds(skin.inverse_bind_matrices)
        self._binds = tuple(frame_of(self._where, matrix) for matrix in binds)
        posed = (placed[bone].compose(b) for bone, b in zip(self._bones, self._binds, strict=True))
        self._posed = np.array([matrix_of(frame)[:3] for frame in posed])

    def bind(self, joints: NDArray[Any], weights: NDArray[Any]) -> Skin:
        """Keeps each vertex's four heaviest bones."""
        self._storage.spend(_BYTES_A_BONE * len(self._bones))
        if weights.shape[1] > 4:
            heaviest = np.argsort(-weights.astype(float), axis=1, kind="stable")[:, :4]
            joints, weights = (np.take_along_axis(a, heaviest, 1) for a in (joints, weights))
        weights = np.maximum(weights, 0).astype(np.float32)
        weights[weights.sum(axis=1) == 0, 0] = 1
        joints = np.where(weights > 0, joints, 0)
        if (beyond := joints[(joints < 0) | (joints >= len(self._bones))]).size:
            raise AffordError(
                f"joint {beyond[0]} is out of range: there are {len(self._bones)}", self._where
            )
        weights /= weights.sum(axis=1, keepdims=True)
        return Skin(self._bones, self._binds, joints.astype(np.uint16), weights)

    def resting(self, skin: Skin, positions: NDArray[Any]) -> NDArray[np.float64]:
        points = np.column_stack([positions, np.ones(len(positions))])
        rest = np.zeros((len(points), 3))
        for joints, weights in zip(skin.joints.T, skin.weights.T, strict=True):
            rest += np.einsum("vij,vj,v->vi", self._posed[joints], points, weights)
        return rest

    def _inverse_binds(self, accessor: int | None) -> NDArray[Any]:
        count = len(self._bones)
        if accessor is None:
            return np.tile(np.eye(4), (count, 1, 1))
        rows = self._storage.array(accessor, "inverseBindMatrices", "MAT4")
        if len(rows) < count:
            raise AffordError(f"it has {count} joints, but matrices for {len(rows)}", self._where)
        return rows[:count].reshape(-1, 4, 4).transpose(0, 2, 1)
