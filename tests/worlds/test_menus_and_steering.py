import math
import random

import pytest

import afford
from afford.engines.steering import walk_to
from afford.net.server.pilots import Pilots
from afford.world.looks import looks_of
from afford.world.menus import menu
from afford.world.world import stage_of

from support import where


def entries(world, body, item):
    stage = stage_of(world)
    return {str(call): reason for call, reason in menu(stage, stage.actors[body], item)}


def test_a_menu_says_why_each_function_is_unavailable():
    world = afford.load("kitchen", instant=True)
    ada = world.join("ada")
    assert entries(world, "ada", "machine")["machine.brew(_)"] == "the machine is not powered"
    ada.act("machine", "plug_in")
    ada.act("machine", "switch_on")
    assert entries(world, "ada", "machine") == {
        "machine.plug_in()": "the machine is plugged in",
        "machine.unplug()": None,
        "machine.switch_on()": "the machine is powered",
        "machine.switch_off()": None,
        "machine.brew(_)": "you know of no cup here",
    }
    world.spawn("cup", "beaker", on="counter")
    reason = entries(world, "ada", "machine")["machine.brew(beaker)"]
    assert reason == "the beaker is not on the machine"


def test_menus_offer_exactly_the_options_and_name_every_function():
    world, choose = afford.load("kitchen", instant=True), random.Random(2).choice
    ada, stage = world.join("ada"), stage_of(world)
    for _ in range(60):
        options = ada.options()
        for item in list(stage.actors["ada"].memory):
            found = menu(stage, stage.actors["ada"], item)
            assert [e.call for e in found if e.reason is None] == [
                c for c in options if c.item == item
            ]
            assert {e.call.function for e in found} == {f.name for f in stage.kind(item).functions}
        ada.act(choose([c for c in options if None not in c.args and c.function != "approach"]))


def steered(world, direction, ticks):
    stage = stage_of(world)
    pilots = Pilots(stage)
    pilots.steer(stage.actors["ada"], direction)
    for _ in range(ticks):
        pilots.before_tick()
        world.step()
        yield where(world, "ada")[::2]
    pilots.stop(stage.actors["ada"])


ROOMS = """
items:
  west: {kind: room}
  east: {kind: room, position: [5.1, 0, 0]}
  door: {kind: door, between: [west, east]}
  desk: {kind: table, position: [0, 0, 1.2]}
  ada: {kind: human, position: [0, 0, 0], turn: 90}
"""


def test_steering_keeps_full_speed_and_stops_at_a_locked_door(build):
    world = build(ROOMS, instant=False)
    world.apply("(locked door)")
    world.join("ada")
    track = list(steered(world, (1, 0), 90))
    assert track[29] == pytest.approx((1.4, 0), abs=0.05)
    assert (track[-1][0] < 2.25, world.holds("(at ada west)")) == (True, True)


def test_steering_passes_an_open_door_and_slides_along_a_wall(build):
    world = build(ROOMS, instant=False)
    world.join("ada").act("door", "open")
    list(steered(world, (1, 0), 60))
    assert world.holds("(at ada east)")
    assert list(steered(world, (1, 1), 150))[-1] == pytest.approx((7.28, 1.68), abs=0.05)


def test_steering_never_enters_furniture(build):
    world, angles = build(ROOMS, instant=False), random.Random(5)
    for _ in range(25):
        angle = angles.uniform(0, math.tau)
        for x, z in steered(world, (math.sin(angle), math.cos(angle) + 0.3), 25):
            assert abs(x) > 0.84 or abs(z - 1.2) > 0.59
            assert max(abs(x) - 2.2, abs(z) - 1.7) <= 0.001


def test_a_click_beside_a_wall_walks_to_the_nearest_spot(build):
    world = build(ROOMS, instant=False)
    assert world.join("ada").act(walk_to(stage_of(world), "ada", (-2.45, 0))).ok
    assert where(world, "ada") == pytest.approx((-2.18, 0, 0), abs=0.01)


def test_looks_follow_facts_and_a_library_look_pins_no_name(build):
    world = build("items: {mug: {kind: cup, facts: [(not (empty ?self)), (filled ?self)]}}")
    stage = stage_of(world)
    assert looks_of(stage, stage.net, "mug") == ("full",)


@pytest.mark.parametrize(
    ("look", "complaint"),
    [
        (
            "{when: (lit ?self), parts: {shaed: {turn: 5}}}",
            "6:47: unknown part 'shaed'. Did you mean 'shade'",
        ),
        ("{when: (lit ?agent), parts: {shade: {turn: 5}}}", r"6:.*\?agent"),
        ("{parts: {shade: {turn: 5}}}", "6:.*needs `when`"),
        ("{when: (lit ?self), parts: {shade: {sphere: 5}}}", "6:.*unknown key 'sphere'"),
    ],
)
def test_a_bad_look_is_named(build, look, complaint):
    text = f"kinds:\n  lamp:\n    physical:\n      looks: {{on: {look}}}\n"
    text += "      parts: {shade: {sphere: 1}}\n"
    with pytest.raises(afford.AffordError, match=complaint):
        build(text + "items: {lamp: {kind: lamp}}")
