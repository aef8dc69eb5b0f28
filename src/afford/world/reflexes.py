"""Watches the conditions of triggers, motions and belts, so that nothing has to poll them."""

from __future__ import annotations

import functools
from collections.abc import Sequence

from afford.knowledge.net import Edit
from afford.knowledge.watching import Watchers
from afford.logic.formula import And, Atom, Row
from afford.model.builtins import SELF
from afford.world.agenda import Turned
from afford.world.stage import Stage


class Reflexes:
    """One watch for each distinct reflex, over the table of the items that have it.

    It is made when all that has turned has been dealt with, so it holds no state of the world.
    """

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._watchers = Watchers(stage.net)
        self._watched: set[str] = set()
        self._watch_new(are_news=False)

    def note(self, edits: Sequence[Edit]) -> None:
        """Puts what a committed change has turned on the agenda."""
        if edits:
            self._watchers.note(edits)
            self._watchers.tell()
            self._watch_new(are_news=True)

    def _watch_new(self, are_news: bool) -> None:
        conditions = self._stage.setting.reflexes
        for key in conditions if len(conditions) != len(self._watched) else ():
            if key not in self._watched:
                self._watched.add(key)
                turned = functools.partial(self._turned, key)
                watch = self._watchers.add(And((Atom(key, (SELF,)), conditions[key])), turned)
                turned(list(watch.answers.rows) * are_news, [])

    def _turned(self, key: str, added: list[Row], removed: list[Row]) -> None:
        for rows, is_true in ((removed, False), (added, True)):
            for item, *values in sorted(rows, key=str):
                self._stage.agenda.append(Turned(str(item), key, tuple(values), is_true))
