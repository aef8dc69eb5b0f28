"""Makes the mesh of a Shape, once for all that are alike."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import replace

from afford.formats.models.building import WHITE, linear, mesh_of
from afford.formats.models.polygons import Drawing
from afford.formats.models.x3d.documents import Documents
from afford.formats.models.x3d.extrusion import extrusion
from afford.formats.models.x3d.lettering import lettering_of, text_panel
from afford.formats.models.x3d.nodes import Node
from afford.formats.models.x3d.paints import Paints, mapped, texture_transform_of
from afford.formats.models.x3d.primitives import PRIMITIVES
from afford.formats.models.x3d.sets import SETS
from afford.space.meshes import Mesh

_DRAWERS = PRIMITIVES | SETS | {"Text": text_panel}
GEOMETRIES = (*_DRAWERS, "Extrusion")


def geometry_of(shape: Node) -> Node | None:
    return shape.child("geometry", *GEOMETRIES)


class Shapes:
    def __init__(self, documents: Documents) -> None:
        self._opener = documents.opener
        self._paints = Paints(documents)
        self._drawings: dict[Hashable, Drawing] = {}
        self._unpainted: dict[Hashable, Mesh | None] = {}
        self._meshes: dict[Node, Mesh | None] = {}

    def mesh(self, shape: Node) -> Mesh | None:
        if shape not in self._meshes:
            geometry = geometry_of(shape)
            self._meshes[shape] = self._painted(shape, geometry) if geometry else None
        return self._meshes[shape]

    def _painted(self, shape: Node, geometry: Node) -> Mesh | None:
        lists = (node.own_content for nodes in geometry.nodes.values() for node in nodes)
        content = geometry.own_content, *lists
        drawing = self._drawing(content, geometry)
        paint = self._paints.of(shape, has_faces=drawing.indices.shape[1] == 3)
        if drawing.colors is not None:
            paint = paint._replace(color=WHITE)
        if geometry.type == "Text":
            paint = paint._replace(texture=None, lettering=lettering_of(geometry))
        transform = texture_transform_of(shape) if paint.texture else None
        uvs = drawing.uvs if paint.texture or paint.lettering else None
        key = content, uvs is None, transform and transform.own_content
        if key not in self._unpainted:
            self._opener.spend(drawing.points.nbytes + drawing.indices.nbytes // 2, shape.where)
            self._unpainted[key] = mesh_of(
                geometry.where,
                drawing.points,
                drawing.indices,
                normals=drawing.normals,
                uvs=None if uvs is None else mapped(uvs, transform),
                colors=None if drawing.colors is None else linear(drawing.colors),
            )
        mesh = self._unpainted[key]
        return mesh and replace(mesh, paint=paint)

    def _drawing(self, content: Hashable, geometry: Node) -> Drawing:
        if content not in self._drawings:
            drawer = _DRAWERS.get(geometry.type)
            drawing = drawer(geometry) if drawer else extrusion(geometry, self._opener)
            self._drawings[content] = drawing
        return self._drawings[content]
