"""Kinds and questions that the tests of bodies share."""

import random

from afford.motion import ik
from afford.world.world import stage_of

from support import ROOT, outside

RIGS = ROOT / "examples" / "rigs"
CHARACTERS = {
    "kaykit": "models/assets/kaykit_characters/Rogue.glb",
    "quaternius": "models/assets/quaternius_ual/AnimationLibrary_Godot_Standard.gltf",
}
MARK = """
  mark:
    parameters: {height: 1.6}
    physical: {solid: false, parts: {ball: {sphere: 0.04, position: [0, $height, 0]}}}
    access:
      ball:
        functions:
          tap: {steps: [touch: ball]}
          seize: {steps: [grasp: ball]}
      afar: {reach: 9, functions: {show: {steps: [point: ball]}}}
"""


def hero(name):
    """The text of the kind `hero`, and the folders that it needs."""
    if name == "human":
        return "  hero: {is: [human]}\n", []
    model = outside(CHARACTERS[name])
    physical = f"{{rig: '{RIGS / name}.yaml', parts: {{figure: {{model: '{model}'}}}}}}"
    return f"  hero: {{is: [humanoid], physical: {physical}}}\n", [RIGS, model.parent]


def robot():
    model = outside("models/urdf/kuka_iiwa/model.urdf")
    return (
        f"""
  robot:
    physical:
      parts: {{arm: {{model: '{model}'}}}}
      rig: {{chains: {{arm: {{bones: [lbr_iiwa_link_1, lbr_iiwa_link_7], tip: [0, 0.05, 0]}}}}}}
    access:
      control: {{reach: 9, functions: {{reach: {{class: reach}}, relax: {{class: relax}}}}}}
""",
        [model.parent],
    )


def rig_of(world, item):
    return stage_of(world).kind(item).rig


def reachable(chain, count, seed=7):
    """Where the tip is in random poses within the limits."""
    between = random.Random(seed).uniform
    poses = ([between(each.low, each.high) for each in chain.freedoms] for _ in range(count))
    return [ik.tip_of(chain, pose) for pose in poses]


def hands(world, item):
    rows = world.query(f"(hand_at {item} ?chain ?x ?y ?z)")
    return {row["chain"]: (row["x"], row["y"], row["z"]) for row in rows}


def gaze(world, body):
    """The item and the sort, once the eyes are there."""
    rows = world.query(f"(gaze_at {body} ?item ?sort)")
    return (rows[0]["item"], rows[0]["sort"]) if rows else None


def turns(world, body):
    rows = world.query(f"(gaze_turn {body} ?joint ?yaw ?pitch)")
    return {row["joint"]: (row["yaw"], row["pitch"]) for row in rows}


def during(world, doing, probe):
    """What the probe gives at each tick of a call, which must succeed."""
    seen = []
    while not doing.done:
        world.step()
        seen.append(probe())
    assert doing.outcome.ok, doing.outcome
    return seen
