"""Which of its kind's looks an item has now."""

from __future__ import annotations

from afford.knowledge.net import Net
from afford.logic.rewrite import literals_in, lookups_in
from afford.model.builtins import SELF
from afford.model.kind import Kind
from afford.world.stage import Stage


def looks_of(stage: Stage, net: Net, item: str) -> tuple[str, ...]:
    """`net` is the world's, or what a body perceives, so that a look gives no fact away."""
    lexicon = stage.setting.lexicon
    return tuple(
        look.name
        for look in stage.kind(item).scene.looks
        if lexicon.fits(look.when) and net.holds(look.when, {SELF: item})
    )


def looks_depend_on_others(stage: Stage, kind: Kind) -> bool:
    """Whether a fact that does not name the item can change its looks, or start or stop a belt."""
    unlisted, scene = stage.net.reasoner.on_demand, kind.scene
    return any(
        any(SELF not in value.args for value in lookups_in(when))
        or any(SELF not in a.args or a.predicate in unlisted for a, _ in literals_in(when))
        for when in (*(look.when for look in scene.looks), *(b.when for b in scene.belts.values()))
    )
