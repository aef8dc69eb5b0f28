"""Keeps what happens over and over from flooding a log."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable

SPELL_SECONDS = 10.0
MOST_ALIKE, MOST_IN_ALL = 5, 50
"""In each spell."""


class Throttle:
    """What has come too often stays out until there has been a spell in which it did not."""

    def __init__(self) -> None:
        self._counts: Counter[Hashable] = Counter()
        self._muted: set[Hashable] = set()
        self._admitted = 0
        self._spell_ends = 0.0

    def admits(self, key: Hashable, now: float) -> bool:
        if now >= self._spell_ends:
            self._begin_spell(now)
        self._counts[key] += 1
        if key in self._muted or self._counts[key] > MOST_ALIKE or self._admitted == MOST_IN_ALL:
            return False
        self._admitted += 1
        return True

    def is_last(self, key: Hashable) -> bool:
        """Whether the one just admitted has used up its share."""
        return self._counts[key] == MOST_ALIKE

    def _begin_spell(self, now: float) -> None:
        follows_on = now < self._spell_ends + SPELL_SECONDS
        self._muted = {key for key, n in self._counts.items() if follows_on and n > MOST_ALIKE}
        self._counts.clear()
        self._admitted, self._spell_ends = 0, now + SPELL_SECONDS
