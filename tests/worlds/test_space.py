import math
import random

import pytest

import afford

from support import distance, where

FLAT = """
kinds:
  tray:
    is: [portable, surface]
    physical: {parts: {board: {box: [0.4, 0.02, 0.3]}}}
  basket:
    is: [portable, container, closable]
    physical: {parts: {body: {box: [0.3, 0.15, 0.3]}}}
  sofa:
    is: [portable, surface]
    carriers: 2
    physical: {parts: {seat: {box: [1.2, 0.45, 0.6]}}}
    access:
      seat:
        functions:
          sit: {effect: (on ?agent ?self)}
  puck:
    physical: {parts: {body: {cylinder: {radius: 0.05, height: 0.02}}}}
    access:
      motor:
        functions:
          slide: {class: translate}
          spin: {class: rotate}
          post: {args: {to: place}, effect: (at ?self ?to)}
          vanish: {effect: (forall (?p) (not (at ?self ?p)))}
items:
  hall: {kind: room, parameters: {size: [6, 6]}}
  den: {kind: room, position: [5, 0, 1], parameters: {size: [4, 4]}}
  door: {kind: door, between: [hall, den]}
  desk: {kind: table, position: [0, 0, -2]}
  shelf: {kind: table, at: den, position: [0.5, 0, 1], parameters: {height: 1.1}}
  sofa: {kind: sofa, position: [-2, 0, 2]}
  tray: {kind: tray, on: desk}
  basket: {kind: basket, on: shelf}
  cup: {kind: cup, on: tray}
  pen: {kind: cup, in: basket}
  puck: {kind: puck, position: [1, 0, 0]}
  box: {kind: small_box, position: [-1.5, 0, -0.5]}
  ada: {kind: human, position: [0, 0, 1], knows: everything}
  bob: {kind: human, position: [1, 0, 2], knows: everything}
  cy: {kind: human, position: [0, 0, 2.3], knows: everything}
"""


@pytest.fixture
def flat(build, instant):
    return build(FLAT, instant)


def do(body, *calls):
    for call in calls:
        outcome = body.act(*call.split())
        assert outcome.ok, outcome


def test_at_follows_the_holder_and_all_that_rests_on_what_it_holds(flat):
    do(flat.join("ada"), "tray take", "door open", "ada go den", "tray put_on shelf")
    assert flat.holds("(and (at cup den) (on cup tray) (at tray den) (not (at cup hall)))")
    assert where(flat, "cup")[1] == pytest.approx(1.12)
    assert distance(flat, "cup", "shelf") < 0.7


def test_on_in_and_holding_exclude_each_other_and_the_manual_says_so(flat):
    ada = flat.join("ada")
    do(ada, "cup take")
    assert flat.query("(or (on cup ?x) (in cup ?x) (holding ?x cup))") == [{"x": "ada"}]
    assert "(not (on ?self ?other))" in ada.perceive().manuals["cup"].functions["take"].effect
    do(ada, "cup drop")
    assert where(flat, "cup")[1] == 0
    assert flat.holds("(at cup hall)")


def test_reach_means_the_same_place_and_nothing_closed_in_between(flat):
    ada = flat.join("ada")
    assert ada.act("pen", "take").unmet == ["(at ada den)", "(not (closed basket))"]
    assert ada.act("ada", "go", "den").unmet == ["(connected hall den)"]
    do(ada, "door open", "ada go den", "door close", "basket open", "pen take")


def test_connected_is_symmetric_and_follows_from_doors(flat):
    assert flat.query("(connected ?a ?b)") == []
    do(flat.join("ada"), "door open")
    assert flat.query("(connected ?a ?b)") == [{"a": "den", "b": "hall"}, {"a": "hall", "b": "den"}]


def test_nothing_can_rest_on_itself(flat):
    ada = flat.join("ada")
    do(ada, "tray take", "sofa take", "tray put_on sofa")
    assert ada.act("sofa", "put_on", "tray").unmet == ["(not (rests_on tray sofa))"]


