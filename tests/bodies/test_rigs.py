"""Rig files, and what is wrong with bad ones."""

import pytest

import afford
from afford import AffordError
from afford.model.scene import color_for
from afford.motion.repertoire import repertoire_of
from afford.world.world import stage_of

from figures import RIGS, hero, rig_of
from support import write

NINE = {"idle", "walk", "sit", "push", "carry", "pour", "drink", "talk", "point"}


@pytest.mark.parametrize("figure", ["human", "kaykit", "quaternius"])
def test_every_figure_has_all_the_clips_and_a_gait(build, figure):
    kinds, uses = hero(figure)
    rig = rig_of(build(f"kinds:\n{kinds}items:\n  it: {{kind: hero}}", uses=uses), "it")
    clips, gait = repertoire_of(rig)
    assert clips.keys() >= NINE
    assert 0.8 < gait.stride / rig.skeleton.leg_length < 3
    assert abs(gait.contacts[0][0] - gait.contacts[1][0]) == pytest.approx(0.5, abs=0.1)
    assert bool(rig.skeleton.eyes) == (figure == "human")


def test_humans_differ_in_colour_unless_told(build):
    names = [f"h{n}" for n in range(12)]
    items = "".join(f"  {name}: {{kind: human}}\n" for name in names)
    world = build(f"items:\n{items}  red: {{kind: human, parameters: {{color: '#f00'}}}}")

    def colour(name, part):
        scene = stage_of(world).kind(name).scene
        return color_for(scene.parts[part].color, name)

    assert min(len({colour(n, part) for n in names}) for part in ("shirt", "skin", "hair")) >= 3
    assert colour("red", "shirt") in ("#f00", "#ff0000")


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("is: human\nbones: {hips: hip}", 4, "unknown bone 'hip'. Did you mean 'hips'"),
        ("is: human\nleads: lfet", 4, "unknown chain 'lfet'. Did you mean 'left'"),
        ("is: humna", 3, "no library rig 'humna'. Did you mean 'human'"),
        ("is: mine.yaml", 3, "built on each other without end"),
        ("is: other.yaml", 3, "there is no file"),
        ("is: human\nclips: {walk: Strut}", 4, "unknown clip 'Strut'"),
        ("is: human\nchian: {}", 4, "Did you mean 'chains'"),
        ("chains:\n  a: {bones: [left_hand, chest]}", 4, "'chest' does not hang below 'left_hand'"),
        ("chains:\n  a: {radius: 0.1}", 4, "a chain needs `bones`"),
        ("chains:\n  a: {bones: [left_hand]}", 4, "2 or more bones"),
        ("is: human\nlimits:\n  left_forearm: {x: [5, -5]}", 5, "limits are [low, high]"),
        ("is: human\nlimits:\n  left_shin: {x: [0, 5]}", 5, "no chain turns 'left_shin'"),
        ("is: human\nlimits:\n  left_forearm: {w: [0, 5]}", 5, "unknown key 'w'"),
        ("bones:\n  left_leg: [left_thigh, left_shin, left_foot]", 3, "legs need `hips`"),
    ],
)
def test_a_bad_rig_is_refused_with_its_file_and_line(tmp_path, text, line, message):
    write(tmp_path, "mine.yaml", f"afford: 1\nrig: mine\n{text}")
    kind = write(tmp_path, "k.yaml", "afford: 1\nkind: k\nis: [human]\nphysical: {rig: mine.yaml}")
    with pytest.raises(AffordError) as refusal:
        afford.read_kind(kind)
    assert message in str(refusal.value)
    assert f"mine.yaml:{line}:" in str(refusal.value)


def test_a_rig_outside_the_worlds_folders_is_not_read(build):
    with pytest.raises(AffordError, match="outside"):
        build(f"items:\n  it: {{kind: human, physical: {{rig: '{RIGS / 'kaykit.yaml'}'}}}}")


def test_a_kind_takes_its_rig_into_its_glb(command, tmp_path):
    write(tmp_path, "mine.yaml", "afford: 1\nrig: mine\nis: human\nleads: left")
    kind = write(tmp_path, "k.yaml", "afford: 1\nkind: k\nis: [human]\nphysical: {rig: mine.yaml}")
    (tmp_path / "out").mkdir()
    assert command("convert", kind, tmp_path / "out" / "k.glb").status == 0
    (tmp_path / "mine.yaml").unlink()
    assert afford.read_kind(tmp_path / "out" / "k.glb").rig.hands[0].name == "left"


@pytest.mark.parametrize("start", ["", "is: human, "])
def test_a_rig_in_place_changes_the_inherited_one(build, start):
    world = build(f"""
    kinds:
      pirate: {{is: [human], physical: {{rig: {{{start}chains: {{right: null}}}}}}}}
    items:
      it: {{kind: pirate, physical: {{rig: {{gaze: {{head: [10, 5]}}}}}}}}
    """)
    rig = rig_of(world, "it")
    assert (list(rig.chains), rig.ranges.head, rig.skeleton.hips) == (["left"], (10, 5), "hips")


def test_a_figure_that_faces_backwards_is_refused(build):
    with pytest.raises(AffordError, match="the left leg is on the right"):
        build("items:\n  it: {kind: human, physical: {front: -z}}")


@pytest.mark.parametrize(
    ("own", "warning"),
    [
        ("physical: {scale: [1, 2, 1]}", "scaled unevenly"),
        ("access: {a: {functions: {f: {steps: [clip: drnik]}}}}", "Did you mean 'drink'"),
    ],
)
def test_what_is_suspect_gets_a_warning(build, caplog, own, warning):
    build(f"items:\n  it: {{kind: human, {own}}}")
    assert warning in caplog.text
