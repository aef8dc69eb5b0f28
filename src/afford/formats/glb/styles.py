"""How each part is drawn, given an item's looks, channels and joints."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from afford.formats.glb.transforms import Transform, about, normalised, product, transforms_of
from afford.model.mechanics import Joint, Light
from afford.model.scene import Channels, Part, Scene, color_for
from afford.space.channels import TRANSFORM
from afford.space.frames import Vector
from afford.space.meshes import Lettering, Mesh, Paint

_PLAIN_COLOR = "#b9b2a6"


@dataclass(frozen=True)
class Moment:
    """An item's state, as far as it shows. With nothing given, its kind at rest."""

    looks: Collection[str] = ()
    channels: Channels = field(default_factory=dict)
    joints: Mapping[str, float] = field(default_factory=dict)
    item: str = ""


@dataclass(frozen=True)
class Style:
    """`inner` follows `transform` where the part's frame is sheared."""

    transform: Transform
    inner: Sequence[Transform]
    paint: Paint
    visible: bool
    light: Light | None


def style_of(scene: Scene, part: Part, moment: Moment) -> Style:
    for look in scene.looks:
        if look.name in moment.looks and part.name in look.parts:
            changes = look.parts[part.name]._asdict()
            part = replace(part, **{key: new for key, new in changes.items() if new is not None})
    part = replace(part, color=part.color and color_for(part.color, moment.item))
    light = part.light if part.light and part.light.strength and part.light.range else None
    transform, *inner = transforms_of(part.frame)
    given = {
        c: moment.channels[part.name, c] for c in TRANSFORM if (part.name, c) in moment.channels
    }
    transform = transform._replace(**given)
    transform = transform._replace(rotation=normalised(transform.rotation))
    if part.joint and (position := moment.joints.get(part.name)):
        transform = jointed(transform, part.joint, position)
    return Style(transform, inner, _paint_of(part, light, moment.channels), part.visible, light)


def jointed(transform: Transform, joint: Joint, position: float) -> Transform:
    if joint.sort == "slider":
        pairs = zip(transform.translation, joint.axis, strict=True)
        return transform._replace(translation=tuple(at + way * position for at, way in pairs))
    turn = about(joint.axis, position)
    return transform._replace(rotation=product(turn, transform.rotation))


def rgb(color: str) -> Vector:
    digits = color[1:] if len(color) > 4 else "".join(digit * 2 for digit in color[1:])
    red, green, blue = bytes.fromhex(digits)[:3]
    return red / 255, green / 255, blue / 255


def _paint_of(part: Part, light: Light | None, channels: Channels) -> Paint:
    paint = part.shape.paint if isinstance(part.shape, Mesh) else Paint(rgb(_PLAIN_COLOR))
    color = channels.get((part.name, "color"), rgb(part.color) if part.color else paint.color)
    if paint.lettering and (part.name, "text") in channels:
        paint = paint._replace(
            lettering=Lettering(channels[part.name, "text"], paint.lettering.align)
        )
    return paint._replace(color=color, emissive=rgb(light.color) if light else paint.emissive)
