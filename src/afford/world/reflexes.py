"""Watches the conditions of triggers, motions and belts, so that nothing has to poll them."""

from __future__ import annotations

import functools
from collections.abc import Mapping, Sequence

from afford.knowledge.net import Edit
from afford.knowledge.watching import Watch, Watchers
from afford.logic.formula import And, Atom, Formula, Row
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
        self._watches: dict[str, Watch] = {}
        self._conditions: Mapping[str, Formula] = {}
        self._watch_new(are_news=False)

    def note(self, edits: Sequence[Edit]) -> None:
        """Puts what a committed change has turned on the agenda."""
        conditions = self._stage.setting.reflexes
        if conditions is not self._conditions:
            for key in [key for key in self._watches if key not in conditions]:
                self._watchers.remove(self._watches.pop(key))
        if edits:
            self._watchers.note(edits)
            self._watchers.tell()
            self._watch_new(are_news=True)

    def _watch_new(self, are_news: bool) -> None:
        conditions = self._stage.setting.reflexes
        is_known, self._conditions = conditions is self._conditions, conditions
        for key in () if is_known else conditions:
            if key not in self._watches:
                turned = functools.partial(self._turned, key)
                watch = self._watchers.add(And((Atom(key, (SELF,)), conditions[key])), turned)
                self._watches[key] = watch
                turned(list(watch.answers.rows) * are_news, [])

    def _turned(self, key: str, added: list[Row], removed: list[Row]) -> None:
        for rows, is_true in ((removed, False), (added, True)):
            for item, *values in sorted(rows, key=str):
                self._stage.agenda.append(Turned(str(item), key, tuple(values), is_true))
