import pytest

import afford

from support import joint, where

ROOMS = """
items:
  west: {kind: room}
  east: {kind: room, position: [5, 0, 0]}
  door: {kind: door, between: [west, east]}
  cupboard: {kind: cupboard, position: [0, 0, -1.6]}
  button: {kind: button, position: [1, 0, 1.5], controls: [SHUT]}
  ada: {kind: human, position: [-1, 0, 0]}
"""

MACHINE = """
kinds:
  machine:
    is: [surface]
    physical:
      parts:
        case: {box: [1, 0.5, 1]}
        a: {box: [0.2, 0.1, 0.2], position: [0, 0.5, 0], joint: {slider: z, limits: [0, 0.4]}}
        b: {box: [0.2, 0.1, 0.2], position: [0.3, 0.5, 0], joint: {slider: z}}
        rotor: {box: [0.2, 0.1, 0.05], position: [-0.3, 0.5, 0], joint: {hinge: y}}
      points: {top: {part: a, position: [0, 0.1, 0]}}
      motions:
        a: {while: (out ?self a), seconds: 1, joints: {a: 0.3}}
        b: {while: (out ?self b), seconds: 1, joints: {b: 0.3}}
        further: {seconds: 2, joints: {a: 0.4}}
        spin: {while: (on_now ?self), seconds: 2, joints: {rotor: 360}, repeat: true}
        travel: {while: (away ?self), seconds: 2, move: [0, 1, 2], turn: 90}
      constraints: {one_out: {one_at_a_time: [a, b]}}
    access:
      panel:
        functions:
          run: {args: {how: [play, reverse, halt]},
              script: '{"play": play, "reverse": reverse, "halt": halt}[how]("further")'}
          pull: {args: {which: [a, b]}, effect: (out ?self ?which)}
          shut: {args: {which: [a, b]}, effect: (not (out ?self ?which))}
    triggers: {there: {end: travel, effect: (arrived ?self)}}
items:
  m: {kind: machine, position: [0, 0, 0], turn: 90}
  cup: {kind: cup, on: m}
  ada: {kind: human, position: [-1, 0, 0]}
"""


@pytest.mark.parametrize(("item", "wide_open"), [("door", 95), ("cupboard", -110)])
class TestADoorAndACupboardBehaveAlike:
    @pytest.fixture
    def world(self, build, instant, item):
        return build(ROOMS.replace("SHUT", item), instant)

    def assert_opens(self, world, item, wide_open):
        world.run(5)
        assert not world.holds(f"(closed {item})")
        assert joint(world, item, "hinge") == wide_open
        is_clear = item == "door" and not world.holds("(crate ?c)")
        assert world.holds("(connected west east)") == is_clear

    def test_the_button_opens_it_by_call(self, world, item, wide_open):
        assert world.join("ada").act("button", "press").ok
        self.assert_opens(world, item, wide_open)
        assert not world.holds("(pressed button)")

    def test_the_button_opens_it_when_a_body_walks_up_against_it(self, world, item, wide_open):
        ada = world.join("ada")
        assert ada.act("ada", "walk_to", 0, 1.5).ok
        assert world.holds(f"(closed {item})")
        assert ada.act("ada", "walk_to", 0.68, 1.5).ok
        self.assert_opens(world, item, wide_open)

    def test_the_button_opens_it_when_a_ball_strikes_it(self, world, item, wide_open):
        world.spawn("ball", position=[-1, 0, 1.5], velocity=[4, 0, 0])
        self.assert_opens(world, item, wide_open)

    def test_it_opens_when_a_body_pushes_it(self, world, item, wide_open):
        assert world.join("ada").act(item, "push").ok
        self.assert_opens(world, item, wide_open)

    def test_it_opens_when_a_crate_is_pushed_into_it(self, world, item, wide_open):
        crate, behind = {"door": ([1.9, 0, 0], (1.2, 0)), "cupboard": ([0, 0, -0.8], (0, -0.1))}[
            item
        ]
        world.spawn("crate", "crate", position=crate)
        ada = world.join("ada")
        assert ada.act("ada", "walk_to", *behind).ok
        assert ada.act("crate", "push").ok
        self.assert_opens(world, item, wide_open)

    def test_locked_it_stays_shut(self, world, item, wide_open):
        world.apply(f"(locked {item})")
        ada = world.join("ada")
        assert ada.act("button", "press").ok
        assert ada.act(item, "push").ok
        world.run(2)
        assert (world.holds(f"(closed {item})"), joint(world, item, "hinge")) == (True, 0)