def test_an_item_allows_as_many_holders_as_it_has_carriers(flat):
    outcomes = [flat.join(name).act("sofa", "take") for name in ("ada", "bob", "cy")]
    assert [outcome.ok for outcome in outcomes] == [True, True, False]
    assert flat.query("(holding ?who sofa)") == [{"who": "ada"}, {"who": "bob"}]


def test_a_holder_who_is_left_behind_lets_go(flat):
    ada, bob = flat.join("ada"), flat.join("bob")
    do(ada, "sofa take")
    do(bob, "sofa take", "door open", "bob go den")
    assert flat.query("(and (holding ?who sofa) (at sofa ?place))") == [
        {"who": "bob", "place": "den"}
    ]


def test_what_the_caller_comes_to_hold_must_be_in_reach_unless_the_item_gives_it_out(flat):
    take = {"args": {"c": "cup"}, "effect": "(holding ?agent ?c)"}
    functions = {"grab": take, "vend": {**take, "requires": "(in ?c ?self)"}}
    flat.spawn("cupboard", name="vendor", access={"slot": {"functions": functions}})
    flat.spawn("cup", name="can", in_="vendor")
    ada = flat.join("ada")
    assert ada.act("vendor", "grab", "can").unmet == ["(not (closed vendor))"]
    assert ada.act("vendor", "vend", "can").ok


def test_a_human_has_two_hands(flat):
    ada = flat.join("ada")
    do(ada, "cup take", "tray take")
    assert ada.act("sofa", "take").unmet == ["(not (has_full_hands ada))"]


def test_moving_an_item_rewrites_its_placement(flat):
    ada = flat.join("ada")
    assert ada.act("puck", "slide", -0.5, 0.75, -2).ok
    assert flat.holds("(on puck desk)")
    assert ada.act("puck", "spin", 45).ok
    assert flat.holds("(and (on puck desk) (orientation puck 0 1 0 45))")
    assert "outside every room" in ada.act("puck", "slide", 0, 0, -9).reason
    assert ada.act("puck", "slide", 4, -0.75, 2).ok
    assert flat.holds("(and (at puck den) (not (on puck ?any)) (location puck 4.5 0 0))")
    assert flat.query("(on puck ?x)") == []


def test_asserting_a_place_moves_the_item_there(flat):
    do(flat.join("ada"), "puck post den")
    x, _, z = where(flat, "puck")
    assert 3 < x < 7
    assert -1 < z < 3


def test_an_item_cannot_be_left_in_no_place(flat):
    facts = flat.facts
    assert flat.join("ada").act("puck", "vanish").reason == "puck would be in no place"
    assert flat.facts == facts


def test_a_body_that_walks_off_its_seat_is_no_longer_on_it(flat):
    ada = flat.join("ada")
    do(ada, "sofa sit")
    assert ada.act("ada", "turn", 90).ok
    assert flat.holds("(on ada sofa)")
    do(ada, "cup take")
    assert not flat.holds("(on ada sofa)")
    assert where(flat, "ada")[1] == 0


def test_what_rested_on_a_removed_item_drops_to_what_was_below(flat):
    flat.remove("tray")
    assert flat.holds("(on cup desk)")
    flat.remove("desk")
    assert (flat.query("(on cup ?x)"), where(flat, "cup")[1]) == ([], 0)
    with pytest.raises(afford.AffordError, match="cannot remove the place den"):
        flat.remove("den")


def test_things_put_on_one_surface_do_not_overlap(flat):
    names = [flat.spawn("cup", on="shelf") for _ in range(6)]
    assert min(distance(flat, a, b) for a in names for b in names if a != b) > 0.08


