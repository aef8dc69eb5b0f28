"""Puts what a kind's models bring, and the fields that it names, under its own definition."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from afford.errors import AffordError, Where, suggest
from afford.formats.assets import asset_named
from afford.formats.document import Node, from_python
from afford.formats.fields import Context
from afford.formats.inheritance import merge
from afford.formats.schema import KIND_BODY
from afford.logic.sexpr import canonical, slug
from afford.space.channels import TRANSFORM

if TYPE_CHECKING:
    from afford.formats.models.asset import Asset

SET_FIELD, FIELD = "set_field", "field"
_FORMS = {"translation": (0, 0, 0), "rotation": (0, 1, 0, 0), "scale": (1, 1, 1)}


class Model(NamedTuple):
    """`prefix` goes before the names that it brings."""

    asset: Asset
    prefix: str
    where: Where | None


def merged_with_models(layers: Sequence[Node]) -> tuple[Node, dict[str, Model]]:
    """The whole definition, and the model of each part that has one."""
    merged = merge(layers)
    named = {
        name: _reference(merged, n["model"])
        for name, n in merged["physical"]["parts"].entries()
        if n["model"].value
    }
    models = {
        name: Model(
            asset_named(node.spelled, node.where), f"{name}_" * (len(named) > 1), node.where
        )
        for name, node in named.items()
    }
    below = [_layer(model.asset.layer, model.prefix, model.where) for model in models.values()]
    if len(models) == 1 and (model := next(iter(models.values()))).asset.up != "y":
        below.append(_layer({"physical": {"up": model.asset.up}}, "", model.where))
    fields = _Fields(models, [name for name, _ in merged["physical"]["parts"].entries()])
    above = list(fields.rewrite(merged))
    if not below and not above:
        return merged, models
    return merge([*below, *fields.layers, *layers, *above]), models


def _reference(merged: Node, node: Node) -> Node:
    """A parameter's file is beside the file that gives the parameter."""
    if not node.spelled.startswith("$"):
        return node
    name, parameters = canonical(node.spelled[1:]), merged["parameters"]
    if parameters[name].value is None:
        raise AffordError(
            f"unknown parameter '{name}'. {suggest(name, parameters.value or ())}", node.where
        )
    return parameters[name]


def _layer(data: Mapping[str, Any], prefix: str, where: Where | None) -> Node:
    def prefixed(value: Any) -> Any:
        if isinstance(value, str):
            return re.sub("@@?", lambda found: "@" if found[0] == "@@" else prefix, value)
        if isinstance(value, Mapping):
            return {prefixed(key): prefixed(entry) for key, entry in value.items()}
        return list(map(prefixed, value)) if isinstance(value, list | tuple) else value

    return KIND_BODY.read(from_python(prefixed(data), where), Context(KIND_BODY), "model")


class _Fields:
    """`layers` make the fields that have been named take effect."""

    def __init__(self, models: Mapping[str, Model], own_parts: list[str]) -> None:
        self.layers: list[Node] = []
        self._models = models.values()
        self._parts = own_parts

    def rewrite(self, merged: Node) -> Iterator[Node]:
        """Layers in which functions and annotations have values in the place of fields."""
        for point, access in merged["access"].entries():
            for name, function in access["functions"].entries():
                if function["class"].value == SET_FIELD:
                    setter = self._setter(function)
                    yield _layer(
                        {"access": {point: {"functions": {name: setter}}}}, "@", function.start
                    )
        for name, args in merged["semantic"]["annotations"].entries():
            if any(arg[FIELD].value for arg in args):
                read = [
                    self._reader(arg[FIELD]) if arg[FIELD].value else arg.plain() for arg in args
                ]
                yield _layer({"semantic": {"annotations": {name: read}}}, "@", args.start)

    def _setter(self, function: Node) -> dict[str, Any]:
        node = function["with"][FIELD]
        if node.value is None:
            raise AffordError(
                f"`{SET_FIELD}` needs `with: {{field: NODE.FIELD}}`", function["class"].where
            )
        value, form = self._listed(node) or self._channel(node)
        settings = {"with": {FIELD: None, "value": value, "form": form}}
        return settings | ({"may_change": [value]} if isinstance(form, tuple) else {})

    def _reader(self, node: Node) -> dict[str, str]:
        if listed := self._listed(node):
            return {"value": listed[0]}
        return {FIELD: ".".join(self._part_and_channel(node))}

    def _listed(self, node: Node) -> tuple[str, Any] | None:
        for asset, prefix, where in self._models:
            for key, (value, start, layer) in asset.fields.items():
                if prefix + key == _key(node):
                    own = {"semantic": {"values": {value: start}}}
                    self.layers += [_layer(each, prefix, where) for each in (own, layer)]
                    return value.replace("@", prefix), start
        return None

    def _channel(self, node: Node) -> tuple[str, Any]:
        part, channel = self._part_and_channel(node)
        follows = {"follows": {channel: f"{part}_{channel}"}}
        self.layers.append(_layer({"physical": {"parts": {part: follows}}}, "", node.where))
        return f"{part}_{channel}", _FORMS[channel]

    def _part_and_channel(self, node: Node) -> tuple[str, str]:
        part, _, channel = _key(node).rpartition(".")
        parts = [*self._parts, *(m.prefix + n.name for m in self._models for n in m.asset.nodes)]
        if part not in parts or channel not in TRANSFORM:
            valid = [f"{name}.{each}" for name in parts for each in TRANSFORM]
            valid += [model.prefix + key for model in self._models for key in model.asset.fields]
            raise AffordError(
                f"unknown field '{node.spelled}'. {suggest(_key(node), valid)}", node.where
            )
        return part, channel


def _key(node: Node) -> str:
    name, _, field = node.spelled.rpartition(".")
    return f"{slug(name)}.{canonical(field).removeprefix('set_').removesuffix('_changed')}"
