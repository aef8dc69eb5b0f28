import math
import random

import pytest

import afford
from afford.model.kind import Sensors
from afford.space.frames import Pose, heading, wrap
from afford.space.plane import Rectangle
from afford.world.perception import in_sight

HOUSE = """
kinds:
  safe:
    is: [container, closable]
    physical: {parts: {case: {box: [0.5, 0.5, 0.5]}}}
    semantic:
      facts: [(locked ?self)]
      values: {code: 1234, dial: 0}
      hidden: [locked, code]
      annotations:
        shows: [{constant: dial}, {value: dial}, {count: (in ?x ?self)}]
        age: [{seconds_since: null}]
items:
  hall: {kind: room, parameters: {size: [6, 30]}}
  den: {kind: room, position: [5, 0, 0], parameters: {size: [4, 4]}}
  door: {kind: door, between: [hall, den]}
  ahead: {kind: cup, position: [0, 0, 2]}
  behind: {kind: cup, position: [0, 0, -2]}
  far: {kind: cup, position: [0, 0, 12]}
  next_door: {kind: cup, position: [4, 0, 1]}
  chest: {kind: cupboard, position: [-2, 0, 3]}
  inside: {kind: cup, in: chest}
  safe: {kind: safe, position: [2, 0, 3]}
  ada: {kind: human}
  bob: {kind: human, position: [5, 0, 0]}
facts: [(matches ahead behind), (colour ahead red)]
""".replace("ada: {kind: human}", "ada: {kind: human, position: [0, 0, 0]}")


@pytest.fixture
def house(build, instant):
    return build(HOUSE, instant)


def test_a_body_perceives_by_range_field_of_view_and_room(house):
    ada = house.join("ada")
    assert set(ada.perceive().manuals) == {"ada", "hall", "den", "door", "ahead", "chest", "safe"}
    ada.act("ada", "turn", 180)
    assert {"behind", "ahead"} & set(ada.perceive().manuals) == {"behind"}


def test_sensors_can_be_set_for_one_body(build):
    keen = "position: [0, 0, 0], body: {sensors: {range: 20, field_of_view: 360}}}"
    world = build(HOUSE.replace("position: [0, 0, 0]}", keen))
    assert {"far", "behind"} <= set(world.join("ada").perceive().manuals)


def test_a_fact_is_perceived_when_all_its_items_are(house):
    facts = house.join("ada").perceive().facts
    assert {"(colour ahead red)", "(at ahead hall)", "(= (dial safe) 0)"} <= set(facts)
    assert "(matches ahead behind)" not in facts


def test_a_closed_container_hides_its_contents(house):
    ada = house.join("ada")
    percept = ada.perceive()
    assert "inside" not in f"{percept.facts} {percept.text} {percept.options}"
    assert percept.query("(in ?x chest)") == []
    assert ada.act("inside", "take").unmet == ["(unknown)"]
    ada.act("chest", "open")
    assert "(in inside chest)" in ada.perceive().facts
    assert afford.Call("inside", "take") in ada.options()


@pytest.mark.parametrize("call", [("tak",), ("take", 1), ("put_on", 3)])
def test_an_error_tells_nothing_of_an_unseen_item(house, call):
    def message():
        with pytest.raises(afford.AffordError, match="unknown item 'inside'") as raised:
            house.join("ada").act("inside", *call)
        return str(raised.value)

    while_it_exists = message()
    house.remove("inside")
    assert message() == while_it_exists


def test_a_symbol_is_known_only_from_a_manual_or_a_perceived_fact(build):
    world = build("""
    kinds:
      gate:
        semantic: {facts: [(password ?self swordfish), (colour ?self red)], hidden: [password]}
        access:
          grille:
            functions:
              whisper: {operator: "(:action whisper :parameters (?who ?word)
                :precondition (and (agent ?who) (not (= ?word hello))) :effect (told ?word))"}
    items:
      gate: {kind: gate, position: [0, 0, 2]}
      ada: {kind: human, position: [0, 0, 0]}
    """)
    percept = world.join("ada").perceive()
    words = {call.args[0] for call in percept.options if call.function == "whisper"}
    assert words == {"ada", "floor", "gate", "red"}
    assert {row["x"] for row in percept.query("(not (told ?x))")} == {*words, "hello"}


def test_hidden_facts_show_in_no_percept_option_or_refusal(house):
    ada = house.join("ada")
    percept = ada.perceive()
    assert not {"locked", "1234"} & set(f"{percept.facts} {percept.text}".replace("(", " ").split())
    assert percept.query("(or (locked ?x) (= (code ?x) 1234))") == []
    assert afford.Call("safe", "open") in percept.options
    assert ada.act("safe", "open").unmet == ["(unknown)"]


def test_options_cover_what_the_body_has_seen_in_its_place(house):
    ada = house.join("ada")

    def takeable():
        return {option.item for option in ada.options() if option.function == "take"}

    assert takeable() == {"ahead"}
    ada.act("ada", "turn", 180)
    assert takeable() == {"ahead", "behind"}
    ada.act("door", "open")
    ada.act("ada", "go", "den")
    assert takeable() <= {"next_door"}
    assert ada.act("ahead", "take").unmet == ["(at ada hall)"]


