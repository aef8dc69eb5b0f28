"""Makes the tracks of a clip from the interpolators that a clock drives."""

from __future__ import annotations

from collections.abc import Iterator
from typing import cast

import numpy as np

from afford.formats.models.numbers import Floats
from afford.formats.models.polygons import normalised
from afford.formats.models.x3d.fields import Fields
from afford.formats.models.x3d.nodes import End, Node, Turn, Wire
from afford.formats.models.x3d.transforms import invertible
from afford.formats.models.x3d.wiring import Wiring
from afford.space.channels import Channel, Track

_DRIVES = {
    "PositionInterpolator": ("translation", "scale"),
    "OrientationInterpolator": ("rotation",),
    "ColorInterpolator": ("color",),
}
_LIMITS = (-1e6, 1e6)
_Keyed = tuple[tuple[float, ...], tuple[tuple[float, ...], ...]]


def tracks_of(clock: Node, wiring: Wiring, fields: Fields) -> Iterator[Track]:
    for wire in wiring.leaving(clock, "fraction"):
        node = wire.target.node
        if wire.target.field != "fraction" or node.type not in _DRIVES:
            continue
        wiring.carried.add(wire)
        for onward in _onward(End(node, "value"), wiring):
            channel, parts = fields.channel(onward.target) or ("", [])
            if channel in _DRIVES[node.type] and (keyed := _keyed(node, channel)):
                wiring.carried.add(onward)
                yield from (Track(part, cast(Channel, channel), *keyed) for part in parts)


def _onward(start: End, wiring: Wiring) -> Iterator[Wire]:
    """A field passes on what it is sent."""
    seen, waiting = {start}, [start]
    while waiting:
        for wire in wiring.leaving(*waiting.pop()):
            if wire.target not in seen:
                seen.add(wire.target)
                waiting.append(wire.target)
                yield wire


def _keyed(node: Node, channel: str) -> _Keyed | None:
    keys = node.rows("key", 1)[:, 0]
    if channel == "rotation":
        values = _quaternions(node.turns("keyValue"))
    else:
        values = node.rows("keyValue", 3).clip(*((0, 1) if channel == "color" else _LIMITS))
    if len(values) < len(keys):
        raise node.fault("keyValue", f"needs {len(keys)} values, but has {len(values)}")
    if (np.diff(keys) < 0).any():
        raise node.fault("key", "must not fall")
    if not len(keys):
        return None
    values = values[: len(keys)]
    if channel == "scale":
        values = np.array([invertible(scale) for scale in values.tolist()])
    inside = (keys >= 0) & (keys <= 1)
    pairs = list(zip(keys[inside].tolist(), values[inside].tolist(), strict=True))
    pairs = [(0.0, _at(0, keys, values))] * (0 not in keys) + pairs
    pairs += [(1.0, _at(1, keys, values))] * (1 not in keys)
    return tuple(key for key, _ in pairs), tuple(tuple(value) for _, value in pairs)


def _at(fraction: float, keys: Floats, values: Floats) -> list[float]:
    value = np.array([np.interp(fraction, keys, column) for column in values.T])
    return list((normalised(value) if len(value) == 4 else value).tolist())


def _quaternions(turns: list[Turn]) -> Floats:
    """X3D too goes the short way. Each is put on the side of the one before, so they blend."""
    rows = np.array(turns).reshape(-1, 4)
    found = np.hstack([rows[:, :3] * np.sin(rows[:, 3:] / 2), np.cos(rows[:, 3:] / 2)])
    found[1:] *= np.cumprod(np.where((found[1:] * found[:-1]).sum(axis=1) < 0, -1, 1))[:, None]
    return found
