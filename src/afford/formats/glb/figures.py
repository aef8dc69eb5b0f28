"""A kind's scene graph as glTF's nodes."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from afford.formats.glb.container import Container, Entry
from afford.formats.glb.materials import linear
from afford.formats.glb.meshes import Meshes
from afford.formats.glb.styles import Moment, Style, rgb, style_of
from afford.formats.glb.transforms import Transform, transforms_of
from afford.formats.skinning import drawn_part
from afford.model.scene import Part, Scene
from afford.space.frames import ORIGIN, Bounds, Frame
from afford.space.meshes import Mesh, Paint
from afford.space.shapes import Shape, outer_points

_CANDELAS = 1.8
"""For a light of strength 1, as in the browser."""

Remains = Mapping[str, Sequence[tuple[Shape, Frame]]]
"""What is drawn in place of some parts' shapes, in the frame of the item."""


class Placed(NamedTuple):
    """`outer` is the node that `transform` moves, and `inner` the one that carries the rest."""

    outer: int
    inner: int
    transform: Transform


class Figures:
    def __init__(self, container: Container) -> None:
        self._container = container
        self._meshes = Meshes(container)

    def place(self, parent: int | None, name: str, transforms: Sequence[Transform]) -> Placed:
        outer = inner = self._container.node(parent, {"name": name, **transforms[0].entry})
        for transform in transforms[1:]:
            inner = self._container.node(inner, {"name": f"{name} sheared", **transform.entry})
        return Placed(outer, inner, transforms[0])

    def draw(self, root: int, scene: Scene, moment: Moment, remains: Remains) -> dict[str, Placed]:
        """Gives the parts that have nodes."""
        styles = {name: style_of(scene, part, moment) for name, part in scene.parts.items()}
        shown: dict[str | None, None] = {None: None}
        for name, part in scene.parts.items():
            if styles[name].visible and part.parent in shown:
                shown[name] = None
        parts = [drawn_part(scene, part) for name, part in scene.parts.items() if name in shown]
        # A hidden bone still bends its skin.
        bones = {bone for part in parts for bone in part.bones}
        kept = {name for bone in bones for name in scene.chain(bone)}.union(shown)

        above: dict[str | None, int] = {None: root}
        if scene.top_frame != Frame():
            above[None] = self.place(root, "alignment", transforms_of(scene.top_frame)).inner
        placed = {}
        for name, part in scene.parts.items():
            if name in kept:
                style = styles[name]
                placed[name] = self.place(above[part.parent], name, [style.transform, *style.inner])
                above[name] = placed[name].inner
        for part in parts:
            node, style = above[part.name], styles[part.name]
            for shape, frame in remains.get(part.name, ()):
                piece = self.place(root, part.name, transforms_of(frame))
                self._clothe(piece.inner, shape, style.paint)
            if part.shape and part.name not in remains:
                self._clothe(node, part.shape, style.paint, [above[bone] for bone in part.bones])
            self._light(node, part, style)
        for name, point in scene.points.items():
            if point.part in above:
                entry: Entry = {"name": name, **Transform(point.position).entry}
                entry |= {"extras": {"role": point.role}} if point.role else {}
                self._container.node(above[point.part], entry)
        return placed

    def _clothe(self, node: int, shape: Shape, paint: Paint, bones: Sequence[int] = ()) -> None:
        if (mesh := self._meshes.mesh(shape, paint)) is not None:
            self._container.amend(node, {"mesh": mesh})
        if isinstance(shape, Mesh) and shape.skin:
            self._container.amend(node, {"skin": self._meshes.skin(shape.skin, bones)})

    def _light(self, node: int, part: Part, style: Style) -> None:
        if light := style.light:
            lamp = {"type": "point", "color": linear(rgb(light.color)), "range": light.range}
            shining = self._container.light(lamp | {"intensity": _CANDELAS * light.strength})
            middle = Bounds.around(outer_points(part.shape)).centre if part.shape else ORIGIN
            entry = {"name": f"{part.name} light", **Transform(middle).entry, **shining}
            self._container.node(node, entry)