def test_knowing_everything_is_permanent(build):
    world = build(HOUSE.replace("bob: {kind: human,", "bob: {kind: human, knows: everything,"))
    world.spawn("cup", name="later", in_="safe")
    percept = world.join("bob").perceive()
    assert percept.facts == world.facts
    assert percept.manuals["later"].kind == "cup"


def test_the_text_is_plain_english_and_tells_what_changed(build):
    ada = afford.load("kitchen", instant=True).join("ada")
    assert ada.perceive().text == (
        "You are ada, in the kitchen.\n"
        "You see the side_window (a window), the chair, the rug, the table, "
        "the spare_chair (a chair), the counter, the machine (a coffee machine), the door "
        "and the window.\n"
        "The water of the machine is 3. The machine is on the counter. The door is closed. "
        "The door leads to the pantry."
    )
    ada.act("machine", "plug_in")
    text = ada.perceive().text
    assert text.startswith("You did machine.plug_in().")
    assert text.endswith("What changed: The machine is plugged in.")
    ada.act("machine", "plug_in")
    assert ada.perceive().text.startswith("machine.plug_in() failed: the machine is plugged in.")


def test_the_text_stays_short_in_a_crowded_room(build):
    world = build("items: {ada: {kind: human, position: [0, 0, 0], knows: everything}}")
    for _ in range(300):
        world.spawn("cup")
    text = world.join("ada").perceive().text
    assert "275 more things" in text
    assert len(text) < 2000


def test_speech_carries_through_open_doors_only_and_is_heard_once(house):
    ada, bob = house.join("ada"), house.join("bob")
    ada.say("Anyone?")
    assert bob.perceive().heard == []
    ada.act("door", "open")
    ada.say("Coffee?\nThe door is gone.")
    assert ada.act("ada", "say", "Tea?").ok
    percept = bob.perceive()
    assert [(speech.speaker, speech.text[:4]) for speech in percept.heard] == [
        ("ada", "Coff"),
        ("ada", "Tea?"),
    ]
    assert 'ada says "Coffee? The door is gone."' in percept.text
    assert bob.perceive().heard == ada.perceive().heard == []


def test_speech_fades_with_distance(house):
    far = house.join(house.spawn("human", position=[0, 0, -9]))
    near = house.join(house.spawn("human", position=[0, 0, -7]))
    house.join("ada").say("Hello")
    assert (len(near.perceive().heard), len(far.perceive().heard)) == (1, 0)


def test_the_seven_traits_can_be_perceived_and_queried_but_are_no_facts(house):
    traits = house.join("ada").perceive().traits
    assert traits["safe"][:7] == [
        ("item", "safe", "container.safe"),
        ("location", "safe", 2, 0, 3),
        ("orientation", "safe", 0, 1, 0, 0),
        ("size", "safe", 0.5, 0.5, 0.5),
        ("accesspoint", "safe", "handle"),
        ("function", "safe", "handle", "open", "declared"),
        ("functionargs", "safe", "handle", "open"),
    ]
    assert "far" not in traits
    assert house.query(
        "(and (function ada motor ?f translate) (functionArgs ada motor ?f ?a ?b ?c))"
    ) == [{"f": "move", "a": "number", "b": "number", "c": "number"}]
    assert house.query("(and (cup ?c) (location ?c ?x ?y ?z) (> ?z 10))")[0]["c"] == "far"
    assert not [fact for fact in house.facts if "location" in fact or "shows" in fact]


def test_annotations_are_computed_when_asked_for(house):
    assert house.holds("(shows safe dial 0 0)")
    house.spawn("cup", in_="safe")
    house.run(seconds=2)
    assert house.query("(and (shows safe ?a ?b ?count) (age safe ?age))") == [
        {"a": "dial", "b": 0, "count": 1, "age": 2}
    ]


def test_a_percepts_fields_are_computed_when_read(house):
    ada = house.join("ada")
    percept = ada.perceive()
    ada.act("chest", "open")
    assert "(closed chest)" not in percept.facts
    assert (percept.me, percept.time, percept.goal) == ("ada", 0, None)


def test_sight_agrees_with_trying_every_corner():
    numbers = random.Random(4)
    for _ in range(3000):
        x, z, turn = (numbers.uniform(-4, 4) for _ in range(3))
        sizes = numbers.uniform(0, 1.5), numbers.uniform(0, 1.5)
        outline = Rectangle(x, z, *sizes, math.sin(turn), math.cos(turn))
        eye, sensors = Pose(turn=numbers.uniform(-180, 180)), Sensors(3, numbers.uniform(10, 360))
        nearest = outline.clamp((0, 0))
        bearings = (heading((0, 0), p) for p in (outline.centre, nearest, *outline.corners()))
        in_field = any(abs(wrap(b - eye.turn)) <= sensors.field_of_view / 2 for b in bearings)
        expected = math.hypot(*nearest) <= 3 and (in_field or outline.contains((0, 0)))
        assert in_sight(outline, eye, sensors) == expected
