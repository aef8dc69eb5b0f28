"""The fields of nodes as values of the item, and what makes each value take effect."""

from __future__ import annotations

from typing import Any

from afford.formats.models.asset import Field, Layer
from afford.formats.models.x3d.nodes import End, Node
from afford.formats.models.x3d.paints import MATERIALS
from afford.formats.models.x3d.parts import Parts
from afford.formats.models.x3d.vocabulary import LIGHTS, SENSORS
from afford.logic.formula import Value, tidy

_FLAGS = {
    **{sensor: {"enabled": True, "isActive": False} for sensor in (*SENSORS, "TimeSensor")},
    "TouchSensor": {"enabled": True, "isActive": False, "isOver": False},
    "BooleanToggle": {"toggle": False},
    **{light: {"on": True} for light in LIGHTS},
}
_OTHERS = {
    **{material: [field] for material, (field, _) in MATERIALS.items()},
    "Text": ["string"],
    "Switch": ["whichChoice"],
    "PlaneSensor": ["translation"],
    "CylinderSensor": ["rotation"],
    "SphereSensor": ["rotation"],
}
_FURTHEST = 1e6


class Fields:
    """`layer` is the model's own. A field costs an item nothing until something needs it."""

    def __init__(self, parts: Parts) -> None:
        self.layer: dict[str, Any] = {}
        self._parts = parts
        self._made: dict[End, Field] = {}
        self._needed: set[End] = set()

    def add(self, layer: Layer) -> None:
        _merge(self.layer, layer)

    def has(self, end: End) -> bool:
        return end in self._parts.channels or end.field in _names(end.node)

    def of(self, end: End) -> Field:
        if end not in self._made:
            value = "@" + self._parts.names.unique(f"{self._parts.name_of(end.node)}_{end.field}")
            self._made[end] = Field(value, _start(end), self._effect(end, value))
        return self._made[end]

    def need(self, node: Node, name: str) -> str:
        """The name of a field's value, which every item then has."""
        value, start, layer = self.of(end := End(node, name))
        if end not in self._needed:
            self._needed.add(end)
            self.add({"semantic": {"values": {value: start}}})
            self.add(layer)
        return value

    def listed(self, nodes: list[Node]) -> dict[str, Field]:
        """A named Transform's field is listed only if its part's own channel would not do."""
        ends = [End(node, name) for node in nodes for name in _names(node)]
        ends += [
            end
            for end, parts in self._parts.channels.items()
            if end in self._needed or parts != [self._parts.name_of(end.node)]
        ]
        return {
            f"{self._parts.name_of(end.node)}.{end.field.lower()}": self.of(end)
            for end in ends
            if end.node.name
        }

    def _effect(self, end: End, value: str) -> Layer:
        if found := self.channel(end):
            channel, parts = found
            return {"physical": {"parts": {f"@{p}": {"follows": {channel: value}} for p in parts}}}
        looks = {}
        if end.node.type in LIGHTS and (parts := self._parts.places.get(end.node, [])):
            is_on = end.node.flag("on")
            change = {"light": False if is_on else light_of(end.node)}
            looks[value] = _look(equals(value, int(not is_on)), parts, change)
        for number, choices in enumerate(zip(*self._parts.choices.get(end.node, ()), strict=True)):
            is_shown, when = number == _start(end), equals(value, number)
            when = f"(not {when})" if is_shown else when
            looks[f"@{choices[0]}"] = _look(when, list(choices), {"visible": not is_shown})
        return {"physical": {"looks": looks}} if looks else {}

    def channel(self, end: End) -> tuple[str, list[str]] | None:
        """The channel that a field is, and the parts that have it."""
        node, name = end
        if end in self._parts.channels:
            return name, self._parts.channels[end]
        if node in self._parts.places and name in _names(node):
            if node.type in MATERIALS:
                return "color", self._parts.places[node]
            if node.type == "Text":
                return "text", self._parts.places[node]
        return None


def equals(value: str, number: int) -> str:
    return f"(= ({value} ?self) {number})"


def assign(value: str, number: int | str) -> str:
    return f"(assign ({value} ?self) {number})"


def light_of(node: Node) -> dict[str, Any]:
    shares = node.color("color", (1, 1, 1))
    return {
        "color": "#" + "".join(f"{round(255 * share):02x}" for share in shares),
        "range": length(node.number("radius", 100)),
        "strength": min(100, max(0, node.number("intensity", 1))),
    }


def length(metres: float) -> float:
    """Within what a kind's file may say."""
    return min(_FURTHEST, max(1 / _FURTHEST, metres))


def _names(node: Node) -> list[str]:
    return [*_FLAGS.get(node.type, ()), *_OTHERS.get(node.type, ())]


def _start(end: End) -> Value:
    node, name = end
    if name in _FLAGS.get(node.type, ()):
        return int(node.flag(name, _FLAGS[node.type][name]))
    if name == "whichChoice":
        return int(node.number(name, -1))
    if name == "string":
        return "\n".join(node.strings(name)).replace("@", "@@")
    numbers: tuple[float, ...]
    if node.type in MATERIALS:
        numbers = node.color(*MATERIALS[node.type])
    elif node.type == "CylinderSensor":
        numbers = 0, 1, 0, node.angle("offset", 0)
    else:
        given = "offset" if node.type in SENSORS else name
        usual = float(name == "scale")
        numbers = node.turn(given) if name == "rotation" else node.numbers(given, *[usual] * 3)
    return tuple(map(tidy, numbers))


def _look(when: str, parts: list[str], change: Layer) -> Layer:
    return {"when": when, "parts": {f"@{part}": change for part in parts}}


def _merge(whole: dict[str, Any], piece: Layer) -> None:
    for key, entry in piece.items():
        if isinstance(entry, dict):
            _merge(whole.setdefault(key, {}), entry)
        elif key == "facts":
            whole.setdefault(key, []).extend(entry)
        else:
            whole[key] = entry
