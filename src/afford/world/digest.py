"""One hash of a world's state, whatever order that state came about in."""

from __future__ import annotations

import hashlib

from afford.world.stage import KINDS, Stage


def digest(stage: Stage) -> str:
    """Covers items, facts, poses, goals, the clock and calls in progress, but no mind or memory."""
    lines = [
        f"{stage.setting.seed} {stage.tick} {stage.setting.goal}",
        *sorted(stage.setting.manuals),
    ]
    for key, table in stage.net.stored():
        rows = table.rows.items()
        lines.append(key)
        lines += sorted(repr((row, v.fingerprint if key == KINDS else v)) for row, v in rows)
    for name, actor in stage.actors.items():
        lines.append(f"{name} {actor.goal} {actor.knows_everything}")
        if doing := actor.activity:
            course = doing.course[:2] if doing.course else None
            lines.append(repr((doing.call, doing.until, doing.legs, course, doing.end_pose)))
    return hashlib.sha256("\n".join(lines).encode(errors="backslashreplace")).hexdigest()
