"""A GLB as it is being written: glTF's lists, and the one buffer behind them."""

from __future__ import annotations

import json
import struct
from typing import Any

import numpy as np
from numpy.typing import NDArray

from afford.errors import AffordError
from afford.formats import packing

Entry = dict[str, Any]

VERTICES, INDICES = 34962, 34963
_COMPONENTS = {"uint16": 5123, "uint32": 5125, "float32": 5126}
_TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
_LIGHTS = "KHR_lights_punctual"


class Container:
    """Whatever is given twice, other than a node, is written once."""

    def __init__(self) -> None:
        self._lists: dict[str, list[Entry]] = {}
        self._numbers: dict[tuple[str, str], int] = {}
        self._views: dict[tuple[bytes, int | None, int], int] = {}
        self._buffer = bytearray()

    def add(self, sort: str, entry: Entry) -> int:
        """Gives its number in the list `sort`."""
        key = sort, repr(entry)
        if key not in self._numbers:
            self._numbers[key] = self._append(sort, entry)
        return self._numbers[key]

    def node(self, parent: int | None, entry: Entry) -> int:
        number = self._append("nodes", entry)
        if parent is not None:
            self._lists["nodes"][parent].setdefault("children", []).append(number)
        return number

    def amend(self, node: int, entry: Entry) -> None:
        self._lists["nodes"][node].update(entry)

    def light(self, entry: Entry) -> Entry:
        """Gives what a node needs in order to shine so."""
        return {"extensions": {_LIGHTS: {"light": self.add("lights", entry)}}}

    def view(self, data: bytes, target: int | None = None, stride: int = 0) -> int:
        key = data, target, stride
        if key not in self._views:
            entry = {"buffer": 0, "byteOffset": len(self._buffer), "byteLength": len(data)}
            entry |= {"target": target} if target else {}
            entry |= {"byteStride": stride} if target == VERTICES else {}
            self._buffer += _padded(data, b"\0")
            self._views[key] = self._append("bufferViews", entry)
        return self._views[key]

    def accessor(self, rows: NDArray[Any], target: int | None = None, bounded: bool = False) -> int:
        rows = rows.astype(np.float32) if rows.dtype.kind == "f" else rows
        rows = rows.reshape(len(rows), -1)
        data = rows.astype(rows.dtype.newbyteorder("<")).tobytes()
        entry = {
            "bufferView": self.view(data, target, rows[0].nbytes),
            "componentType": _COMPONENTS[rows.dtype.name],
            "count": len(rows),
            "type": _TYPES[rows.shape[1]],
        }
        if bounded:
            entry |= {"min": rows.min(axis=0).tolist(), "max": rows.max(axis=0).tolist()}
        return self.add("accessors", entry)

    def as_bytes(self, name: str, roots: list[int], extras: Entry) -> bytes:
        document: Entry = {"asset": {"version": "2.0", "generator": "Afford"}, "extras": extras}
        scene = {"name": name, "nodes": roots} if roots else {"name": name}
        document |= {"scene": 0, "scenes": [scene], **self._lists}
        packing.seal(document)
        used = {key for each in document.get("materials", ()) for key in each.get("extensions", ())}
        if lights := document.pop("lights", None):
            document["extensions"] = {_LIGHTS: {"lights": lights}}
            used.add(_LIGHTS)
        if used:
            document["extensionsUsed"] = sorted(used)
        if self._buffer:
            document["buffers"] = [{"byteLength": len(self._buffer)}]
        text = json.dumps(document, separators=(",", ":")).encode()
        chunks = [(b"JSON", _padded(text, b" ")), (b"BIN\0", bytes(self._buffer))]
        size = 12 + sum(8 + len(data) for _, data in chunks if data)
        if size >= 2**32:
            raise AffordError(f"'{name}' takes more than 4 GB, which no GLB can hold")
        body = (struct.pack("<I4s", len(data), sort) + data for sort, data in chunks if data)
        return b"".join([struct.pack("<4sII", b"glTF", 2, size), *body])

    def _append(self, sort: str, entry: Entry) -> int:
        self._lists.setdefault(sort, []).append(entry)
        return len(self._lists[sort]) - 1


def _padded(data: bytes, filler: bytes) -> bytes:
    return data + filler * (-len(data) % 4)
