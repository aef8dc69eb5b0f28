"""One hash of a world's state, whatever order that state came about in."""

from __future__ import annotations

import hashlib

from afford.model.builtins import CLIENT, CONTACT, CONTROLLER
from afford.world.stage import CELLS, KINDS, Stage


def digest(stage: Stage) -> str:
    """Covers items, facts, poses, goals, the clock and calls in progress, but no mind or memory.

    Nor does it cover what only follows from poses, or who is connected.
    """
    lines = [
        f"{stage.setting.seed} {stage.tick} {stage.setting.goal}",
        *sorted(stage.setting.manuals),
    ]
    for key, table in stage.net.stored():
        rows = list(table.rows.items())
        if stage.setting.spatial and key in (CELLS, CONTACT, CONTROLLER):
            rows = [each for each in rows if key == CONTROLLER and each[0][0] != CLIENT]
        lines += [key] * bool(rows)
        lines += sorted(repr((row, v.fingerprint if key == KINDS else v)) for row, v in rows)
    for name, actor in stage.actors.items():
        lines.append(f"{name} {actor.goal} {actor.knows_everything}")
        if doing := actor.activity:
            course = doing.course[:2] if doing.course else None
            lines.append(repr((doing.call, doing.until, doing.legs, course, doing.end_pose)))
    return hashlib.sha256("\n".join(lines).encode(errors="backslashreplace")).hexdigest()
