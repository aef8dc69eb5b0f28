"""Sensors of the pointer become accesspoints, and sensors of the viewer's nearness become zones."""

from __future__ import annotations

import math
from typing import Any

from afford.formats.models.x3d.fields import Fields, equals, length
from afford.formats.models.x3d.nodes import Node
from afford.formats.models.x3d.parts import Parts
from afford.formats.models.x3d.wiring import Wiring, together

_PRESS_SECONDS = 0.5


class Sensors:
    def __init__(self, parts: Parts, wiring: Wiring, fields: Fields) -> None:
        self._parts = parts
        self._wiring = wiring
        self._fields = fields

    def add(self, sensor: Node) -> None:
        name = self._parts.name_of(sensor)
        places = {
            self._parts.names.unique(name) if number else name: part
            for number, part in enumerate(dict.fromkeys(self._parts.places[sensor]))
        }
        if sensor.type == "ProximitySensor":
            self._add_zones(sensor, places)
            return
        is_touch = sensor.type == "TouchSensor"
        functions = self._touching(sensor, name) if is_touch else self._dragging(sensor)
        main = "click" if is_touch else "drag"
        if about := " ".join(sensor.strings("description")).strip():
            functions[main]["about"] = about.replace("@", "@@")
        for point, part in places.items():
            touching = {main: functions[main] | {"steps": [{"touch": f"@{part}"}]}}
            access = {"part": f"@{part}", "requires": self._is(sensor, "enabled", 1)}
            access_functions = {"functions": functions | touching}
            self._fields.add({"access": {f"@{point}": access | access_functions}})

    def _touching(self, sensor: Node, name: str) -> dict[str, dict[str, Any]]:
        wiring, hovered = self._wiring, f"(hovered ?self @{name})"
        press = [*wiring.turning(sensor, "isActive", True), *wiring.sending(sensor, "touchTime")]
        release = {
            "when": self._is(sensor, "isActive", 1),
            "after": _PRESS_SECONDS,
            "effect": together(wiring.turning(sensor, "isActive", False)),
        }
        self._fields.add({"triggers": {f"@{name}_released": release}})
        return {
            "click": {"effect": together([f"(clicked ?self @{name})", *press])},
            "hover": {
                "requires": f"(not {hovered})",
                "effect": together([hovered, *wiring.turning(sensor, "isOver", True)]),
            },
            "unhover": {
                "requires": hovered,
                "effect": together([f"(not {hovered})", *wiring.turning(sensor, "isOver", False)]),
            },
        }

    def _dragging(self, sensor: Node) -> dict[str, dict[str, Any]]:
        """The arguments say where it is dragged to, and not by how much."""
        if sensor.type == "PlaneSensor":
            low, high = sensor.numbers("minPosition", 0, 0), sensor.numbers("maxPosition", -1, -1)
            field, args = "translation", ["x", "y"]
            to = [*map(_clamped, args, low, high), repr(sensor.vector("offset")[2])]
        elif sensor.type == "CylinderSensor":
            limits = sensor.angle("minAngle", 0), sensor.angle("maxAngle", -math.inf)
            field, args = "rotation", ["angle"]
            to = ["0", "1", "0", _clamped("angle", *limits)]
        else:
            field, args = "rotation", ["x", "y", "z", "angle"]
            to = args
        value = self._fields.need(sensor, field)
        drag = {
            "args": dict.fromkeys(args, "number"),
            "script": f'set_value("{value}", ({", ".join(to)}))',
            "may_change": [value],
        }
        return {"drag": drag}

    def _add_zones(self, sensor: Node, places: dict[str, str]) -> None:
        """It is active from the first body's coming to the last one's going."""
        size, (x, y, z) = sensor.vector("size"), sensor.vector("center")
        if min(size) <= 0:
            return
        wiring, box = self._wiring, [length(side) for side in size]
        inside = " ".join(f"(in_zone ?body ?self @{zone})" for zone in places)
        idle = f"{self._is(sensor, 'enabled', 1)} {self._is(sensor, 'isActive', 0)}"
        coming = [*wiring.turning(sensor, "isActive", True), *wiring.sending(sensor, "enterTime")]
        going = [*wiring.turning(sensor, "isActive", False), *wiring.sending(sensor, "exitTime")]
        enter = {"when": f"(and (agent ?other) {idle})", "effect": together(coming)}
        nobody = f"(not (exists (?body) (and (agent ?body) (or {inside}))))"
        leave = {
            "when": f"(and {self._is(sensor, 'isActive', 1)} {nobody})",
            "effect": together(going),
        }
        for zone, part in places.items():
            volume = {"box": box, "position": [x, y - box[1] / 2, z], "parent": f"@{part}"}
            triggers = {
                f"@{zone}_entered": {"enter": f"@{zone}", **enter},
                f"@{zone}_left": {"leave": f"@{zone}", **leave},
            }
            physical = {"solid": False, "zones": {f"@{zone}": volume}}
            self._fields.add({"physical": physical, "triggers": triggers})

    def _is(self, sensor: Node, field: str, number: int) -> str:
        return equals(self._fields.need(sensor, field), number)


def _clamped(expression: str, low: float, high: float) -> str:
    """In X3D, limits that cross are no limits."""
    return expression if low > high else f"min({high!r}, max({low!r}, {expression}))"
