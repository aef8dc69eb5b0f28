"""Takes a glTF or GLB file apart into its checked JSON and its binary chunk."""

from __future__ import annotations

import json
import struct
from typing import Any

import msgspec

from afford.errors import AffordError, Source, Where
from afford.formats.models.gltf.schema import Gltf, Record

_EXTENSIONS = (
    "EXT_texture_webp",
    "KHR_draco_mesh_compression",
    "KHR_lights_punctual",
    "KHR_materials_emissive_strength",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
)


class _About(Record, frozen=True):
    version: str


class _Needs(Record, frozen=True):
    asset: _About
    extensions_required: tuple[str, ...] = ()


def unpack(data: bytes, where: str) -> tuple[Gltf, bytes]:
    """A GLB is known by its first bytes, whatever its name."""
    is_glb = data[:4] == b"glTF" or (where.lower().endswith(".glb") and b"{" not in data[:8])
    tree, binary = split_glb(data, where) if is_glb else (_json(data, where), b"")
    try:
        _require_known(msgspec.convert(tree, _Needs), where)
        return msgspec.convert(tree, Gltf, strict=False), binary
    except (msgspec.ValidationError, UnicodeError) as error:
        raise AffordError(f"this is not valid glTF: {str(error)[:300]}", where) from None


def split_glb(data: bytes, where: str) -> tuple[dict[str, Any], bytes]:
    """The JSON, and the binary chunk, which is empty if there is none."""
    if data[:4] != b"glTF" or len(data) < 12:
        raise AffordError("this is no GLB file, or it is cut short", where)
    version, length = struct.unpack_from("<II", data, 4)
    if version != 2:
        raise AffordError(f"this is GLB version {version}. Export it as glTF 2.0.", where)
    if length > len(data):
        raise AffordError(f"this file is cut short: it has {len(data)} of {length} bytes", where)
    chunks: dict[bytes, bytes] = {}
    start = 12
    while start < length and len(chunks) < 2:
        size = int.from_bytes(data[start : start + 4], "little")
        name, end = data[start + 4 : start + 8], start + 8 + size
        if end > length or name in chunks:
            raise AffordError(f"the chunk at byte {start} is cut short or damaged", where)
        chunks[name], start = data[start + 8 : end], end
    if b"JSON" not in chunks:
        raise AffordError("this GLB file has no JSON chunk", where)
    return _json(chunks[b"JSON"].rstrip(b"\0"), where), chunks.get(b"BIN\0", b"")


def _json(data: bytes, where: str) -> dict[str, Any]:
    text = data.decode(json.detect_encoding(data), "replace")
    try:
        tree = json.loads(text)
    except json.JSONDecodeError as error:
        raise AffordError(
            f"this JSON is cut short or damaged: {error.msg}", Where(Source(where, text), error.pos)
        ) from None
    except (RecursionError, ValueError):
        raise AffordError("this JSON nests too deeply, or has too long a number", where) from None
    if not isinstance(tree, dict):
        raise AffordError("this is not valid glTF: expected a JSON object", where)
    return tree


def _require_known(needs: _Needs, where: str) -> None:
    if needs.asset.version.partition(".")[0] != "2":
        raise AffordError(f"this is glTF {needs.asset.version[:20]}. Export it as 2.0.", where)
    for name in needs.extensions_required:
        if name not in _EXTENSIONS:
            raise AffordError(
                f"this model requires the extension {name[:100]}. Export it without. "
                f"Those that are read: {', '.join(_EXTENSIONS)}.",
                where,
            )
