"""Frames as glTF has them: a translation, a rotation and a scale, and never a shear."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from afford.space.channels import Numbers, rotation_about
from afford.space.frames import Frame, Vector
from afford.space.tilts import quaternion


class Transform(NamedTuple):
    """`rotation` is a quaternion: x, y, z, w."""

    translation: Numbers = (0.0, 0.0, 0.0)
    rotation: Numbers = (0.0, 0.0, 0.0, 1.0)
    scale: Numbers = (1.0, 1.0, 1.0)

    @property
    def entry(self) -> dict[str, Any]:
        given = zip(self._fields, self, Transform(), strict=True)
        return {key: list(value) for key, value, usual in given if value != usual}


def transforms_of(frame: Frame) -> list[Transform]:
    """One, or for a sheared frame an outer and an inner. A mirror is a negative scale along X."""
    matrix, translation = np.array(frame[:3], float).T, _tidy(frame.position)
    scale = np.linalg.norm(matrix, axis=0)
    if scale.all():
        scale[0] *= -1 if np.linalg.det(matrix) < 0 else 1
        axes = matrix / scale
        if np.abs(axes.T @ axes - np.eye(3)).max() < 1e-5:
            return [Transform(translation, _quaternion(axes), _tidy(scale))]
    outer, scale, inner = np.linalg.svd(matrix)
    for axes in (outer, inner.T):
        if np.linalg.det(axes) < 0:
            axes[:, 0] *= -1
            scale[0] *= -1
    rest = Transform(rotation=_quaternion(inner))
    return [Transform(translation, _quaternion(outer), _tidy(scale)), rest]


def about(axis: Vector, degrees: float) -> Numbers:
    return normalised(rotation_about(*axis, math.radians(degrees)))


def product(outer: Numbers, inner: Numbers) -> Numbers:
    (a, b, c, d), (x, y, z, w) = outer, inner
    return normalised(
        [
            d * x + a * w + b * z - c * y,
            d * y - a * z + b * w + c * x,
            d * z + a * y - b * x + c * w,
            d * w - a * x - b * y - c * z,
        ]
    )


def normalised(rotation: Sequence[float]) -> Numbers:
    length = math.hypot(*rotation)
    return _tidy([each / length for each in rotation]) if length else Transform().rotation


def _quaternion(axes: NDArray[Any]) -> Numbers:
    w, x, y, z = quaternion(Frame(*map(tuple, axes.T.tolist())))
    return normalised((x, y, z, w))


def _tidy(numbers: Sequence[float] | NDArray[Any]) -> Numbers:
    return tuple(float(f"{each:.12g}") + 0.0 for each in numbers)
