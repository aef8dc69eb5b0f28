"""Reads attention points, and makes more of them from tagged faces."""

from __future__ import annotations

import itertools
import math
from collections import defaultdict
from collections.abc import Iterator

from afford.errors import AffordError
from afford.formats.document import Node
from afford.formats.grafting import Graft
from afford.model.attention import USUAL_SALIENCE, AttentionPoint
from afford.model.scene import AXES, Scene
from afford.space.frames import ORIGIN, Bounds, Vector, cross, dot, plus, unit
from afford.space.meshes import Mesh

_SQUARE_ON = math.cos(math.radians(46))
_SLIVER = 0.1

_Face = tuple[Vector, Vector]
"""Its middle, and its normal, which is as long as its area."""


def read_attention(physical: Node, scene: Scene, graft: Graft) -> Iterator[AttentionPoint]:
    for name, node in physical["attention"].entries():
        part = node.get("part")
        frame = scene.frames[part] if part else scene.top_frame
        position = (
            frame.apply(node.get("position")) if node["position"].value else scene.middle(part)
        )
        normal = unit(frame.direct(AXES[node.get("facing")])) if node["facing"].value else None
        yield _point(name, node, position, normal)
    for name, node in physical["faces"].entries():
        if name in (physical["attention"].value or ()):
            raise AffordError(f"'{name}' is an attention point too. Rename one.", node.start)
        for number, (middle, normal) in enumerate(_by_direction(_faces(node, scene, graft), node)):
            yield _point(f"{name}_{number + 1}" if number else name, node, middle, normal)


def _point(name: str, node: Node, position: Vector, normal: Vector | None) -> AttentionPoint:
    salience, tag = node.get("salience", USUAL_SALIENCE), " ".join(node.get("tag", "").split())
    marks = node.get("monitor", False), node.get("tells", ())
    return AttentionPoint(name, position, node.get("part"), normal, salience, tag, *marks)


def _faces(node: Node, scene: Scene, graft: Graft) -> list[_Face]:
    """With neither `sides` nor `triangles`, all of the part's."""
    parts = [part for part in graft.painted_with(node.get("part")) if part in scene.part_bounds]
    meshes = [(p, shape) for p in parts if isinstance(shape := scene.parts[p].shape, Mesh)]
    faces = [face for part, mesh in meshes for face in _triangles(scene, part, mesh)]
    if node["triangles"].value:
        if not meshes:
            raise AffordError("only a model's node has `triangles`. Write `sides`.", node.start)
        for ends in (ends for ends in node["triangles"] if max(ends.plain()) >= len(faces)):
            raise AffordError(f"this part has the triangles 0 to {len(faces) - 1}", ends.where)
        spans = node.get("triangles")
        faces = [face for n, face in enumerate(faces) if any(min(s) <= n <= max(s) for s in spans)]
    elif not meshes:
        faces = [face for part in parts for face in _sides(scene.part_bounds[part])]
    sides = [AXES[side] for side in node.get("sides", ())]
    return [f for f in faces if not sides or any(dot(unit(f[1]), s) > _SQUARE_ON for s in sides)]


def _triangles(scene: Scene, part: str, mesh: Mesh) -> Iterator[_Face]:
    frame = scene.frames[part]
    handedness = math.copysign(0.5, dot(frame.x_axis, cross(frame.y_axis, frame.z_axis)))
    for corners in mesh.resting[mesh.indices[: mesh.triangles]].tolist():
        a, b, c = map(frame.apply, corners)
        normal = cross(plus(b, a, -1), plus(c, a, -1))
        yield plus(ORIGIN, plus(plus(a, b), c), 1 / 3), plus(ORIGIN, normal, handedness)


def _sides(bounds: Bounds) -> Iterator[_Face]:
    for axis in AXES.values():
        depth = abs(dot(bounds.size, axis))
        area = math.prod(side for side, way in zip(bounds.size, axis, strict=True) if not way)
        yield plus(bounds.centre, axis, depth / 2), plus(ORIGIN, axis, area)


def _by_direction(faces: list[_Face], node: Node) -> Iterator[tuple[Vector, Vector]]:
    """The middle and normal of those that look one way. A label round a bottle has several."""
    groups: dict[Vector, list[_Face]] = defaultdict(list)
    for middle, normal in faces:
        groups[max(AXES.values(), key=lambda axis: dot(axis, normal))].append((middle, normal))
    areas = {axis: sum(math.hypot(*normal) for _, normal in each) for axis, each in groups.items()}
    if not any(areas.values()):
        raise AffordError("no face of the part is as this says", node.start)
    ranked = sorted(areas, key=lambda axis: -round(areas[axis], 9))
    for axis in itertools.takewhile(lambda a: areas[a] > _SLIVER * areas[ranked[0]], ranked):
        centre = direction = ORIGIN
        for middle, normal in groups[axis]:
            centre = plus(centre, middle, math.hypot(*normal) / areas[axis])
            direction = plus(direction, normal)
        yield centre, unit(direction)
