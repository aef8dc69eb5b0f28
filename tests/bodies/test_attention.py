"""Attention points, searching and reading, and what a body looks at of its own accord."""

import collections
import itertools

import pytest

import afford
from afford.world.world import stage_of

from figures import MARK, during, gaze
from modelling import saved
from support import where

TIME = "(= (next_bus stop) 10:42)"
PRISM = """v -1 0 1\nv 1 0 1\nv 1 2 1\nv -1 2 1\nv 1 0 -1\nv 1 2 -1
o wall\nf 1 2 3\nf 1 3 4\nf 2 5 6\nf 2 6 3\n"""


def points_of(world, item):
    return {point.name: point for point in stage_of(world).kind(item).attention_points}


def knows_the_time(body):
    return any("10:42" in fact for fact in body.perceive().facts)


def test_at_the_bus_stop_ada_walks_round_to_the_timetable_and_learns_the_time(instant):
    world = afford.load("bus_stop", instant=instant)
    ada, bob = world.join("ada"), world.join("bob")
    assert where(world, "ada")[0] > where(world, "stop")[0]
    assert not knows_the_time(ada)
    assert ada.act("stop", "look_up_times").ok
    assert where(world, "ada")[0] < where(world, "stop")[0] - 0.5
    assert ada.perceive().query("(= (next_bus stop) ?time)") == [{"time": "10:42"}]
    assert not knows_the_time(bob)


def test_her_own_mind_does_so_too_and_the_story_tells_it(command):
    assert f"ada reads the timetable of stop: {TIME}" in command("run", "bus_stop").out


def test_a_search_scans_what_is_in_view_before_it_walks_on():
    world = afford.load("bus_stop")
    doing = world.join("ada").start("ada", "search", "stop", "sign timetable")
    seen = during(world, doing, lambda: (gaze(world, "ada"), where(world, "ada")[0] > 0.9))
    at_stop = [(look[1], in_front) for look, in_front in seen if look and look[0] == "stop"]
    assert ("glance", True) in at_stop
    assert at_stop[-1] == ("look", False)


def test_a_search_for_what_is_not_there_says_so_and_ends(instant):
    world = afford.load("bus_stop", instant=instant)
    outcome = world.join("ada").act("ada", "search", "stop", "FARES")
    assert (outcome.ok, outcome.reason) == (False, "ada finds nothing tagged 'FARES' on stop")


def test_a_sign_against_a_wall_cannot_be_read(build, instant):
    text = """
    items:
      hall: {kind: room, parameters: {size: [4, 4]}}
      stop: {kind: stop_board, position: [0, 0, -1.8]}
      ada: {kind: human, turn: 180}
    """
    ada = build(text, instant).join("ada")
    assert not ada.act("stop", "look_up_times").ok
    assert not knows_the_time(ada)


def test_a_reader_keeps_what_the_sign_said_until_it_reads_again(instant):
    world = afford.load("bus_stop", instant=instant)
    ada = world.join("ada")
    ada.act("stop", "look_up_times")
    world.apply("(assign (next_bus stop) ?time)", time="11:15")
    assert knows_the_time(ada)
    ada.gaze("stop", tag="SIGN TIMETABLE")
    ada.act("ada", "wait", 3)
    assert ada.perceive().query("(= (next_bus stop) ?time)") == [{"time": "11:15"}]


def test_a_look_from_the_wrong_side_reads_nothing(instant):
    ada = afford.load("bus_stop", instant=instant).join("ada")
    ada.act("ada", "walk_to", 2, -0.5), ada.act("ada", "approach", "stop")
    request = ada.gaze("stop")
    ada.act("ada", "wait", 4)
    assert request.state == "done"
    assert not knows_the_time(ada)


def test_a_remote_reader_keeps_it_with_the_sign_out_of_sight(serve, instant):
    ada = serve("bus_stop", instant, lockstep=True).body("edit", body="ada")
    ada.act("stop", "look_up_times"), ada.act("ada", "turn", 180)
    assert "stop" not in ada.perceive().manuals
    assert knows_the_time(ada)


def test_what_was_read_goes_with_the_sign(instant):
    world = afford.load("bus_stop", instant=instant)
    ada = world.join("ada")
    ada.act("stop", "look_up_times")
    world.remove("stop")
    world.spawn("stop_board", name="stop", position=[0.9, 0, -0.6], values={"next_bus": "9:00"})
    assert not knows_the_time(ada)


