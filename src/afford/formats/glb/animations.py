"""Motions as glTF's animations, which can move nodes but not colour them."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping

import numpy as np
from numpy.typing import NDArray

from afford.formats.glb.container import Container, Entry
from afford.formats.glb.figures import Placed
from afford.formats.glb.styles import jointed
from afford.formats.glb.transforms import Transform, about, normalised
from afford.model.mechanics import Joint, Motion
from afford.model.scene import Scene
from afford.space.channels import Track

# A viewer turns the short way from one key to the next.
_WIDEST_TURN = 90
_MOST_KEYS = 4096


def animate(
    container: Container,
    scene: Scene,
    motions: list[Motion],
    root: int,
    parts: Mapping[str, Placed],
) -> None:
    for motion in motions:
        nodes = {name: placed.outer for name, placed in parts.items()} | {"": root}
        tracks = {(t.part, t.channel): t for t in _tracks(scene, motion, parts) if t.part in nodes}
        channels = [
            {"sampler": number, "target": {"node": nodes[part], "path": channel}}
            for number, (part, channel) in enumerate(tracks)
        ]
        samplers = [_sampler(container, track, motion.seconds) for track in tracks.values()]
        if tracks:
            entry = {"name": motion.name, "channels": channels, "samplers": samplers}
            container.add("animations", entry)


def _tracks(scene: Scene, motion: Motion, parts: Mapping[str, Placed]) -> Iterator[Track]:
    """The part "" is the whole item. A later track replaces an earlier one."""
    own = {(t.part, t.channel): t for t in motion.tracks if t.channel in Transform._fields}
    yield from own.values()
    for part, target in motion.joints.items():
        if part in parts:
            joint = scene.joints[part]
            base = own.get((part, "rotation" if joint.sort == "hinge" else "translation"))
            yield _of_joint(part, joint, target, parts[part].transform, base)
    if any(motion.move):
        yield Track("", "translation", (0, 1), ((0, 0, 0), motion.move))
    if motion.turn:
        keys = _keys_for(motion.turn)
        turns = tuple(about((0, 1, 0), motion.turn * key) for key in keys)
        yield Track("", "rotation", keys, turns)


def _of_joint(part: str, joint: Joint, target: float, rest: Transform, base: Track | None) -> Track:
    """`base` is the motion's own track for the channel that the joint moves too."""
    if joint.sort == "hinge":
        track = Track(part, "rotation", _keys_for(target), (rest.rotation,))
    else:
        track = Track(part, "translation", (0, 1), (rest.translation,))
    base = base or track._replace(keys=(0,))
    keys = tuple(sorted({*track.keys, *base.keys}))
    before = (rest._replace(**{track.channel: base.at(key)}) for key in keys)
    after = (jointed(each, joint, target * key) for each, key in zip(before, keys, strict=True))
    return track._replace(keys=keys, values=tuple(getattr(each, track.channel) for each in after))


def _keys_for(degrees: float) -> tuple[float, ...]:
    steps = max(1, min(_MOST_KEYS, math.ceil(abs(degrees) / _WIDEST_TURN)))
    return tuple(step / steps for step in range(steps + 1))


def _sampler(container: Container, track: Track, seconds: float) -> Entry:
    values = list(map(normalised, track.values)) if track.channel == "rotation" else track.values
    return {
        "input": container.accessor(_rising(track.keys, seconds), bounded=True),
        "output": container.accessor(np.array(values, float)),
        "interpolation": "STEP" if track.steps else "LINEAR",
    }


def _rising(keys: tuple[float, ...], seconds: float) -> NDArray[np.float32]:
    """X3D writes a jump as two equal keys, which glTF forbids."""
    times: NDArray[np.float32] = (np.array(keys, float) * seconds).astype(np.float32)
    if (np.diff(times) <= 0).any():
        for n in range(1, len(times)):
            times[n] = max(times[n], times[n - 1] * (1 + 1e-6) + 1e-9)
    return times
