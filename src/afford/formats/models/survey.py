"""Measures a model, in its file's own axes and units."""

from __future__ import annotations

from typing import Any

import numpy as np

from afford.formats.models.asset import Asset
from afford.logic.formula import tidy_all
from afford.space.frames import Bounds, Frame

Measured = dict[str, Bounds]


def frames_in(asset: Asset) -> dict[str, Frame]:
    frames: dict[str, Frame] = {}
    for node in asset.nodes:
        frames[node.name] = frames[node.parent].compose(node.frame) if node.parent else node.frame
    return frames


def bounds_in(asset: Asset) -> Measured:
    """Of each shown node that has meshes, with all that is below it. "" is the whole."""
    frames, found, hidden = frames_in(asset), dict[str, list[Any]](), set[str | None]()
    for node in asset.nodes:
        if not node.visible or node.parent in hidden:
            hidden.add(node.name)
            continue
        matrix = np.array(frames[node.name], float)
        for mesh in node.meshes:
            points = mesh.resting[np.unique(mesh.indices)] @ matrix[:3] + matrix[3]
            found.setdefault(node.name, []).extend([points.min(0).tolist(), points.max(0).tolist()])
    for node in reversed(asset.nodes):
        if node.name in found:
            found.setdefault(node.parent or "", []).extend(Bounds.around(found[node.name]))
    return {name: Bounds.around(corners) for name, corners in found.items()}


def survey(asset: Asset) -> dict[str, Any]:
    bounds, frames = bounds_in(asset), frames_in(asset)
    whole = bounds.get("", Bounds())
    nodes = [
        {
            "name": node.name,
            "spelled": node.spelled,
            "parent": node.parent,
            "triangles": sum(mesh.triangles for mesh in node.meshes) * (node.name in bounds),
            "position": tidy_all(frames[node.name].position),
            "bounds": list(map(tidy_all, bounds[node.name])) if node.name in bounds else None,
        }
        for node in asset.nodes
    ]
    access = asset.layer.get("access", {})
    return {
        "triangles": sum(
            mesh.triangles for n in asset.nodes if n.name in bounds for mesh in n.meshes
        ),
        "bounds": list(map(tidy_all, whole)),
        "size": tidy_all(whole.size),
        "up": asset.up,
        "nodes": nodes,
        "clips": [
            {"name": c.name, "spelled": c.spelled, "seconds": round(c.seconds, 4)}
            for c in asset.clips
        ],
        "functions": [
            f"{p}.{f}".replace("@", "") for p in access for f in access[p].get("functions", ())
        ],
        "fields": list(asset.fields),
    }