def test_the_door_and_the_cupboard_only_inherit_their_behaviour():
    door, cupboard = afford.read_kind("door"), afford.read_kind("cupboard")
    assert door.triggers == cupboard.triggers == afford.read_kind("hinged").triggers != ()


def test_a_motion_is_reversed_midway(build, instant):
    world = build(MACHINE, instant)
    world.apply("(out m a)")
    world.run(0.6)
    assert joint(world, "m", "a") == pytest.approx(0.18)
    world.apply("(not (out m a))")
    world.run(0.2)
    assert joint(world, "m", "a") == pytest.approx(0.12)
    world.run()
    assert (joint(world, "m", "a"), world.time) == (0, pytest.approx(1.2))


def test_a_load_goes_with_its_part_and_limits_hold(build, instant):
    world = build(MACHINE, instant)
    world.apply("(out m a)")
    assert world.join("ada").act("m", "run", "play").ok
    world.run()
    assert joint(world, "m", "a") == 0.4
    assert where(world, "cup") == pytest.approx((0.4, 0.6, 0))
    world.apply("(at cup floor)")
    world.apply("(on cup m)")
    assert where(world, "cup") == pytest.approx((0.4, 0.6, 0))


def test_a_script_halts_and_reverses_a_motion(build, instant):
    world = build(MACHINE, instant)
    ada = world.join("ada")
    ada.act("m", "run", "play")
    world.run(1)
    ada.act("m", "run", "halt")
    halted = joint(world, "m", "a")
    world.run(3)
    assert 0.2 <= joint(world, "m", "a") == halted < 0.25
    ada.act("m", "run", "reverse")
    world.run()
    assert joint(world, "m", "a") == 0


def test_the_whole_item_moves_along_its_own_axes_and_comes_back(build, instant):
    world = build(MACHINE, instant)
    world.apply("(away m)")
    world.run(1)
    assert (where(world, "m"), world.holds("(arrived m)")) == (pytest.approx((1, 0.5, 0)), False)
    world.run()
    assert world.holds("(and (arrived m) (on cup m) (orientation m 0 1 0 180))")
    assert where(world, "cup") == pytest.approx((2, 1.6, 0))
    world.apply("(not (away m))")
    world.run()
    assert where(world, "m") == pytest.approx((0, 0, 0), abs=1e-6)


def test_a_motion_that_repeats_halts_where_it_is_and_keeps_no_world_busy(build, instant):
    world = build(MACHINE, instant)
    world.apply("(on_now m)")
    world.run()
    assert world.time == 0
    world.run(2.5)
    world.apply("(not (on_now m))")
    world.run(1)
    assert joint(world, "m", "rotor") == pytest.approx(90)


def test_only_one_part_is_out_at_a_time(build, instant):
    world = build(MACHINE, instant)
    ada = world.join("ada")
    assert ada.act("m", "pull", "a").ok
    world.run()
    refused = ada.act("m", "pull", "b")
    assert (refused.ok, "one_out" in refused.reason) == (False, True)
    world.apply("(and (not (out m a)) (out m b))")
    for _ in range(25):
        world.run(0.1)
        assert 0 in (joint(world, "m", "a"), joint(world, "m", "b"))
    assert joint(world, "m", "b") == 0.3


def test_the_planner_knows_the_constraint(build):
    mind = ", mind: planner, knows: everything, goal: (out m b)}"
    world = build(MACHINE.removesuffix("}\n") + mind + "\nfacts: [(out m a)]")
    assert world.run(20)
    assert not world.holds("(out m a)")


def test_what_starts_open_is_drawn_open(build, instant):
    world = build(ROOMS.replace("SHUT", "door") + "facts: [(not (closed door))]", instant)
    assert joint(world, "door", "hinge") == 95
