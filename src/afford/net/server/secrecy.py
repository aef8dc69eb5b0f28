"""What a player is not shown, even of a thing in plain sight, since it would tell a hidden fact."""

from __future__ import annotations

from afford.logic.formula import Compare, Lookup
from afford.model.builtins import SELF
from afford.world.perception import is_secret
from afford.world.stage import Reacted, Stage


def is_secret_value(stage: Stage, item: str, name: str) -> bool:
    return is_secret(stage, item, Compare("=", Lookup(name, (SELF,)), 0))


def is_secret_reaction(stage: Stage, reacted: Reacted) -> bool:
    """Whether what was called, or a trigger that may have called it, turns on a hidden fact."""
    item, name, _, sender = reacted
    if not (stage.has_item(item) and stage.has_item(sender)):
        # What is consumed has no kind left to ask.
        return bool(stage.setting.hidden)
    function = stage.kind(item).receiver(name)
    own = (function.requires, function.effect) if function else ()
    causes = (trigger.when for trigger in stage.kind(sender).triggers if trigger.call == name)
    return any(is_secret(stage, item, formula) for formula in own) or any(
        is_secret(stage, sender, formula) for formula in causes
    )
