"""Geometry and paint from a model's file. Nothing here is changed once it is read."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, NamedTuple

from afford.space.frames import Frame, Vector

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


@dataclass(frozen=True)
class Texture:
    """A PNG or JPEG. `digest` stands for its bytes."""

    digest: str
    data: bytes = field(compare=False, repr=False)
    mime: Literal["image/png", "image/jpeg"]
    repeats: tuple[bool, bool] = (True, True)
    is_smooth: bool = True


class Lettering(NamedTuple):
    """Lines of text that fill a mesh's texture."""

    lines: tuple[str, ...]
    align: Literal["left", "center", "right"] = "left"


class Paint(NamedTuple):
    """Colours are sRGB, from 0 to 1. A texture and a mesh's own colours multiply `color`.

    With `alpha` mask, what is less than half opaque is cut out.
    """

    color: Vector = (0.8, 0.8, 0.8)
    opacity: float = 1.0
    emissive: Vector = (0.0, 0.0, 0.0)
    texture: Texture | None = None
    alpha: Literal["opaque", "mask", "blend"] = "opaque"
    is_unlit: bool = False
    lettering: Lettering | None = None


@dataclass(frozen=True, eq=False)
class Skin:
    """As in glTF: for each vertex, four numbers into `bones`, which name nodes, and weights."""

    bones: tuple[str, ...]
    inverse_binds: tuple[Frame, ...]
    joints: NDArray[np.uint16]
    weights: NDArray[np.float32]


@dataclass(frozen=True)
class Mesh:
    """One paint's worth of triangles, lines or points: `indices` has 3, 2 or 1 columns.

    `digest` stands for all the arrays. `uvs` start at the top left, as in glTF, and `colors` are
    linear RGB. `resting` is where the vertices are before anything moves, which differs from
    `positions` only under a skin. `outer` are the few of them that give its bounds and its hull.
    """

    digest: str
    paint: Paint
    positions: NDArray[np.float32] = field(compare=False, repr=False)
    indices: NDArray[np.uint32] = field(compare=False, repr=False)
    normals: NDArray[np.float32] | None = field(compare=False, repr=False)
    uvs: NDArray[np.float32] | None = field(compare=False, repr=False)
    colors: NDArray[np.float32] | None = field(compare=False, repr=False)
    skin: Skin | None = field(compare=False, repr=False)
    resting: NDArray[np.float32] = field(compare=False, repr=False)
    outer: tuple[Vector, ...] = field(compare=False, repr=False)

    @property
    def triangles(self) -> int:
        return len(self.indices) if self.indices.shape[1] == 3 else 0
