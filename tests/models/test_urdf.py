import math

import pytest

from modelling import Read, numbers, refusal, saved
from support import joint, outside

ARM = """<robot name="arm">
<material name="red"><color rgba="1 0 0 1"/></material>
<link name="base"><visual><origin xyz="0 0 0.5"/><material name="red"/>
  <geometry><cylinder radius="0.1" length="1"/></geometry></visual></link>
<link name="boom"><visual><origin xyz="0.5 0 0"/>
  <geometry><box size="1 0.1 0.2"/></geometry></visual></link>
<link name="tip"/>
<link name="twin"/>
<joint name="shoulder" type="revolute"><parent link="base"/><child link="boom"/>
  <origin xyz="0 0 1"/><axis xyz="0 0 1"/>
  <limit lower="-1.5707963268" upper="3.1415926536" velocity="0.5235987756"/></joint>
<joint name="reach" type="prismatic"><parent link="boom"/><child link="tip"/>
  <origin xyz="1 0 0"/><limit lower="0.25" upper="0.5"/></joint>
<joint name="copy" type="continuous"><parent link="base"/><child link="twin"/>
  <mimic joint="shoulder" multiplier="-2" offset="0.1745329252"/></joint>
</robot>"""
WORLD = """
uses: [arm.urdf]
items:
  it: {kind: arm, position: [0, 0, 0], semantic: {annotations: {end: {position: tip}}}}
  ada: {kind: human, position: [0, 0, 2]}
"""


def variant(folder, old="", new="", name="arm.urdf"):
    assert old in ARM
    return saved(folder, name, ARM.replace(old, new))


def test_links_and_joints_are_nodes(tmp_path):
    read = Read(variant(tmp_path))
    assert (read.nodes["boom"].parent, read.nodes["shoulder"].parent) == ("shoulder", "base")
    assert read.bounds() == [-0.1, -0.1, 0, 1, 0.1, 1.1]
    assert read.nodes["base"].meshes[0].paint.color == (1, 0, 0)


def test_functions_move_joints_within_their_limits(tmp_path, build, instant):
    variant(tmp_path)
    world = build(WORLD, instant)
    ada = world.join("ada")
    assert numbers(world, "end") == pytest.approx((1.25, 1, 0))
    assert not ada.act("it", "shoulder.move", 181).ok
    assert not ada.act("it", "reach.move", 0).ok
    assert ada.act("it", "shoulder.move", 90).ok
    world.run(1)
    assert joint(world, "it", "shoulder") == pytest.approx(30, abs=1.1)
    assert ada.act("it", "reach.to_upper").ok
    world.run()
    assert numbers(world, "end") == pytest.approx((0, 1, -1.5), abs=1e-5)
    assert joint(world, "it", "copy") == pytest.approx(-170)


def test_a_joint_may_turn_about_any_axis(tmp_path, build):
    variant(tmp_path, '<axis xyz="0 0 1"/>', '<axis xyz="1 1 1"/>')
    world = build(WORLD)
    assert numbers(world, "end") == pytest.approx((1.25, 1, 0), abs=1e-5)
    assert world.join("ada").act("it", "shoulder.move", 120).ok
    world.run()
    assert numbers(world, "end") == pytest.approx((0, 1, -1.25), abs=1e-5)


def test_a_planner_works_a_joint(tmp_path, build, command):
    below_zero = variant(tmp_path, 'upper="3.1415926536"', 'upper="-0.1"')
    assert command("check", below_zero)[1:] == (
        f"{below_zero}: kind arm is valid: 6 functions as declared.\n",
        "",
    )
    world = build(WORLD.replace("2]}", "2], mind: planner, goal: (> (reach_target it) 0.4)}"))
    assert world.run(30)


def test_the_kuka_arm_reaches_where_its_lengths_say(build):
    path = outside("models/urdf/kuka_iiwa/model.urdf")
    text = WORLD.replace("arm.urdf", f"'{path}'").replace("kind: arm", "kind: model")
    tip = "physical: {points: {tip: {part: lbr_iiwa_link_7}}}, semantic"
    world = build(text.replace("semantic", tip), uses=[path.parent])
    assert world.join("ada").act("it", "lbr_iiwa_joint_2.move", 30).ok
    world.run()
    above_the_shoulder = 1.261 - 0.36
    wanted = above_the_shoulder / 2, 0.36 + above_the_shoulder * math.sqrt(0.75), 0
    assert numbers(world, "end") == pytest.approx(wanted, abs=1e-3)


@pytest.mark.parametrize("folder", ["parts", "parts-main", "../other/parts"])
def test_a_package_is_found_by_name_or_above_the_file(tmp_path, folder):
    mesh = '<mesh filename="package://parts/meshes/a.obj" scale="-2 1 1"/>'
    home = "parts-main" if folder == "parts-main" else "parts"
    path = variant(tmp_path, '<box size="1 0.1 0.2"/>', mesh, f"ws/{home}/urdf/arm.urdf")
    saved(tmp_path / "ws", f"{folder}/meshes/a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3")
    assert "--uses" in refusal(path)
    read = Read(path, [tmp_path / "ws" / folder])
    assert read.bounds("boom") == [-1.5, 0, 1, 0.5, 1, 1]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('<child link="tip"/>', '<child link="tipp"/>', ":12:59: unknown link 'tipp'. Did you"),
        ('<child link="twin"/>', '<child link="tip"/>', "child of two joints"),
        (
            '<parent link="base"/><child link="boom"/>',
            '<parent link="tip"/><child link="boom"/>',
            "loop",
        ),
        ('<link name="twin"/>', '<link name="tip"/>', ":8:1: there are two links"),
        ('"prismatic"', '"prismtic"', "Did you mean 'prismatic'?"),
        ('xyz="1 0 0"', 'xyz="1 nan 0"', ":13:18: 'nan'"),
        ('xyz="1 0 0"', 'xyz="1 0"', "needs 3 numbers"),
        ('<axis xyz="0 0 1"/>', '<axis xyz="0 0 0"/>', "no direction"),
        ('<link name="twin"/>', '<x:a xmlns:x="http://ros.org/wiki/xacro"/>', "xacro"),
        ('<box size="1 0.1 0.2"/>', '<mesh filename="arm.urdf"/>', "without end"),
        (
            '<box size="1 0.1 0.2"/>',
            '<mesh filename="no.stl"/>',
            ":6:13: the mesh 'no.stl' is missing",
        ),
    ],
)
def test_faults_are_named_with_their_line(tmp_path, old, new, cause):
    assert cause in refusal(variant(tmp_path, old, new))
