"""The three gazes, and how requests for them are arbitrated."""

import itertools
import math
import random

import pytest

from afford import AffordError
from afford.motion.gaze import Angles, Ranges, shared

from figures import MARK, gaze, hero, turns

SIGNS = """
  sign:
    physical:
      parts: {board: {box: [0.6, 2, 0.05]}}
      attention:
        title: {position: [0, 1.8, 0.03], facing: z, salience: 1, tag: SIGN TITLE}
        note: {position: [0, 1, 0.03], facing: z, salience: 0.25, tag: SIGN NOTE}
        back: {position: [0, 1.5, -0.03], facing: -z, salience: 1, tag: BACK}
"""


@pytest.fixture
def square(build):
    def square(figure="human", bearing=30):
        kinds, uses = hero(figure)
        x, z = (9 * wave(math.radians(bearing)) for wave in (math.sin, math.cos))
        items = f"""items:
  ada: {{kind: hero, position: [0, 0, 0], knows: everything}}
  a: {{kind: mark, position: [{x}, 0, {z}]}}
  b: {{kind: mark, position: [-4, 0, 8]}}
  c: {{kind: mark, position: [0, 0, 9]}}
  sign: {{kind: sign, position: [-1, 0, 7], turn: 180}}
"""
        world = build(f"kinds:\n{kinds}{MARK}{SIGNS}{items}", instant=False, uses=uses)
        return world, world.join("ada")

    return square


def wait(world, seconds):
    """What is looked at, in order."""
    seen = [world.step() or gaze(world, "ada") for _ in range(round(30 * seconds))]
    return [look[0] for look, _ in itertools.groupby(filter(None, seen))]


def yaws(world, ada, sort):
    ada.gaze("a", sort, dwell=9)
    wait(world, 1)
    assert gaze(world, "ada") == ("a", sort)
    return [turns(world, "ada")[joint][0] for joint in ("eyes", "head", "spine")]


def test_a_glance_is_the_eyes_alone(square):
    assert yaws(*square(), "glance") == pytest.approx([30, 0, 0], abs=0.5)


def test_a_glance_past_the_eyes_limit_brings_in_the_head_and_then_the_spine(square):
    eyes, head, spine = yaws(*square(bearing=-75), "glance")
    assert eyes == -35
    assert head < 2 * spine < 0
    assert eyes + head + spine == pytest.approx(-75, abs=1)


def test_a_look_turns_all_three_and_the_head_most(square):
    eyes, head, spine = yaws(*square(bearing=60), "look")
    assert head > eyes > spine > 5
    assert eyes + head + spine == pytest.approx(60, abs=1)


def test_a_stare_keeps_the_eyes_straight(square):
    assert yaws(*square(bearing=60), "stare") == pytest.approx([0, 36, 24], abs=0.5)


@pytest.mark.parametrize("figure", ["kaykit", "quaternius"])
def test_without_eye_bones_the_head_takes_their_share(square, figure):
    assert yaws(*square(figure), "glance") == pytest.approx([0, 30, 0], abs=1.5)


def test_no_gaze_breaks_a_limit_or_falls_short_without_need():
    between = random.Random(3).uniform
    for sort in ("glance", "look", "stare") * 300:
        ranges = Ranges(*(Angles(between(0, 60), between(0, 60)) for _ in range(3)))
        turn = Angles(between(-180, 180), between(-90, 90))
        shares = shared(sort, turn, ranges)
        for axis in range(2):
            assert all(abs(s[axis]) <= r[axis] + 1e-9 for s, r in zip(shares, ranges, strict=True))
            most = sum(each[axis] for each in ranges[sort == "stare" :])
            wanted = max(-most, min(most, turn[axis]))
            assert sum(each[axis] for each in shares) == pytest.approx(wanted)


def test_a_request_waits_for_its_start(square):
    world, ada = square()
    request = ada.gaze("a", start=1)
    assert (wait(world, 0.9), request.state) == ([], "waiting")
    assert (wait(world, 0.4), request.state) == (["a"], "active")
    assert (wait(world, 1), request.state) == (["a"], "done")


def test_among_those_due_the_highest_priority_goes_first_and_then_the_earliest(square):
    world, ada = square()
    requests = [ada.gaze(item, priority=n) for item, n in [("a", 2), ("b", 9), ("c", 2)]]
    world.step()
    assert [each.state for each in requests] == ["delayed", "active", "delayed"]
    assert wait(world, 3) == ["b", "a", "c"]
    assert {each.state for each in requests} == {"done"}


def test_a_higher_priority_cuts_in_and_an_equal_one_does_not(square):
    world, ada = square()
    long, equal = ada.gaze("a", dwell=20), ada.gaze("c", start=0.5)
    urgent = ada.gaze("b", start=1, priority=6)
    assert wait(world, 3) == ["a", "b", "c"]
    assert [each.state for each in (long, urgent, equal)] == ["cancelled", "done", "done"]


def test_one_that_is_delayed_too_long_is_cancelled(square):
    world, ada = square()
    ada.gaze("a", dwell=12)
    late = ada.gaze("b", priority=1)
    assert (wait(world, 6), late.state) == (["a"], "cancelled")


def test_cancelling_gives_the_next_its_turn(square):
    world, ada = square()
    first, _, third = ada.gaze("a", dwell=20), ada.gaze("b"), ada.gaze("c")
    assert wait(world, 0.5) == ["a"]
    third.cancel(), first.cancel()
    assert wait(world, 2) == ["b"]
    assert first.state == third.state == "cancelled"


@pytest.mark.parametrize("speed", [15, 60])
def test_speed_is_degrees_a_second(square, speed):
    world, ada = square()
    ada.gaze("a", speed=speed)
    while not gaze(world, "ada"):
        world.step()
    assert world.time == pytest.approx(30 / speed, abs=0.1)


def test_points_that_face_away_are_skipped_and_dwell_follows_salience(square):
    world, ada = square()
    ada.gaze("sign", "glance", dwell=2, speed=2000)
    pitches = [world.step() or turns(world, "ada").get("eyes") for _ in range(120)]
    visits = [
        (at[1] > 0, len(list(ticks))) for at, ticks in itertools.groupby(filter(None, pitches))
    ]
    assert visits == [(True, pytest.approx(60, abs=1)), (False, pytest.approx(15, abs=1))]
    behind = ada.gaze("sign", tag="BACK")
    assert (wait(world, 1), behind.state) == ([], "cancelled")


def test_a_gaze_at_what_is_removed_comes_to_nothing(square):
    world, ada = square()
    requests = ada.gaze("a"), ada.gaze("a", start=1)
    wait(world, 0.3)
    world.remove("a")
    assert wait(world, 2) == []
    assert requests[1].state == "cancelled"


@pytest.mark.parametrize(
    ("item", "keys", "message"),
    [
        ("nobody", {}, "knows of no item 'nobody'"),
        ("a", {"sort": "stair"}, "Did you mean 'stare'"),
        ("a", {"speed": 0}, "`speed` takes numbers from 10"),
        ("a", {"dwell": "long"}, "`dwell` takes numbers"),
    ],
)
def test_nonsense_is_refused(square, item, keys, message):
    with pytest.raises(AffordError, match=message):
        square()[1].gaze(item, **keys)
