"""The places on a thing that eyes go to."""

from __future__ import annotations

from typing import NamedTuple

from afford.space.frames import Vector

USUAL_SALIENCE = 0.5


class AttentionPoint(NamedTuple):
    """In the item's frame, at rest. Without a `normal` it can be seen from any side.

    `tells` names the item's facts and values that whoever reads it comes to know.
    """

    name: str
    position: Vector
    part: str | None = None
    normal: Vector | None = None
    salience: float = USUAL_SALIENCE
    tag: str = ""
    monitor: bool = False
    tells: tuple[str, ...] = ()

    def has_tag(self, tag: str) -> bool:
        """SIGN finds SIGN TIMETABLE. Letter case makes no difference."""
        words = tag.casefold().split()
        return bool(words) and self.tag.casefold().split()[: len(words)] == words
