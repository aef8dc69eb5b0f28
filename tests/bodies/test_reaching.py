"""Steps that take a hand to a thing, and what hands then hold."""

import math

import pytest

import afford
from afford.world.postures import clip_of, hands_of
from afford.world.world import stage_of

from figures import MARK, during, gaze, hands, hero, rig_of
from support import where


def shown(world, body="ada"):
    return {hand.chain: hand for hand in hands_of(stage_of(world), body, rig_of(world, body))}


def clip(world, body="ada"):
    played = clip_of(stage_of(world), body, rig_of(world, body))
    return played and played.clip


@pytest.fixture
def before(build):
    def before(thing, figure="human", own=""):
        kinds, uses = hero(figure)
        items = f"""items:
  ada: {{kind: hero, position: [0, 0, 0], {own}}}
  it: {{position: [0.3, 0, 2], {thing}}}"""
        world = build(f"kinds:\n{kinds}{MARK}{items}", instant=False, uses=uses)
        return world, world.join("ada")

    return before


@pytest.mark.parametrize("figure", ["human", "quaternius", "kaykit"])
@pytest.mark.parametrize("share", [0, 0.2, 0.5, 0.75, 1])
def test_a_grasp_gets_to_any_height(before, figure, share):
    height = 0.02 + share * {"human": 1.85, "quaternius": 1.85, "kaykit": 1.4}[figure]
    world, ada = before(f"kind: mark, parameters: {{height: {height}}}", figure)
    seen = during(world, ada.start("it", "seize"), lambda: hands(world, "ada").get("right"))
    assert math.dist([at for at in seen if at][-1], (0.3, height + 0.04, 2)) < 0.01


def test_a_hand_stops_short_of_what_is_too_high_and_the_call_still_counts(before):
    world, ada = before("kind: mark, parameters: {height: 3}")
    seen = during(world, ada.start("it", "seize"), lambda: hands(world, "ada").get("right"))
    assert 1.9 < [at for at in seen if at][-1][1] < 2.1


def test_the_eyes_get_to_a_grasp_point_before_the_hand(before):
    world, ada = before("kind: mark, parameters: {height: 1.1}")
    seen = during(
        world, ada.start("it", "seize"), lambda: (gaze(world, "ada"), hands(world, "ada"))
    )
    arrives = next(n for n, (_, at) in enumerate(seen) if at)
    assert {look for look, _ in seen[arrives - 6 : arrives + 1]} == {("it", "look")}


@pytest.mark.parametrize("shape", ["pinch", "flat", "fist"])
def test_the_hand_takes_the_shape_that_the_point_names(before, shape):
    point = f"{{position: [0.1, 1.2, 0], role: hand, shape: {shape}}}"
    world, ada = before(f"kind: cup, physical: {{points: {{grip: null, knob: {point}}}}}")
    seen = during(world, ada.start("it", "take"), lambda: shown(world).get("right"))
    assert {hand.shape for hand in seen if hand} == {shape}


def test_pointing_stretches_the_arm_towards_the_thing(before):
    world, ada = before("kind: mark, parameters: {height: 3}")
    seen = during(world, ada.start("it", "show"), lambda: shown(world).get("right"))
    hand, root = [each for each in seen if each][-1], rig_of(world, "ada").hands[0].root
    slope = (hand.target[1] - root[1]) / math.dist(hand.target[::2], root[::2])
    assert (hand.shape, slope) == ("point", pytest.approx((3.04 - root[1]) / 2.03, abs=0.03))
    assert where(world, "ada") == (0, 0, 0)


def test_a_left_handed_body_is_a_second_rig(before):
    world, ada = before("kind: cup", own="physical: {rig: left_handed_human}")
    seen = during(world, ada.start("it", "take"), lambda: shown(world))
    assert {chain for each in seen for chain in each} == {"left"}
    assert shown(world)["left"].holds == "it"


def test_a_crate_is_held_with_both_hands():
    world = afford.load("crates")
    while not stage_of(world).carried:
        world.step()
    left, right = hands(world, "ada")["left"], hands(world, "ada")["right"]
    middle = [(a + b) / 2 for a, b in zip(left, right, strict=True)]
    x, y, z = where(world, "small_box")
    assert math.dist(left, right) == pytest.approx(0.66, abs=0.01)
    assert (middle, clip(world)) == (pytest.approx([x, y + 0.35, z], abs=0.01), "carry")


def test_each_hand_holds_a_thing_and_they_sink_with_a_body_that_sits(build, instant):
    world = build(
        """
        items:
          ada: {kind: human}
          cup: {kind: cup, position: [0, 0, 1]}
          apple: {kind: apple, position: [0.3, 0, 1]}
          chair: {kind: chair, position: [0, 0, 2.5], turn: 180}
        """,
        instant,
    )
    ada = world.join("ada")
    assert all(ada.act(*call.split()).ok for call in ("cup take", "apple take"))
    assert {chain: hand.holds for chain, hand in shown(world).items()} == {
        "right": "cup",
        "left": "apple",
    }
    standing = where(world, "cup")[1]
    assert ada.act("chair", "sit").ok
    assert where(world, "cup")[1] == pytest.approx(standing - 0.35, abs=0.03)
    assert math.dist(hands(world, "ada")["left"], where(world, "apple")) < 0.06
    assert ada.act("ada", "walk_to", 0, 0).ok
    assert where(world, "cup")[1] == standing


def test_the_clips_say_what_a_body_is_doing(build):
    world = build(
        """
        items:
          ada: {kind: human}
          bottle: {kind: bottle, position: [0, 0, 1]}
          glass: {kind: glass, position: [0.3, 0, 1]}
          crate: {kind: crate, position: [0, 0, -2]}
        """,
        instant=False,
    )
    ada = world.join("ada")
    calls = "crate push,bottle take,bottle pour glass,glass take,glass drink,ada say hello"
    played = [
        set(during(world, ada.start(*call.split()), lambda: clip(world))) - {None}
        for call in calls.split(",")
    ]
    assert played == [{"push"}, set(), {"pour"}, set(), {"drink left"}, {"talk"}]
