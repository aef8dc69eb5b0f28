"""What every reader gives: named nodes with meshes, clips, and the behaviour that the file had."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from afford.logic.formula import Value
from afford.logic.sexpr import NAME, slug
from afford.space.channels import Track
from afford.space.frames import Frame
from afford.space.meshes import Mesh

Layer = Mapping[str, Any]
"""A piece of a kind's file, as plain data, which the kind is merged over.

`@` goes before each name that the model brings (of a node, clip, motion, zone, accesspoint, value,
symbol or trigger), wherever it stands, in formulas and scripts too. It gives way to a prefix in a
kind with several models, and otherwise to nothing. `@@` is an `@` of the file's own.
"""


class ModelNode(NamedTuple):
    """It becomes a part. `name` is from `Names`, and `spelled` is the file's own, if it gave one.

    `frame` is relative to the parent, and has no shear. A skinned mesh hangs from a node without a
    parent and with the identity, since its bones alone place it.
    """

    name: str
    parent: str | None
    frame: Frame = Frame()
    meshes: tuple[Mesh, ...] = ()
    spelled: str = ""
    visible: bool = True


class Clip(NamedTuple):
    """A motion plays it with `clip: NAME`. Its tracks name nodes, with no `@`."""

    name: str
    seconds: float
    tracks: tuple[Track, ...]
    spelled: str = ""


class Field(NamedTuple):
    """A node's field as an item's value. `layer` makes it take effect, once a kind names it."""

    value: str
    start: Value
    layer: Layer = {}  # noqa: RUF012 (a tuple's default, never written to)


@dataclass(frozen=True, eq=False)
class Asset:
    """In the file's own axes and units. `nodes` has each parent before its children.

    `up` is the axis that its format says is up. `fields` are by `node.field`, in lower case. Every
    node has the fields translation, rotation and scale without their being listed.
    """

    nodes: tuple[ModelNode, ...]
    clips: tuple[Clip, ...] = ()
    up: str = "y"
    layer: Layer = field(default_factory=dict)
    fields: Mapping[str, Field] = field(default_factory=dict)


class Names:
    """Turns a file's names into distinct ones that a kind's file can spell."""

    def __init__(self) -> None:
        self._counts: dict[str, int] = {}

    def unique(self, spelled: str, otherwise: str = "node") -> str:
        stem = slug(spelled) or otherwise
        name = stem = (
            stem
            if NAME.fullmatch(stem)
            else f"{otherwise}_{stem.encode('ascii', 'ignore').decode()}"
        )
        while name in self._counts:
            self._counts[stem] += 1
            name = f"{stem}_{self._counts[stem]}"
        self._counts[name] = 1
        return name
