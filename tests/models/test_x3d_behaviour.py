"""Sensors, timers, interpolators and routes, as bodies meet them."""

import math

import pytest

from modelling import VRML, numbers, saved
from support import outside

WORLD = """
items:
  it:
    kind: shown
    position: [0, 0, 0]
    semantic: {{annotations: {{{fields}}}}}
  ada: {{kind: human, position: [0, 0, {distance}]}}
kinds:
  shown:
    physical: {{parts: {{model: {{model: '{path}'}}}}}}
    {more}
"""


@pytest.fixture
def show(build, tmp_path, instant):
    def show(path, distance=3, more="", **fields):
        if isinstance(path, str):
            path = saved(tmp_path, "it.wrl", VRML + path)
        fields = ", ".join(f"{name}: {{field: {field}}}" for name, field in fields.items())
        text = WORLD.format(path=path, fields=fields, distance=distance, more=more)
        world = build(text, instant, uses=[path.parent.parent])
        return world, world.join("ada")

    return show


@pytest.fixture(params=["x3d", "wrl"])
def figure(request):
    return lambda number: next(outside("models/x3d").rglob(f"Figure{number}*.{request.param}"))


def turned_in(world, seconds, name):
    """Degrees about +Y."""

    def angle():
        _, y, _, radians = numbers(world, name, 4)
        return math.degrees(radians * y)

    before = angle()
    world.run(seconds)
    return pytest.approx((angle() - before) % 360, abs=0.5)


def test_the_sliding_doors_open_as_a_body_comes_near(show, figure):
    world, ada = show(figure("27_2"), 4, left="LeftDoor.translation", right="RightDoor.translation")
    for z, gap in ((3, 0), (-3, 1.3), (-7, 1.3), (-12, 0), (-6, 1.3)):
        assert ada.act("ada", "walk_to", 0, z).ok
        world.run(1.5)
        assert (numbers(world, "left")[0], numbers(world, "right")[0]) == pytest.approx((-gap, gap))


def test_the_cube_spins_while_it_is_hovered_over(show, figure):
    node = "CUBE_TRANSFORM"
    world, ada = show(figure("09_1"), turn=f"{node}.rotation")
    assert turned_in(world, 1, "turn") == 0
    assert ada.act("it", "hover").ok
    assert turned_in(world, 1, "turn") == 90
    assert ada.act("it", "unhover").ok
    assert turned_in(world, 1, "turn") == 0


def test_a_click_starts_the_second_spin_group(show, figure):
    world, ada = show(
        figure("31_9"), 15, first="SpinGroupTransform.rotation", second="SecondSpinGroup.rotation"
    )
    assert (turned_in(world, 1, "first"), turned_in(world, 1, "second")) == (45, 0)
    assert ada.act("it", "click").ok
    assert (turned_in(world, 1, "first"), turned_in(world, 1, "second")) == (45, 90)


LIFT = """
DEF Car Transform {children [Shape {geometry Box {}} DEF Touch TouchSensor {}]}
DEF Clock TimeSensor {cycleInterval 2}
DEF Path PositionInterpolator {key [0 0.5 1] keyValue [0 0 0, 0 4 0, 0 5 0]}
ROUTE Touch.touchTime TO Clock.set_startTime
ROUTE Clock.fraction_changed TO Path.set_fraction
ROUTE Path.value_changed TO Car.set_translation
"""


def test_a_clock_runs_once_for_each_click(show):
    world, ada = show(LIFT, shift="Car.translation")
    for _ in range(2):
        assert ada.act("it", "click").ok
        world.run(5)
        assert numbers(world, "shift") == (0, 5, 0)
    assert ada.act("it", "click").ok
    world.run(0.5)
    assert numbers(world, "shift")[1] == pytest.approx(2, abs=0.15)


def test_fields_are_set_and_routes_pass_them_on(show):
    text = """
        DEF A Transform {children Shape {geometry DEF Sign Text {string "shut"}
          appearance Appearance {material DEF Ink Material {}}}}
        DEF B Transform {children Shape {geometry Box {}}}
        ROUTE A.translation_changed TO B.set_translation"""
    setters = {"push": "A.translation", "write": "Sign.string", "dye": "Ink.diffuseColor"}
    functions = ", ".join(
        f"{n}: {{class: set_field, with: {{field: {f}}}}}" for n, f in setters.items()
    )
    world, ada = show(
        text,
        more=f"access: {{a: {{functions: {{{functions}}}}}}}",
        shift="B.translation",
        says="Sign.string",
        ink="Ink.diffuseColor",
    )
    assert numbers(world, "says", 1) == ("shut",)
    for call in (("write", "open"), ("dye", 1, 0, 0), ("push", 0, 2, 0)):
        assert ada.act("it", *call).ok
    found = numbers(world, "shift"), numbers(world, "says", 1), numbers(world, "ink")
    assert found == ((0, 2, 0), ("open",), (1, 0, 0))


def test_a_drag_keeps_within_the_sensors_limits(show, figure):
    world, ada = show(figure("09_9"), shift="LAMP_TRANSFORM.translation")
    assert ada.act("it", "move_lamp.drag", 0.05, -7).ok
    assert numbers(world, "shift") == (0.05, -0.1, 0)


def test_the_behaviour_is_as_it_declares(figure, command):
    for number in ("09_1", "09_9", "27_2", "31_9"):
        status, out, err = command("check", figure(number), "--uses", outside("models"))
        assert (status, "not tried" in out, "never read" in err) == (0, False, False), out
