"""Describes an island of items as lumps and pins, for Rapier."""

from __future__ import annotations

import math
from collections.abc import Iterable

from afford.engines.islands import is_driven
from afford.engines.rapier import Lump, Pin
from afford.model.builtins import IN
from afford.model.mechanics import Joint, Material
from afford.model.whereabouts import attached_with, supported_by
from afford.space.frames import ORIGIN, Frame, Pose, Vector, cross, plus, unit
from afford.space.tilts import rotation_vector
from afford.world.joints import joints_of, progress_of
from afford.world.matter import Piece, frame_of, parts_of, pieces_of
from afford.world.poses import world_pose
from afford.world.stage import FREE_JOINTS, MOVING, TICKS_PER_SECOND, Stage
from afford.world.stirring import Velocity, belt_velocity, is_free

# Air and rough ground, so that whatever spins or swings comes to rest.
_DAMPING, _JOINT_DAMPING = 0.2, 0.8


class Model:
    """`wholes` has the lump of each free item, and `limbs` the pin of each free joint."""

    def __init__(self, stage: Stage, members: list[str], surroundings: list[str]) -> None:
        self.lumps: list[Lump] = []
        self.pins: list[Pin] = []
        self.wholes: dict[str, int] = {}
        self.limbs: dict[tuple[str, str], Pin] = {}
        self._stage = stage
        for item in members:
            if item not in self.wholes:
                self._add_member(item)
        for item in surroundings:
            self._add_surrounding(item, pieces_of(stage, item))

    def _add_member(self, item: str) -> None:
        stage = self._stage
        is_loose = is_free(stage, item)
        group = sorted(attached_with(stage.net, item)) if is_loose else [item]
        trunk = [p for each in group for p in parts_of(stage, each) if not self._limb_of(p)]
        pivot = frame_of(stage, group[0]).apply(stage.kind(group[0]).scene.bounds.centre)
        speeds = (stage.net[MOVING].rows.get((each,)) for each in group)
        linear, angular, _ = next(filter(None, speeds), Velocity()) if is_loose else Velocity()
        lump = Lump(self._made_of(trunk), "free", pivot, linear, angular, _DAMPING)
        number = len(self.lumps)
        self.lumps.append(lump if is_loose else lump._replace(mode="fixed"))
        for each in group:
            self.wholes.update({each: number} if is_loose else {})
            self._add_limbs(each, number)

    def _add_limbs(self, item: str, trunk: int) -> None:
        stage, scene = self._stage, self._stage.kind(item).scene
        frames, root = scene.posed(joints_of(stage, item)), frame_of(stage, item)
        for name in scene.free_joints:
            (sort, axis, limits), parent = scene.joints[name], scene.parts[name].parent
            upper = next((p for p in scene.chain(parent) if p in scene.free_joints), None)
            number = self.limbs[item, upper].child if upper else trunk
            way = root.compose(frames[parent] if parent else scene.top_frame).direct(axis)
            scale = 1 if sort == "hinge" else math.hypot(*way)
            at, speed = stage.net[FREE_JOINTS].rows.get((item, name), (0.0, 0.0))
            ends = limits and ((limits[0] - at) * scale, (limits[1] - at) * scale)
            pin = Pin(number, len(self.lumps), Joint(sort, unit(way), ends))
            above, pivot = self.lumps[number], root.apply(frames[name].position)
            linear = plus(above.linear, cross(above.angular, plus(pivot, above.pivot, -1)))
            if sort == "hinge":
                moving = linear, plus(above.angular, unit(way), speed)
            else:
                moving = plus(linear, unit(way), speed), above.angular
            pieces = self._made_of(p for p in parts_of(stage, item) if self._limb_of(p) == name)
            self.lumps.append(Lump(pieces, "free", pivot, *moving, _JOINT_DAMPING))
            self.pins.append(pin)
            self.limbs[item, name] = pin

    def _add_surrounding(self, item: str, pieces: Iterable[Piece]) -> None:
        stage, still = self._stage, list[Piece]()
        is_lively = stage.kind(item).scene.belts or is_driven(stage, item)
        for piece in pieces:
            speeds = self._speeds(piece) if is_lively and piece.part else (ORIGIN, ORIGIN)
            if speeds == (ORIGIN, ORIGIN):
                still.append(piece)
            else:
                self.lumps.append(
                    Lump(self._made_of([piece]), "driven", piece.frame.position, *speeds)
                )
        self.lumps.append(Lump(self._made_of(still), "fixed", world_pose(stage, item)[:3]))

    def _speeds(self, piece: Piece) -> tuple[Vector, Vector]:
        """Of the piece's origin, and about it, over the tick that has just passed."""
        stage, item, scene = self._stage, piece.item, self._stage.kind(piece.item).scene
        pose = world_pose(stage, item)
        for motion in (motion for motion in scene.motions.values() if motion.moves_the_item):
            now = progress_of(stage, item, motion)
            gain = now - progress_of(stage, item, motion, 1)
            x, y, z = pose._replace(turn=pose.turn - motion.turn * now).apply(
                plus(ORIGIN, motion.move, -gain)
            )
            pose = Pose(x, y, z, pose.turn - motion.turn * gain)
        before = pose.frame.compose(scene.posed(joints_of(stage, item, 1))[str(piece.part)])
        if before == piece.frame:
            return belt_velocity(stage, piece), ORIGIN
        directions = before._replace(position=ORIGIN)
        x_axis, y_axis, z_axis = (piece.frame.direct(directions.undo(v)) for v in Frame()[:3])
        turned = rotation_vector(Frame(x_axis, y_axis, z_axis))
        travel = plus(piece.frame.position, before.position, -1)
        linear = plus(belt_velocity(stage, piece), travel, TICKS_PER_SECOND)
        return linear, plus(ORIGIN, turned, TICKS_PER_SECOND)

    def _limb_of(self, piece: Piece) -> str | None:
        scene = self._stage.kind(piece.item).scene
        return next((part for part in scene.chain(piece.part) if part in scene.free_joints), None)

    def _made_of(self, pieces: Iterable[Piece]) -> list[tuple[Piece, Material]]:
        """What is in a thing adds to its weight."""
        stage, found = self._stage, []
        for piece in pieces:
            kind = stage.kind(piece.item)
            material = kind.scene.parts[piece.part].material if piece.part else Material()
            inside = supported_by(stage.net, piece.item, [IN]) if material.mass else ()
            more = sum(stage.kind(each).mass for each in inside) / kind.mass if inside else 0
            found.append((piece, material._replace(mass=material.mass * (1 + more))))
        return found
