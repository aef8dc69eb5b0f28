"""Describes a part's mesh to a page, which fetches the arrays and the image apart."""

from __future__ import annotations

from collections.abc import Iterator

from afford.formats.skinning import drawn_part
from afford.model.scene import Scene
from afford.net.protocol import state
from afford.space.frames import Bounds
from afford.space.meshes import Mesh, Paint, Texture


def surface_of(mesh: Mesh, bones: tuple[str, ...]) -> state.Surface:
    return state.Surface(mesh.digest, Bounds.around(mesh.outer), _paint(mesh.paint), bones)


def assets_of(scene: Scene) -> Iterator[tuple[str, Mesh | Texture]]:
    """With their digests."""
    for part in scene.parts.values():
        if isinstance(mesh := drawn_part(scene, part).shape, Mesh):
            yield mesh.digest, mesh
            if texture := mesh.paint.texture:
                yield texture.digest, texture


def _paint(paint: Paint) -> state.Paint:
    texture = paint.texture
    return state.Paint(
        paint.color,
        paint.opacity,
        paint.alpha,
        paint.emissive if any(paint.emissive) else None,
        paint.is_unlit,
        state.Texture(texture.digest, texture.repeats, texture.is_smooth) if texture else None,
        state.Lettering(*paint.lettering) if paint.lettering else None,
    )
