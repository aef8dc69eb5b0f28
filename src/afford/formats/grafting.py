"""Makes parts of a kind's models' nodes, and binds the kind's own entries to them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from afford.errors import AffordError, suggest
from afford.formats.document import Node
from afford.formats.layers import Model
from afford.formats.physical_schema import SHAPES
from afford.logic.sexpr import slug
from afford.model.scene import Part
from afford.space.channels import Track
from afford.space.frames import Frame
from afford.space.meshes import Mesh

PLACING = ("position", "turn", "rotation", "scale")
_OF_MESHES = ("color", "friction", "bounce", "belt")
_PAINTING = ("color", "text")


class Graft:
    """`entries` has one for every part, as if the kind's file had written them all.

    Parts that no file can name have a space in their names.
    """

    def __init__(self, parts: Node, models: Mapping[str, Model]) -> None:
        self.entries = dict(parts.entries())
        self.bases: dict[str, Frame] = {}
        """What a part's own placing comes after."""
        self.clips: dict[str, tuple[float, tuple[Track, ...]]] = {}
        self._meshes: dict[str, tuple[Mesh, str]] = {}
        self._painted: dict[str, list[str]] = {}
        self._undoing: dict[str, str] = {}
        for name, model in models.items():
            self._add(name, model)
        for name, entry in list(self.entries.items()):
            if entry["node"].value is not None:
                self._insert(name, entry)
        for name, meshes in self._painted.items():
            self._hand_down(self.entries[name], [mesh for mesh in meshes if mesh != name])
        for model in models.values():
            self.clips |= {
                model.prefix + clip.name: (clip.seconds, self._tracks(clip.tracks, model.prefix))
                for clip in model.asset.clips
            }

    def painted_with(self, part: str) -> list[str]:
        """The parts that have its meshes, or for a model's part all of them."""
        return self._painted.get(part, [part])

    def finished(self, part: Part, earlier: Mapping[str, Part]) -> Part:
        """With its node's frame and mesh."""
        if pivot := self._undoing.get(part.name):
            return replace(part, frame=earlier[pivot].frame.inverse)
        if part.name in self.bases:
            part = replace(part, frame=self.bases[part.name].compose(part.frame))
        if part.name not in self._meshes:
            return part
        mesh, prefix = self._meshes[part.name]
        bones = tuple(prefix + bone for bone in mesh.skin.bones) if mesh.skin else ()
        return replace(part, shape=mesh, bones=bones)

    def _add(self, holder: str, model: Model) -> None:
        asset, prefix, where = model
        entry = self.entries[holder]
        _refuse_shape(holder, entry, "a model")
        if any(prefix + node.name == holder for node in asset.nodes):
            # The name is then the node's, and the placing stays with the whole.
            of_the_whole = (*PLACING, "parent", "model", "color")
            self.entries[holder] = entry.holding(
                {k: n for k, n in entry.entries() if k not in of_the_whole}
            )
            holder = f"{holder} model"
            self.entries[holder] = entry.holding(
                {k: n for k, n in entry.entries() if k in of_the_whole}
            )
        every: list[str] = []
        for node in asset.nodes:
            name = prefix + node.name
            own = self.entries.get(name) or Node({}, where)
            for shape in (s for s in SHAPES if own[s].value is not None and own[s].is_in_library):
                raise AffordError(
                    f"this model has a node '{name}', and the kind inherits a {shape} so named. "
                    f"Write `{name}: null` under `parts`, or inherit from a kind without parts.",
                    where,
                )
            _refuse_shape(name, own, "a node of the model")
            if own["parent"].value is not None or own["model"].value is not None:
                raise AffordError(
                    f"'{name}' is a node of a model, which places it. Use another name.", own.start
                )
            parent = prefix + node.parent if node.parent else holder
            self._set(name, own, parent=parent, visible=own.get("visible", node.visible))
            self.bases[name] = node.frame
            names = (
                [name]
                if len(node.meshes) == 1
                else [f"{name} {n + 1}" for n in range(len(node.meshes))]
            )
            for each, mesh in zip(names, node.meshes, strict=True):
                self._meshes[each] = mesh, prefix
                if each != name:
                    self._set(each, Node({}, where), parent=name)
                if not mesh.triangles:
                    self._set(each, self.entries[each], solid=False)
            if names:
                self._painted[name] = names
            every += names
        self._painted[holder] = every

    def _insert(self, name: str, entry: Node) -> None:
        """The node keeps its own frame, so that its clips still fit."""
        target = slug(entry["node"].spelled)
        if target not in self.bases or name in self.bases:
            problem = (
                f"'{name}' is a node itself" if name in self.bases else f"unknown node '{target}'"
            )
            advice = suggest(target, self.bases) if name not in self.bases else "Use another name."
            raise AffordError(f"{problem}. {advice}", entry["node"].where)
        self._set(name, entry, parent=self.entries[target].get("parent"))
        self._set(f"{name} undone", Node({}, entry.where), parent=name)
        self._set(target, self.entries[target], parent=f"{name} undone")
        self.bases[name], self._undoing[f"{name} undone"] = self.bases[target], name

    def _hand_down(self, entry: Node, meshes: list[str]) -> None:
        passed = {key: node for key, node in entry.entries() if key in _OF_MESHES}
        painting = {key: node for key, node in entry["follows"].entries() if key in _PAINTING}
        passed |= {"follows": entry.holding(painting)} if painting else {}
        for name in meshes:
            own = self.entries[name]
            self.entries[name] = own.holding(passed | own.value)
        if meshes and "mass" in entry.value:
            self.entries[meshes[0]].value["mass"] = entry.value.pop("mass")

    def _tracks(self, tracks: tuple[Track, ...], prefix: str) -> tuple[Track, ...]:
        return tuple(
            track._replace(part=part)
            for track in tracks
            for part in (
                self.painted_with(prefix + track.part)
                if track.channel in _PAINTING
                else [prefix + track.part]
            )
        )

    def _set(self, name: str, entry: Node, **keys: object) -> None:
        self.entries[name] = entry.holding(
            entry.value | {k: Node(v, entry.where) for k, v in keys.items()}
        )


def _refuse_shape(name: str, entry: Node, what: str) -> None:
    for shape in (shape for shape in SHAPES if entry[shape].value is not None):
        raise AffordError(
            f"'{name}' is {what}, so it cannot be a {shape} too. Make two parts of it.",
            entry[shape].start,
        )
