"""Describes a kind to a client: its manual, and its scene or its formulas."""

from __future__ import annotations

from afford.body.manual import formal
from afford.model.kind import Kind
from afford.net.protocol import state
from afford.net.protocol.trees import to_tree
from afford.space import shapes
from afford.world.stage import Stage


def describe(stage: Stage, kind: Kind, number: int, for_mind: bool) -> state.Kind:
    manual = stage.setting.manuals[kind.meaning]
    functions = [
        state.Function(
            f.name,
            f.accesspoint,
            f.function_class,
            f.about,
            [state.Argument(*arg) for arg in f.args],
            f.requires,
            f.effect,
        )
        for f in manual.functions.values()
    ]
    trees = None
    if for_mind:
        key, actions, rules, laws = formal(manual)
        actions_as_trees = {name: to_tree(action) for name, action in actions.items()}
        trees = state.Formal(key, kind.lineage, actions_as_trees, to_tree(rules), to_tree(laws))
    return state.Kind(
        number,
        manual.kind,
        manual.kinds,
        manual.class_path,
        manual.about,
        manual.words,
        manual.hidden,
        manual.derived,
        manual.laws,
        functions,
        _scene(kind) if stage.setting.spatial and not (for_mind or kind.is_law) else None,
        trees,
    )


def _scene(kind: Kind) -> state.Scene:
    scene = kind.scene
    described = state.Scene(
        "object",
        scene.bounds,
        scene.top_frame,
        [
            state.Part(p.name, p.parent, p.frame, _shape(p.shape), p.color, p.visible)
            for p in scene.parts.values()
        ],
        [
            state.Restyling(look.name, part, *changes)
            for look in scene.looks
            for part, changes in look.parts.items()
        ],
        [state.Spot(a.name, scene.locate(a.part), a.reach) for a in kind.accesspoints],
        [state.Spot(name, scene.locate(name), None) for name in scene.points],
    )
    if kind.is_place or kind.is_doorway or kind.body:
        described.sort = "place" if kind.is_place else "body" if kind.body else "doorway"
    return described


def _shape(shape: shapes.Shape | None) -> state.Shape | None:
    match shape:
        case None:
            return None
        case shapes.Box(size):
            return state.Shape("box", size, ())
        case shapes.Cylinder(radius, height):
            return state.Shape("cylinder", (radius, height), ())
        case shapes.Sphere(radius):
            return state.Shape("sphere", (radius, 2 * radius), ())
        case shapes.Capsule(radius, height):
            return state.Shape("capsule", (radius, height), ())
        case shapes.Lathe(profile):
            return state.Shape("lathe", (), profile)
        case shapes.Extrusion(outline, height):
            return state.Shape("extrusion", (height,), outline)
