"""Drafts a kind's file from a model's size, the names of its nodes, and its clips."""

from __future__ import annotations

import json
import math
from collections.abc import Iterator
from typing import NamedTuple

from afford.formats.document import parse
from afford.formats.files import LIBRARY, read_source
from afford.formats.models.asset import Asset
from afford.formats.models.survey import bounds_in, frames_in
from afford.model.scene import AXES
from afford.space.frames import ORIGIN, Bounds, Frame, Vector, cross, dot, plus, unit

_MOST_CLIPS, _MOST_LISTED = 12, 40
_OPEN_DEGREES = 100
# A thing that would be larger than this, in metres, is taken to be in a smaller unit.
_LARGEST = 30
_UNITS = {"m": 1, "cm": 100, "mm": 1000}


class _Mover(NamedTuple):
    """`pivot` and `axis` are in the node's own frame."""

    node: str
    joint: str
    axis: str
    pivot: Vector
    end: float


def draft_kind(name: str, reference: str, asset: Asset) -> str:
    whole = bounds_in(asset).get("", Bounds())
    unit_name = next((u for u, n in _UNITS.items() if max(whole.size) / n < _LARGEST), "mm")
    size = " by ".join(f"{side / _UNITS[unit_name]:.3g}" for side in whole.size)
    movers = [] if asset.layer.get("access") else list(_movers(asset))
    clips = [] if asset.layer.get("access") else [c.name for c in asset.clips[:_MOST_CLIPS]]
    holder = "model" if all(node.name != "model" for node in asset.nodes) else "whole_model"
    lines = ["afford: 1", f"kind: {name}"]
    lines += (
        ["is: [container, closable]"]
        if movers
        else ["# is: [portable]  # or surface, container, pushable"]
    )
    lines += ["about: Say what it is.", "", "physical:", f"  up: {asset.up}"]
    lines += [f"  units: {unit_name}  # a guess, which makes it {size} m"]
    lines += ["  fit: true  # stands it on the floor; {height: 1.8} also sizes it", "  parts:"]
    lines += [f"    {holder}: {{model: {json.dumps(reference, ensure_ascii=False)}}}"]
    lines += [
        f"    {m.node}_joint: {{node: {m.node}, position: {_listed(m.pivot)}, "
        f"joint: {{{m.joint}: {m.axis}}}}}"
        for m in movers
    ]
    names = [node.name for node in asset.nodes]
    lines += [
        f"    # Its nodes: {', '.join(names[:_MOST_LISTED])}{', ...' * (len(names) > _MOST_LISTED)}"
    ]
    lines += ["  motions:"] * bool(movers or clips)
    if movers:
        ends = ", ".join(f"{m.node}_joint: {m.end:.3g}" for m in movers)
        lines += ["    opening:", "      while: (not (closed ?self))", "      seconds: 0.8"]
        lines += [f"      joints: {{{ends}}}", "      pushes: false"]
    lines += [
        f"    {clip}_clip: {{clip: {clip}, while: (playing ?self {clip}), repeat: true}}"
        for clip in clips
    ]
    lines += [
        "",
        "semantic:",
        f"  words: [{json.dumps(name.replace('_', ' '), ensure_ascii=False)}]",
    ]
    lines += ["", "access:"] * bool(movers or clips)
    lines += [f"  handle: {{part: {movers[0].node}}}"] if movers else []
    lines += _player(clips) if clips else []
    return "\n".join([*lines, ""])


def _player(clips: list[str]) -> list[str]:
    stop = "(forall (?any) (not (playing ?self ?any)))"
    return [
        "  clips:",
        "    functions:",
        "      play:",
        f"        args: {{clip: {json.dumps(clips, ensure_ascii=False)}}}",
        f"        effect: (and {stop} (playing ?self ?clip))",
        "      stop:",
        f"        effect: {stop}",
    ]


def _movers(asset: Asset) -> Iterator[_Mover]:
    words = parse(read_source(LIBRARY / "starters" / "moving_parts.yaml")).plain()
    bounds, frames, moving = bounds_in(asset), frames_in(asset), set[str | None]()
    for node in asset.nodes:
        way = next(
            (w for w, names in words.items() if set(names) & set(node.name.split("_"))), None
        )
        if node.parent in moving:
            moving.add(node.name)
        elif way and node.name in bounds and bounds[node.name] != bounds[""]:
            moving.add(node.name)
            yield _mover(
                node.name, way, bounds[node.name], bounds[""], frames[node.name], AXES[asset.up]
            )


def _mover(name: str, way: str, own: Bounds, whole: Bounds, frame: Frame, up: Vector) -> _Mover:
    """It opens away from the middle of the whole, about its origin if that is at an edge."""
    level = [axis for axis in Frame()[:3] if not dot(axis, up)]
    off_centre = plus(own.centre, whole.centre, -1)
    if way == "swings":
        out = min(level, key=lambda axis: dot(own.size, axis))
    else:
        out = max(reversed(level), key=lambda axis: abs(dot(off_centre, axis)))
    out = plus(ORIGIN, out, math.copysign(1, dot(off_centre, out) + 1e-9))
    if way == "slides":
        travel = 0.7 * abs(dot(own.size, out)) / math.hypot(*frame.x_axis)
        return _Mover(name, "slider", _nearest_axis(frame, out), ORIGIN, travel)
    # A door hangs at one side and a lid at the back.
    across, moves_to = (cross(up, out), out) if way == "swings" else (out, up)
    half = abs(dot(own.size, across)) / 2
    pivot = frame.position
    if not 0.6 * half < abs(dot(plus(pivot, own.centre, -1), across)) < 1.4 * half:
        pivot = plus(own.centre, across, -half)
    arm = plus(ORIGIN, across, dot(plus(own.centre, pivot, -1), across))
    return _Mover(
        name, "hinge", _nearest_axis(frame, cross(arm, moves_to)), frame.undo(pivot), _OPEN_DEGREES
    )


def _nearest_axis(frame: Frame, direction: Vector) -> str:
    return max(AXES, key=lambda axis: dot(unit(frame.direct(AXES[axis])), direction))


def _listed(vector: Vector) -> str:
    return f"[{', '.join(f'{round(value, 4) + 0:g}' for value in vector)}]"
