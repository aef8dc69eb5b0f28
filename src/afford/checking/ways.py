"""Finds items that furniture or walls keep bodies from, which only physical speed would show."""

from __future__ import annotations

import itertools
from collections.abc import Iterator

from afford.knowledge.runtime import Fault
from afford.model.builtins import CLOSED, LEADS_TO
from afford.model.specs import WorldSpec
from afford.model.whereabouts import place_of
from afford.world.courses import plot, through_doorways
from afford.world.floorplan import floorplan
from afford.world.legs import Reach
from afford.world.poses import world_pose
from afford.world.stage import Stage
from afford.world.walker import Router

_MOST_BODIES, _MOST_ITEMS = 4, 200


def barred_ways(spec: WorldSpec, stage: Stage) -> Iterator[str]:
    """Warnings for the first few bodies and items, with every door open."""
    walker, stage = stage.setting.walker, stage.fork()
    assert walker is not None
    for doorway in floorplan(stage).doorways:
        stage.net.put(CLOSED, (doorway,), None)
    usable = [item for item in spec.items if item.kind.functions and not item.kind.body]
    for body, item in itertools.product(list(stage.actors)[:_MOST_BODIES], usable[:_MOST_ITEMS]):
        access = item.kind.functions[0].accesspoint
        leg = Reach(item.name, access.part, access.reach)
        if _has_way(stage, body, leg, through_doorways) > _has_way(stage, body, leg, walker.route):
            yield f"{item.where}: warning: furniture bars {body}'s way to {item.name}."


def _has_way(stage: Stage, body: str, leg: Reach, route: Router) -> bool:
    sides = [str(row[1]) for row in stage.net[LEADS_TO].with_term(leg.item)]
    for place in sides or [str(place_of(stage.net, leg.item))]:
        try:
            plot(stage, body, world_pose(stage, body), leg, route, place)
        except Fault:
            continue
        return True
    return False