def test_a_body_walks_round_furniture_and_through_the_door_with_its_place_always_true(build):
    world = build(FLAT, instant=False)
    ada = world.join("ada")
    do(ada, "door open")
    assert ada.act("ada", "walk_to", 0, -2.68).ok
    doing, crossings, last = ada.start("ada", "walk_to", 6.5, 2.65), [], where(world, "ada")
    while not doing.done:
        world.step()
        x, _, z = now = where(world, "ada")
        assert math.dist(now, last) <= 1.4 / 30 + 1e-5
        assert abs(x) >= 0.85 - 1e-5 or abs(z + 2) >= 0.6 - 1e-5
        assert world.holds(f"(at ada {'hall' if x <= 3 else 'den'})")
        crossings += [z] if last[0] <= 3 < x else []
        last = now
    assert doing.outcome.ok
    assert crossings == [pytest.approx(1, abs=0.26)]


def test_there_is_no_walking_through_a_closed_door_or_into_furniture(flat):
    ada, before = flat.join("ada"), flat.digest()
    assert "no way" in ada.act("ada", "walk_to", 4, 0).reason
    assert "no room to stand" in ada.act("ada", "walk_to", 0, -2).reason
    assert flat.digest() == before


def test_a_door_that_shuts_midway_stops_the_walk(flat):
    ada, bob = flat.join("ada"), flat.join("bob")
    do(bob, "door open")
    assert ada.act("ada", "walk_to", -2.5, -2.5).ok
    doing = ada.start("ada", "go", "den")
    do(bob, "door close")
    flat.run(seconds=10)
    assert doing.outcome.unmet == ["(connected hall den)"]
    assert flat.holds("(at ada hall)")


def test_a_cancelled_transport_leaves_the_box_where_it_was(build):
    world = build(FLAT, instant=False)
    ada, start = world.join("ada"), where(world, "box")
    do(ada, "door open")
    doing = ada.start("box", "transport", "box", "hall", "den")
    while not world.holds("(at ada den)"):
        world.step()
    assert distance(world, "ada", "box") < 0.6
    doing.cancel()
    assert world.holds("(and (at ada den) (at box hall))")
    assert where(world, "box") == start


@pytest.mark.parametrize("seed", range(6))
def test_random_options_are_accepted_and_leave_the_same_facts_at_both_speeds(build, seed):
    rng, worlds = random.Random(seed), [build(FLAT, instant) for instant in (True, False)]
    for _ in range(60):
        name = rng.choice(["ada", "bob"])
        quick, slow = (world.join(name) for world in worlds)
        options = [o for o in quick.options() if None not in o.args]
        option = rng.choice([o for o in options if o.function not in ("vanish", "sit")])
        assert quick.act(option).ok, option
        assert slow.act(option).ok, option
        assert worlds[0].facts == worlds[1].facts
        for world in worlds:
            places = world.query("(and (at ?item ?place) (location ?item ?x ?y ?z))")
            assert len(places) == len({row["item"] for row in places}) == 13
            standing = [row for row in places if row["y"] == 0 and row["item"] != "door"]
            assert all((row["x"] > 3) == (row["place"] == "den") for row in standing)


@pytest.mark.parametrize("seed", range(8))
def test_the_planner_reaches_what_a_random_walk_reached(build, seed):
    rng, walked = random.Random(seed), build(FLAT)
    ada, start = walked.join("ada"), set(walked.facts)
    for _ in range(40):
        options = [o for o in ada.options() if None not in o.args and o.item != "puck"]
        ada.act(rng.choice([o for o in options if o.function not in ("approach", "sit")]))
    new = sorted(set(walked.facts) - start)
    goal = f"(and {' '.join(rng.sample(new, min(3, len(new))))})"
    knows = "knows: everything, " * (seed % 2)
    body = "position: [0, 0, 1], "
    world = build(
        FLAT.replace(f"{body}knows: everything", f"{body}{knows}mind: planner, goal: {goal}")
    )
    assert not world.goals_met
    assert world.run(seconds=600), goal
