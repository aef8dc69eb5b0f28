"""A URDF joint as a part's joint, which follows a value, and the functions that set that value."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from afford.formats.interchange.safe_xml import Element
from afford.formats.models.asset import Layer
from afford.formats.models.markup import Markup, first
from afford.logic.formula import tidy
from afford.model.scene import AXES
from afford.space.frames import ORIGIN, Frame, cross, unit

SORTS = {"revolute": "hinge", "continuous": "hinge", "prismatic": "slider"}
_PER_URDF_UNIT = {"hinge": math.degrees(1), "slider": 1}
_USUAL_SPEED = {"hinge": 90, "slider": 0.5}
_UNITS = {"hinge": "degrees", "slider": "metres"}
_FURTHEST = 1e6


class Joint(NamedTuple):
    """In degrees or metres. `turn` brings one of the node's own axes on to the joint's.

    A `mimic` has the name that the file gives its leader, a factor and an offset, in URDF's units.
    """

    node: str
    spelled: str
    sort: str
    axis: str
    turn: Frame
    limits: tuple[float, float] | None
    speed: float
    mimic: tuple[str, float, float] | None

    @property
    def value(self) -> str:
        return f"@{self.node}_target"

    @property
    def start(self) -> float:
        return min(max(0, self.limits[0]), self.limits[1]) if self.limits else 0


def joint_of(file: Markup, element: Element, node: str) -> Joint:
    sort, limit = SORTS[element.get("type", "")], first(element, "limit")
    x, y, z = file.attribute(first(element, "axis"), "xyz", 1, 0, 0)
    if math.hypot(x, y, z) < 1e-9:
        raise file.fault(element, "this joint's <axis> has no direction")
    along = unit((x, y, z))
    axis, turn = next((name for name in AXES if math.dist(AXES[name], along) < 1e-9), ""), Frame()
    if not axis:
        about = unit(cross(AXES["z"], along))
        axis, turn = "z", Frame.about(ORIGIN, about, math.degrees(math.acos(along[2])))
    low, high, fastest = (
        _short(max(-_FURTHEST, min(_FURTHEST, _PER_URDF_UNIT[sort] * number)))
        for key in ("lower", "upper", "velocity")
        for number in file.attribute(limit, key, 0)
    )
    # Simulators read limits that cross, or that are left out, as none.
    is_limited = element.get("type") != "continuous" and (low < high or low == high != 0)
    speed = min(fastest, _USUAL_SPEED[sort]) if fastest > 0 else _USUAL_SPEED[sort]
    mimic = None
    if (given := first(element, "mimic")) is not None:
        (factor,), (offset,) = (
            file.attribute(given, "multiplier", 1),
            file.attribute(given, "offset", 0),
        )
        mimic = file.needed(given, "joint"), factor, offset
    limits = (low, high) if is_limited else None
    return Joint(node, element.get("name", ""), sort, axis, turn, limits, speed, mimic)


def layer_of(joints: Sequence[Joint]) -> Layer:
    names = {joint.spelled for joint in joints}
    followers: dict[str, list[Joint]] = {}
    for joint in joints:
        if joint.mimic and joint.mimic[0] in names:
            followers.setdefault(joint.mimic[0], []).append(joint)
    values, access = {joint.value: joint.start for joint in joints}, {}
    for joint in (j for j in joints if not (j.mimic and j.mimic[0] in names)):
        moved = list(_moved_with(joint, followers))
        values |= {each.value: _short(factor * joint.start + more) for each, factor, more in moved}
        access[f"@{joint.node}"] = {"functions": _functions(joint, moved)}
    parts = {f"@{joint.node}": {"joint": _part_joint(joint)} for joint in joints}
    return {"physical": {"parts": parts}, "semantic": {"values": values}, "access": access}


def _part_joint(joint: Joint) -> dict[str, Any]:
    """A part's limits include 0, where it is drawn. The functions keep to the file's own."""
    entry: dict[str, Any] = {joint.sort: joint.axis, "follows": joint.value, "speed": joint.speed}
    if joint.limits:
        entry["limits"] = [min(0, joint.limits[0]), max(0, joint.limits[1])]
    return entry


_Moved = tuple[Joint, float, float]
"""A joint that goes to the leader's position times a factor, plus an offset."""


def _moved_with(leader: Joint, followers: dict[str, list[Joint]]) -> Iterator[_Moved]:
    found: list[_Moved] = [(leader, 1, 0)]
    for joint, factor, offset in found:
        yield joint, factor, offset
        for each in followers.pop(joint.spelled, ()):
            _, times, more = each.mimic or ("", 1, 0)
            times *= _PER_URDF_UNIT[each.sort] / _PER_URDF_UNIT[joint.sort]
            found.append((each, factor * times, offset * times + more * _PER_URDF_UNIT[each.sort]))


def _functions(joint: Joint, moved: list[_Moved]) -> dict[str, dict[str, Any]]:
    def function(about: str, to: float | None) -> dict[str, Any]:
        assignments = (f"(assign ({j.value} ?self) {_amount(to, f, o)})" for j, f, o in moved)
        steps = [{"touch": f"@{joint.node}"}]
        return {"about": about, "effect": f"(and {' '.join(assignments)})", "steps": steps}

    move = function(f"Send the joint to a position, in {_UNITS[joint.sort]}.", None)
    move |= {"args": {"to": "number"}}
    if not joint.limits:
        return {"move": move}
    low, high = joint.limits
    return {
        "move": move | {"requires": f"(and (>= ?to {_plain(low)}) (<= ?to {_plain(high)}))"},
        "to_lower": function("Send the joint to its lower limit.", low),
        "to_upper": function("Send the joint to its upper limit.", high),
    }


def _amount(to: float | None, factor: float, offset: float) -> str:
    if to is not None:
        return _plain(factor * to + offset)
    scaled = "?to" if factor == 1 else f"(* {_plain(factor)} ?to)"
    return f"(+ {scaled} {_plain(offset)})" if offset else scaled


def _short(number: float) -> float:
    return tidy(round(float(number), 6))


def _plain(number: float) -> str:
    return f"{number + 0.0:.6f}".rstrip("0").rstrip(".")