@pytest.mark.parametrize(("thing", "is_read"), [("apple", True), ("bookcase", False)])
def test_a_gaze_reads_over_the_shoulder_but_not_through_things(build, instant, thing, is_read):
    text = """
    items:
      stop: {kind: stop_board, position: [0, 0, -2], turn: 180}
      ada: {kind: human, position: [0, 0, 0], turn: 180}
    """
    world = build(text, instant)
    ada = world.join("ada")
    ada.act("ada", "turn", 100)
    world.spawn(thing, position=[0, 0, -1])
    request = ada.gaze("stop", tag="SIGN TIMETABLE")
    ada.act("ada", "wait", 3)
    assert (request.state, knows_the_time(ada)) == ("done" if is_read else "cancelled", is_read)


def test_faces_of_a_mesh_yield_a_point_for_each_way_that_they_look(build, tmp_path):
    saved(tmp_path, "prism.obj", PRISM)
    faces = """{
      all: {part: wall, tag: A},
      east: {part: wall, triangles: [[2, 3]]},
      south: {part: wall, sides: z}}"""
    world = build(
        f"kinds:\n  k: {{physical: {{parts: {{p: {{model: prism.obj}}}}, faces: {faces}}}}}\n"
        "items:\n  it: {kind: k}"
    )
    points = points_of(world, "it")
    found = {name: pytest.approx((*p.position, *p.normal)) for name, p in points.items()}
    assert found["east"] == (1, 1, 0, 1, 0, 0)
    assert found["south"] == (0, 1, 1, 0, 0, 1)
    marked = stage_of(world).kind("it").scene.attention
    assert {p.normal for p in marked.values() if p.tag == "A"} == {(1, 0, 0), (0, 0, 1)}


def test_a_kind_with_none_gets_points_from_its_accesspoints_and_shape(build, instant):
    world = build(
        "items:\n  ada: {kind: human}\n  it: {kind: button, position: [0, 0, 3]}", instant
    )
    points = points_of(world, "it")
    assert points["cap"].position == pytest.approx((0, 1.01, 0.07))
    assert points["cap"].salience > points["middle"].salience
    assert world.join("ada").act("ada", "search", "it", "cap").ok


# Of its own accord


@pytest.fixture
def crowd(build):
    text = f"""kinds:{MARK}items:
  ada: {{kind: human, position: [0, 0, 0]}}
  bob: {{kind: human, position: [3, 0, 1]}}
  a: {{kind: mark, position: [-1, 0, 2]}}
  b: {{kind: mark, position: [1, 0, 2]}}
  clock:
    kind: mark
    position: [0, 0, 2.2]
    physical: {{attention: {{dial: {{salience: 0.4, monitor: true}}}}}}
  behind: {{kind: mark, position: [0, 0, -2]}}
  ball: {{kind: ball, position: [-4, 0, 4]}}
"""
    return build(text, instant=False)


def looks(world, seconds):
    seen = [world.step() or gaze(world, "ada") for _ in range(round(30 * seconds))]
    return [look[0] for look, _ in itertools.groupby(seen) if look]


def test_it_tires_of_what_it_has_just_seen_but_returns_to_a_monitored_point(crowd):
    seen = looks(crowd, 90)
    assert len(set(seen[:4])) == 4
    assert "behind" not in seen
    counts = collections.Counter(seen)
    assert counts["clock"] > 1.5 * counts["a"] > 0


def test_speech_draws_the_eyes_at_once(crowd):
    looks(crowd, 2)
    crowd.join("bob").say("over here, if you would be so kind")
    assert looks(crowd, 0.8)[-1] == "bob"


def test_what_is_new_comes_before_what_is_known(crowd):
    looks(crowd, 20)
    crowd.spawn("mark", name="new", position=[0.5, 0, 2.5])
    assert "new" in looks(crowd, 2.5)


def test_motion_draws_the_eyes(crowd):
    looks(crowd, 4)
    twin = crowd.fork()
    crowd.join("bob").start("bob", "walk_to", 3, 5)
    assert "bob" in looks(crowd, 2.5)
    assert "bob" not in looks(twin, 2.5)


def test_the_task_comes_first(crowd):
    crowd.join("ada").start("ball", "take")
    assert looks(crowd, 1)[0] == "ball"


def test_looking_about_does_not_keep_a_run_from_ending(crowd):
    crowd.run()
    assert crowd.time < 1
