"""A kind as one GLB: its picture for any viewer, and its manual and sources for Afford."""

from __future__ import annotations

from afford.formats import packing
from afford.formats.glb.animations import animate
from afford.formats.glb.container import Container
from afford.formats.glb.figures import Figures
from afford.formats.glb.sources import sources_of
from afford.formats.glb.styles import Moment
from afford.model.kind import Kind
from afford.model.mechanics import Motion
from afford.motion.repertoire import repertoire_of
from afford.world.manuals import manual_of


def write_kind(kind: Kind) -> bytes:
    container = Container()
    root = container.node(None, {"name": kind.name})
    parts = Figures(container).draw(root, kind.scene, Moment(), {})
    animate(container, kind.scene, _motions(kind), root, parts)
    extras = packing.pack(manual_of(kind).as_dict(), sources_of(kind), container.view)
    return container.as_bytes(kind.name, [root], extras)


def _motions(kind: Kind) -> list[Motion]:
    """Its own, and its rig's clips."""
    clips = repertoire_of(kind.rig).clips if kind.rig else {}
    played = (Motion(name, seconds, {}, tracks=tracks) for name, (seconds, tracks) in clips.items())
    return [*kind.scene.motions.values(), *played]
