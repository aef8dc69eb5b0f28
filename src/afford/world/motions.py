"""Starts, reverses and ends motions, and moves the items and loads that they carry."""

from __future__ import annotations

import math

from afford.knowledge.runtime import Fault
from afford.model import mechanics
from afford.model.builtins import IN, ON, SELF
from afford.model.mechanics import Motion
from afford.model.whereabouts import support_of, supported_by
from afford.space.frames import ORIGIN, Pose, dot, plus, unit, wrap
from afford.world.joints import Run, Servo, carried_along, driven, progress_of, run_of, servo_of
from afford.world.matter import parts_of
from afford.world.placement import TOUCHING, move_to, set_pose
from afford.world.poses import own_pose
from afford.world.stage import MOTIONS, SERVOS, TICKS_PER_SECOND, UNDER_WAY, Stage, ticks_for
from afford.world.stirring import LEVEL, ground_under, is_free, wake


def follow_conditions(stage: Stage, item: str, at_once: bool) -> None:
    """Sends each motion the way that its `while` says. Those that go back do so first."""
    motions = [motion for motion in stage.kind(item).scene.motions.values() if motion.when]
    wanted = [(bool(m.when and stage.net.holds(m.when, {SELF: item})), m) for m in motions]
    for is_on, motion in sorted(wanted, key=lambda pair: pair[0]):
        steer(stage, item, motion, 1 if is_on else 0 if motion.repeats else -1, at_once)


def steer(stage: Stage, item: str, motion: Motion, direction: int, at_once: bool = False) -> None:
    """`direction` is 1 for forwards, -1 for back and 0 to halt."""
    net, row, run = stage.net, (item, motion.name), run_of(stage, item, motion.name)
    progress, rate = run.at(stage.tick, motion.repeats), direction / _ticks(motion)
    is_there = not motion.repeats and progress == max(0, direction) and direction
    if run.rate == rate or (is_there and not run.rate):
        return
    start = max([stage.tick, *_rivals_back(stage, item, motion)]) if direction > 0 else stage.tick
    if not motion.repeats:
        net.put(UNDER_WAY, row, net[UNDER_WAY].rows.get(row, progress))
    if at_once and direction and not motion.repeats:
        net.put(MOTIONS, row, Run(max(0.0, direction), stage.tick))
        advance(stage, item, motion)
    else:
        net.put(MOTIONS, row, Run(progress, start, rate))


def advance(stage: Stage, item: str, motion: Motion) -> bool:
    """Brings poses up to a motion's progress, and says whether it has reached its far end."""
    net, row, run = stage.net, (item, motion.name), run_of(stage, item, motion.name)
    before, progress = net[UNDER_WAY].rows[row], run.at(stage.tick)
    if progress != before:
        stage.moved[item] = None
        _move_loads(stage, item, motion, progress)
        if motion.moves_the_item:
            _move_item(stage, item, motion, before, progress - before)
    is_over = stage.tick >= run.ends
    net.put(UNDER_WAY, row, None if is_over else progress)
    if is_over:
        halt_at(stage, item, motion, progress)
    return is_over and run.rate > 0


def halt_at(stage: Stage, item: str, motion: Motion, progress: float) -> None:
    stage.net.put(UNDER_WAY, (item, motion.name), None)
    # Among clips, the one that was steered last counts.
    run = Run(progress, run_of(stage, item, motion.name).tick if motion.tracks else 0)
    stage.net.put(MOTIONS, (item, motion.name), run if progress or motion.tracks else None)


def rewind(stage: Stage, item: str, motion: Motion) -> None:
    if not motion.repeats:
        steer(stage, item, motion, -1, at_once=True)
    stage.net.put(MOTIONS, (item, motion.name), Run(0.0, stage.tick) if motion.tracks else None)


def drive(stage: Stage, item: str, spec: mechanics.Servo, target: float, at_once: bool) -> int:
    """Sends a joint on its way, and gives the tick at which it will be there."""
    target = stage.kind(item).scene.joints[spec.part].clamped(target)
    start = target if at_once or not spec.speed else servo_of(stage, item, spec.part).at(stage.tick)
    rate = (spec.speed or 1) / TICKS_PER_SECOND
    stage.net.put(SERVOS, (item, spec.part), Servo(start, target, stage.tick, rate))
    stage.moved[item] = None
    return stage.tick + math.ceil(abs(target - start) / rate)


def _ticks(motion: Motion) -> int:
    return max(1, ticks_for(motion.seconds))


def _rivals_back(stage: Stage, item: str, motion: Motion) -> list[int]:
    runs = {rival: run_of(stage, item, rival) for rival in motion.rivals}
    for rival, run in runs.items():
        if run.rate > 0 or (run.progress and not run.rate):
            raise Fault(f"{item} cannot start '{motion.name}' while '{rival}' is out")
    return [run.ends for run in runs.values()]


def _move_item(stage: Stage, item: str, motion: Motion, before: float, gain: float) -> None:
    pose = own_pose(stage, item)
    start = pose._replace(turn=pose.turn - motion.turn * before)
    x, y, z = (round(at, 9) for at in start.apply(plus(ORIGIN, motion.move, gain)))
    pose = Pose(x, y, z, wrap(round(pose.turn + motion.turn * gain, 9)))
    (set_pose if support_of(stage.net, item) else move_to)(stage, item, pose)


def _move_loads(stage: Stage, item: str, motion: Motion, progress: float) -> None:
    """What lies on a level shelf goes with it. On any other moving part, it is left to physics."""
    net, scene = stage.net, stage.kind(item).scene
    loads = [
        (load, relation) for relation in (ON, IN) for load in supported_by(net, item, [relation])
    ]
    if not loads or not motion.joints:
        return
    # Another motion may have moved on in this tick, and not yet have moved the loads.
    done = {
        name: net[UNDER_WAY].rows.get((item, name), progress_of(stage, item, each))
        for name, each in scene.motions.items()
    }
    before, after = driven(scene, done), driven(scene, done | {motion.name: progress})
    old, new = scene.posed(before), scene.posed(after)

    def moves(part: str | None) -> bool:
        return not motion.joints.keys().isdisjoint(scene.chain(part))

    for load, relation in loads:
        point, pose = scene.points.get("top" if relation == ON else "inside"), own_pose(stage, load)
        can_fall = relation == ON and is_free(stage, load)
        if point and point.part and moves(point.part):
            is_on_it = abs(pose.y - old[point.part].apply(point.position)[1]) < TOUCHING
            is_level = (
                dot(unit(new[point.part].y_axis), unit(scene.frames[point.part].y_axis)) > LEVEL
            )
            if not can_fall or (is_on_it and is_level):
                set_pose(stage, load, carried_along(pose, old[point.part], new[point.part]))
                continue
        ground = can_fall and ground_under(stage, load, parts_of(stage, item, before))
        if ground and moves(ground[2].part):
            wake(stage, load)
