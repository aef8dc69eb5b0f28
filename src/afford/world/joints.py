"""Where an item's joints are now. A motion's progress follows from the clock."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import NamedTuple

from afford.model.mechanics import Motion
from afford.model.scene import Scene
from afford.space.frames import Frame, Pose, heading, wrap
from afford.world.stage import FREE_JOINTS, MOTIONS, Stage


class Run(NamedTuple):
    """A motion was at `progress` at `tick`, and from then on gains `rate` a tick."""

    progress: float = 0.0
    tick: int = 0
    rate: float = 0.0

    @property
    def ends(self) -> int:
        left = 1 - self.progress if self.rate > 0 else self.progress
        return self.tick + (math.ceil(left / abs(self.rate) - 1e-9) if self.rate else 0)

    def at(self, tick: int, repeats: bool = False) -> float:
        progress = self.progress + self.rate * max(0, tick - self.tick)
        return progress % 1 if repeats else max(0.0, min(1.0, round(progress, 12)))


def run_of(stage: Stage, item: str, motion: str) -> Run:
    run: Run = stage.net[MOTIONS].rows.get((item, motion)) or Run()
    return run


def progress_of(stage: Stage, item: str, motion: Motion, ticks_ago: int = 0) -> float:
    return run_of(stage, item, motion.name).at(stage.tick - ticks_ago, motion.repeats)


def joints_of(stage: Stage, item: str, ticks_ago: int = 0) -> dict[str, float]:
    """By part, in degrees or metres. Free joints are as they are now."""
    scene = stage.kind(item).scene
    if not scene.joints:
        return {}
    progress = {n: progress_of(stage, item, m, ticks_ago) for n, m in scene.motions.items()}
    free = stage.net[FREE_JOINTS].rows
    return driven(scene, progress) | {p: free.get((item, p), (0.0,))[0] for p in scene.free_joints}


def driven(scene: Scene, progress: Mapping[str, float]) -> dict[str, float]:
    sums: dict[str, float] = {}
    for name, motion in scene.motions.items():
        for part, target in motion.joints.items():
            sums[part] = sums.get(part, 0.0) + target * progress[name]
    return {part: scene.joints[part].clamped(position) for part, position in sums.items()}


def carried_along(pose: Pose, before: Frame, after: Frame) -> Pose:
    """Where a thing ends up that stood at this pose on a part which has moved."""
    if before == after:
        return pose
    turns = [heading((0, 0), (frame.z_axis[0], frame.z_axis[2])) for frame in (before, after)]
    return Pose(*after.apply(before.undo(pose[:3])), wrap(pose.turn + turns[1] - turns[0]))
