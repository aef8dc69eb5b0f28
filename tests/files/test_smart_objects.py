"""The XML of the paper on action semantics. The sample is our own, in its format."""

import pytest

import afford
from afford.world.manuals import manual_of

from modelling import refusal, saved

TRUNK = """<?xml version="1.0" encoding="iso-8859-1" ?>
<vhdHObjectProperty name = "sea_trunk">
<hobjObjectoid name = "sea_trunk">
<hobjMatrix for = "worldTransform">1 0 0 0  0 1 0 0  0 0 1 0  4 -1 7 1</hobjMatrix>
<hobjGroup name = "Malle à thé">
<hobjVisualGeometry name = "shell"><hobjFile>trunk.osg</hobjFile></hobjVisualGeometry>
<hobjAttributeSet name = "lefthand1" annotation = "hand">
<hobjMatrix for = "transform">0 0 -1 0  0 -1 0 0  -1 0 0 0  0.3 0.9 -0.5 1</hobjMatrix>
</hobjAttributeSet>
<hobjAttributeSet name = "righthand1" annotation = "hand">
<hobjMatrix for = "transform">0 0 1 0  0 -1 0 0  1 0 0 0  -0.3 0.9 -0.5 1</hobjMatrix>
</hobjAttributeSet>
<hobjAttributeSet name = "approach1" annotation = "position">
<hobjVector for = "position">0 0 -1.1</hobjVector>
</hobjAttributeSet>
<hobjAttributeSet name = "properties" annotation = "properties">
<hobjText for = "lisp">(and (object seatrunk) (not (heavy seatrunk)) (made_of ?x oak))</hobjText>
</hobjAttributeSet>
<hobjAttributeSet name = "operators_transport" annotation = "operator">
<hobjText for = "lisp">
(:action transport
  :parameters (?porter ?load ?here ?there)
  :precondition (and (agent ?porter) (place ?there) (object ?load) (not (heavy ?load))
                     (at ?load ?here) (at ?porter ?here) (not (= ?there ?here))
                     (or (connected ?there ?here) (connected ?here ?there)))
  :effect (and (not (at ?load ?here)) (at ?load ?there)
               (not (at ?porter ?here)) (at ?porter ?there)))
</hobjText>
</hobjAttributeSet>
<hobjAttributeSet name = "operators_knock" annotation = "operator">
<hobjText for = "parameters">?who ?it</hobjText>
<hobjText for = "precondition">(agent ?who) (made_of ?it oak)</hobjText>
<hobjText for = "effect">(knocked ?it)</hobjText>
</hobjAttributeSet>
<hobjAttributeSet name = "script_transport" annotation = "script">
<hobjText for = "script">raise SystemExit</hobjText>
</hobjAttributeSet>
</hobjGroup>
</hobjObjectoid>
</vhdHObjectProperty>
"""
WORLD = """
uses: [trunk.xml]
items:
  hold: {kind: room}
  quay: {kind: room, position: [5, 0, 0]}
  hatch: {kind: door, between: [hold, quay], parameters: {width: 1.2}}
  trunk: {kind: sea_trunk, at: hold, position: [0, 0, 1]}
  desk: {kind: table, at: hold, position: [-1, 0, -1.5]}
  ada: {kind: human, at: quay, mind: planner, knows: everything, goal: (at trunk quay)}
"""


def variant(folder, old="", new=""):
    assert old in TRUNK
    return saved(folder, "trunk.xml", TRUNK.replace(old, new).encode("latin-1"))


def test_an_agent_transports_it_by_its_own_operator(tmp_path, build, instant):
    variant(tmp_path)
    world = build(WORLD, instant)
    assert world.run(60)
    assert world.join("ada").perceive().last.call.function == "transport"
    assert world.holds("(and (at ada quay) (made_of trunk oak))")


def test_its_operators_move_only_itself_and_heed_its_properties(tmp_path, build):
    variant(tmp_path, "(not (heavy seatrunk))", "(heavy seatrunk)")
    world = build(WORLD.replace("at: quay, mind: planner", "at: hold"))
    world.apply("(not (closed hatch))")
    ada = world.join("ada")
    assert ada.act("trunk", "transport", "trunk", "hold", "quay").unmet == ["(not (heavy trunk))"]
    assert not ada.act("trunk", "transport", "desk", "hold", "quay").ok
    assert ada.act("trunk", "knock", "trunk").ok
    assert world.holds("(knocked trunk)")


def test_attribute_sets_become_points(tmp_path, command):
    scene = afford.read_kind(path := variant(tmp_path)).scene
    roles = {name: point.role for name, point in scene.points.items()}
    assert roles == {"lefthand1": "hand", "righthand1": "hand", "approach1": "approach"}
    assert scene.locate("lefthand1") == pytest.approx((0.3, 0.9, -0.5))
    assert scene.frames["lefthand1_frame"].z_axis == pytest.approx((-1, 0, 0))
    assert scene.bounds.size == pytest.approx((0.6, 1, 0.6))
    status, _, err = command("check", path)
    assert status == 0
    assert "trunk.xml:6:36: warning: the geometry 'trunk.osg'" in err
    assert "trunk.xml:36:1: warning: 'script_transport' is left out" in err


def test_converted_geometry_and_a_groups_matrix_are_used(tmp_path, command):
    saved(tmp_path, "trunk.obj", "v 0 0 0\nv 1 0 0\nv 0 2 0\nf 1 2 3")
    matrix = '<hobjMatrix for="transform">0 0 -2 0  0 2 0 0  2 0 0 0  0 0 5 1</hobjMatrix>'
    kind = afford.read_kind(path := variant(tmp_path, 'thé">', f'thé">{matrix}'))
    assert [*kind.scene.bounds.low, *kind.scene.bounds.high] == pytest.approx([0, 0, 3, 0, 4, 5])
    assert kind.scene.locate("approach1") == pytest.approx((-2.2, 0, 5))
    assert command("convert", path, tmp_path / "trunk.glb").status == 0
    assert (
        manual_of(afford.read_kind(tmp_path / "trunk.glb")).as_dict() == manual_of(kind).as_dict()
    )


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("4 -1 7 1", "4 -1 7", ":4:1: <hobjMatrix> needs 16 numbers"),
        ("1 0 0 0  0 1", "1 0 0 4  0 1", ":4:1: a matrix's rows end in"),
        ("0 0 -1.1", "0 nan -1.1", ":14:32: 'nan'"),
        (":effect (and", ":efect (and", ":26:3: unknown key ':efect'"),
        ("(heavy ?load))", "(heavy ?load)", ":23:17: unbalanced parentheses"),
        ("trunk.osg", "../trunk.obj", "outside the folder"),
        ('annotation = "operator">\n<hobjText for = "lisp">', "annotation\n<hobjText>", ":20:"),
    ],
)
def test_faults_are_named_with_their_line(tmp_path, old, new, cause):
    assert cause in refusal(variant(tmp_path, old, new))
