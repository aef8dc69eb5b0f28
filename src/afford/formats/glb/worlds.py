"""A world as it is now, as one GLB."""

from __future__ import annotations

from collections import defaultdict

from afford.formats import packing
from afford.formats.glb.container import Container
from afford.formats.glb.figures import Figures, Remains
from afford.formats.glb.styles import Moment
from afford.formats.glb.transforms import transforms_of
from afford.knowledge.net import show_row
from afford.model.whereabouts import place_of, support_of
from afford.space.frames import ORIGIN, Frame, plus
from afford.world.facts import all_facts
from afford.world.joints import channels_of, joints_of
from afford.world.looks import looks_of
from afford.world.matter import frame_of, parts_of, pieces_of
from afford.world.stage import Stage


def write_world(stage: Stage) -> bytes:
    container, facts = Container(), _facts_by_item(stage)
    figures, loads = Figures(container), _loads(stage)
    nodes: dict[str | None, int] = {}
    todo: list[tuple[str | None, str]] = [(None, item) for item in loads[None]]
    for base, item in todo:
        kind, frame = stage.kind(item), frame_of(stage, item)
        local = _within(frame_of(stage, base), frame) if base else frame
        node = nodes[item] = figures.place(nodes.get(base), item, transforms_of(local)).inner
        container.amend(node, {"extras": {"kind": kind.name, "facts": sorted(facts[item])}})
        looks = looks_of(stage, stage.net, item)
        moment = Moment(looks, channels_of(stage, item), joints_of(stage, item), item)
        figures.draw(node, kind.scene, moment, _cut_walls(stage, item))
        todo += [(item, each) for each in loads[item]]
    name, about = stage.setting.name, stage.setting.about
    described = {"world": name, "about": about, "facts": sorted(facts[None])}
    extras = {packing.KEY: {"format": packing.FORMAT, **described}}
    return container.as_bytes(name, [nodes[item] for item in loads[None]], extras)


def _loads(stage: Stage) -> dict[str | None, list[str]]:
    """By what they are on, in, held by or at. None has the places, and what is in none."""
    loads = defaultdict(list)
    for item in stage.items():
        support = support_of(stage.net, item)
        loads[support.item if support else place_of(stage.net, item)].append(item)
    return loads


def _facts_by_item(stage: Stage) -> dict[str | None, list[str]]:
    """A fact goes with the first item that it names, or else with None."""
    facts = defaultdict(list)
    for (key, row), value in all_facts(stage).items():
        item = next((str(term) for term in row if stage.has_item(term)), None)
        facts[item].append(show_row(key, row, value))
    return facts


def _cut_walls(stage: Stage, item: str) -> Remains:
    kind = stage.kind(item)
    if not (kind.is_place and kind.solid):
        return {}
    pieces, frame = pieces_of(stage, item), frame_of(stage, item)
    return {
        whole.part: [(p.shape, _within(frame, p.frame)) for p in pieces if p.part == whole.part]
        for whole in parts_of(stage, item)
        if whole.part and whole not in pieces
    }


def _within(base: Frame, frame: Frame) -> Frame:
    turned = base._replace(position=ORIGIN)
    return Frame(*map(turned.undo, (*frame[:3], plus(frame.position, base.position, -1))))
