"""Unpacks a primitive that is compressed with Draco."""

from __future__ import annotations

import io
from typing import Any

import numpy as np
from numpy.typing import NDArray

from afford.errors import AffordError
from afford.formats.models.gltf.schema import Draco
from afford.formats.models.gltf.storage import Storage

_HEADER = b"DRACO\x02\x02\x01"
"""Version 2.2 and triangles, which is all that glTF allows."""
_HAS_METADATA = 0x80
_BYTES_EACH = 64
"""Roughly what the decoder needs for a face or a vertex."""


def unpacked(storage: Storage, draco: Draco) -> tuple[NDArray[Any], dict[str, NDArray[Any]]]:
    """The triangles' corners in one row, and the attributes by their glTF names."""
    import DracoPy

    data = bytes(storage.view(draco.buffer_view))
    name = f"the Draco data in buffer view {draco.buffer_view}"
    if not data.startswith(_HEADER):
        raise AffordError(f"{name} is not a mesh of Draco's version 2.2", storage.where)
    try:
        storage.spend(len(data) + _BYTES_EACH * _claimed_elements(data))
        mesh = DracoPy.decode(data)
        found = {each["unique_id"]: each["data"] for each in mesh.attributes}
        corners = np.asarray(mesh.faces, np.uint32).reshape(-1)
        arrays = {key: np.asarray(found[number]) for key, number in draco.attributes.items()}
    except AffordError:
        raise
    except Exception:  # The decoder's errors have no base class of their own.
        raise AffordError(f"{name} is cut short or damaged", storage.where) from None
    storage.spend(sum(array.nbytes for array in arrays.values()))
    return corners, arrays


def _claimed_elements(data: bytes) -> int:
    """The decoder makes room for as many faces and vertices as the header says."""
    stream = io.BytesIO(data)
    is_edgebreaker, _, flags = stream.read(len(_HEADER) + 3)[-3:]
    if flags & _HAS_METADATA:
        for _ in range(_varint(stream)):
            _varint(stream)
            _skip_metadata(stream)
        _skip_metadata(stream)
    if is_edgebreaker:
        stream.read(1)
    return _varint(stream) + _varint(stream)


def _skip_metadata(stream: io.BytesIO) -> None:
    for _ in range(_varint(stream)):
        stream.read(stream.read(1)[0])
        stream.read(_varint(stream))
    for _ in range(_varint(stream)):
        stream.read(stream.read(1)[0])
        _skip_metadata(stream)


def _varint(stream: io.BytesIO) -> int:
    number = 0
    for shift in range(0, 35, 7):
        byte = stream.read(1)[0]
        number |= (byte & 0x7F) << shift
        if byte < 0x80:
            return number
    raise ValueError("a number of more than 32 bits")
