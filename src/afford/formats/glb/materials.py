"""Paint as glTF's materials, textures and images."""

from __future__ import annotations

import functools
import io
from collections.abc import Iterable

from PIL import Image, ImageDraw, ImageFont

from afford.formats.glb.container import Container, Entry
from afford.space.meshes import Lettering, Paint, Texture

_NEAREST, _LINEAR, _MIPMAPPED = 9728, 9729, 9987
_CLAMP, _REPEAT = 33071, 10497
_LINE_PIXELS, _MOST_PIXELS = 64, 2048
_MOST_LINES, _MOST_LETTERS = 200, 500


def material_of(container: Container, paint: Paint) -> int:
    surface: Entry = {
        "baseColorFactor": [*linear(paint.color), _share(paint.opacity)],
        "metallicFactor": 0,
        "roughnessFactor": 0.9,
    }
    entry: Entry = {"pbrMetallicRoughness": surface, "doubleSided": True}
    if texture := (_lettered(paint.lettering) if paint.lettering else paint.texture):
        surface["baseColorTexture"] = {"index": _texture_of(container, texture)}
    if paint.alpha != "opaque":
        entry["alphaMode"] = paint.alpha.upper()
    elif paint.opacity < 1 or paint.lettering:
        entry["alphaMode"] = "BLEND"
    if any(paint.emissive):
        entry["emissiveFactor"] = linear(paint.emissive)
    if paint.is_unlit:
        entry["extensions"] = {"KHR_materials_unlit": {}}
    return container.add("materials", entry)


def linear(srgb: Iterable[float]) -> list[float]:
    shares = map(_share, srgb)
    return [round(c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4, 6) for c in shares]


def _share(number: float) -> float:
    return max(0.0, min(1.0, float(number)))


def _texture_of(container: Container, texture: Texture) -> int:
    across, down = (_REPEAT if repeats else _CLAMP for repeats in texture.repeats)
    near, far = (_LINEAR, _MIPMAPPED) if texture.is_smooth else (_NEAREST, _NEAREST)
    sampler = {"magFilter": near, "minFilter": far, "wrapS": across, "wrapT": down}
    image = {"bufferView": container.view(texture.data), "mimeType": texture.mime}
    numbers = container.add("samplers", sampler), container.add("images", image)
    return container.add("textures", dict(zip(("sampler", "source"), numbers, strict=True)))


@functools.lru_cache(maxsize=64)
def _lettered(lettering: Lettering) -> Texture:
    """White on nothing, so that the paint gives the letters their colour."""
    lines = [" ".join(s[:_MOST_LETTERS].splitlines()) for s in lettering.lines[:_MOST_LINES]] or [
        ""
    ]
    pitch = min(
        _LINE_PIXELS, _MOST_PIXELS // len(lines), 8 * _MOST_PIXELS // len(max(lines, key=len) + " ")
    )
    font = ImageFont.load_default(0.8 * pitch)
    widths = [font.getlength(line) for line in lines]
    cover = Image.new("L", (int(max(widths)) + 2, pitch * len(lines)))
    share = {"left": 0.0, "center": 0.5, "right": 1.0}[lettering.align]
    for number, (line, width) in enumerate(zip(lines, widths, strict=True)):
        place = (cover.width - width) * share, number * pitch
        ImageDraw.Draw(cover).text(place, line, fill=255, font=font)
    cover = cover.resize((min(cover.width, _MOST_PIXELS), cover.height))
    image = Image.new("RGBA", cover.size, "white")
    image.putalpha(cover)
    image.save(data := io.BytesIO(), "PNG")
    return Texture(repr(lettering), data.getvalue(), "image/png", (False, False))
