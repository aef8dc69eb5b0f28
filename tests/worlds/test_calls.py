import pytest

import afford

from support import distance, where

SHOP = """
kinds:
  till:
    physical:
      parts:
        case: {box: [0.4, 1.0, 0.4]}
        slot: {parent: case, box: [0.1, 0.02, 0.02], position: [0, 0.8, 0.2]}
    semantic: {values: {stock: 1, price: 2}}
    access:
      front:
        part: slot
        reach: 0.7
        functions:
          buy:
            requires: (and (>= (stock ?self) 1) (>= (money ?agent) (price ?self))
                           (not (broken ?self)))
            effect: (and (decrease (stock ?self) 1) (decrease (money ?agent) (price ?self)))
            steps: [{touch: slot}, {wait: 3}]
          kick: {effect: (broken ?self)}
          flip: {effect: (and (lit ?self) (not (lit ?self)))}
          tally: {effect: (and (lit ?self) (increase (never_set ?self) 1))}
          reset: {effect: (assign (stock ?self) 1)}
          label:
            args: {words: text, tone: [soft, loud], times: {type: number, choices: [1, 2]}}
            effect: (and (assign (sign ?self) ?words) (sounds ?self ?tone ?times))
      back:
        functions:
          reset: {effect: (assign (stock ?self) 5)}
items:
  till: {kind: till, position: [0, 0, 0]}
  desk: {kind: table, position: [3, 0, 0]}
  cup: {kind: cup, on: desk}
  ada: {kind: human, position: [0, 0, 4], knows: everything, values: {money: 5}}
  bob: {kind: human, position: [1, 0, 1], knows: everything, values: {money: 1}}
"""


@pytest.fixture
def shop(build, instant):
    return build(SHOP, instant)


def test_a_call_brings_the_body_within_reach_and_commits_its_effect(shop):
    outcome = shop.join("ada").act("till", "buy")
    assert (outcome.ok, outcome.unmet) == (True, [])
    assert shop.holds("(and (= (stock till) 0) (= (money ada) 3))")
    x, _, z = where(shop, "ada")
    assert (x**2 + (z - 0.2) ** 2) ** 0.5 <= 0.7
    assert shop.time == pytest.approx((4 - z) / 1.4 + 3.5, abs=0.7)


def test_a_refusal_names_each_false_condition_and_changes_nothing(shop):
    bob = shop.join("bob")
    bob.act("till", "kick")
    before = shop.digest()
    outcome = bob.act("till", "buy")
    assert not outcome.ok
    assert outcome.unmet == ["(>= (money bob) (price till))", "(not (broken till))"]
    assert "the till is broken" in outcome.reason
    assert shop.digest() == before
    assert bob.perceive().last == outcome


def test_conditions_are_checked_again_at_the_end(shop):
    doing = shop.join("ada").start("till", "buy")
    assert shop.join("bob").act("till", "kick").ok
    while not doing.done:
        shop.step()
    assert doing.outcome.unmet == ["(not (broken till))"]
    assert shop.holds("(and (= (stock till) 1) (= (money ada) 5))")


def test_a_new_call_interrupts_but_a_refused_one_does_not(shop):
    ada = shop.join("ada")
    doing = ada.start("till", "buy")
    assert not ada.act("cup", "drop").ok
    assert not doing.done
    assert ada.act("cup", "take").ok
    assert (doing.done, doing.outcome.ok) == (True, False)
    assert "interrupted" in doing.outcome.reason
    assert shop.holds("(= (stock till) 1)")


def test_a_cancelled_call_commits_nothing(shop):
    facts = shop.facts
    doing = shop.join("ada").start("till", "buy")
    shop.run(seconds=1)
    doing.cancel()
    shop.run(seconds=10)
    assert (doing.outcome.ok, shop.facts, shop.time) == (False, facts, 11)


def test_deletes_apply_before_adds(shop):
    shop.join("ada").act("till", "flip")
    assert shop.holds("(lit till)")


def test_a_faulty_effect_commits_no_part_of_itself(shop):
    ada, before = shop.join("ada"), shop.digest()
    outcome = ada.act("till", "tally")
    assert "(never_set till): it is not set" in outcome.reason
    assert shop.digest() == before
    assert afford.Call("till", "tally") not in ada.options()


def test_a_bare_name_works_only_where_it_is_unique(shop):
    ada = shop.join("ada")
    assert ada.act("TILL", "Front.Kick").call == ("till", "kick", ())
    assert ada.act("till", "back.reset").call.function == "back.reset"
    with pytest.raises(afford.AffordError, match=r"Say front\.reset or back\.reset"):
        ada.act("till", "reset")


def test_options_leave_open_arguments_blank_and_list_the_finite_ones(shop):
    ada = shop.join("ada")
    labels = [option for option in ada.options() if option.function == "label"]
    assert {option.args for option in labels} == {
        (None, tone, times) for tone in ("soft", "loud") for times in (1, 2)
    }
    assert ada.act(labels[0], 'Say "?x" (twice)').ok
    assert shop.query("(= (sign till) ?text)") == [{"text": 'Say "?x" (twice)'}]
    assert shop.holds(next(fact for fact in shop.facts if "sign" in fact))


def test_an_argument_of_the_wrong_kind_is_a_false_condition(shop):
    ada = shop.join("ada")
    ada.act("cup", "take")
    assert ada.act("cup", "put_on", "till").unmet == ["(surface till)"]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (("til", "buy"), "unknown item 'til'. Did you mean 'till'"),
        (("till", "by"), "no function 'by'. Did you mean 'buy'"),
        (("till", "buy", "cup"), "takes 0 arguments, not 1"),
        (("cup", "put_on", "dsk"), "Did you mean 'desk'"),
        (("till", "label", "hi", "shrill", 1), "one of soft, loud, not shrill"),
        (("till", "label", None, "soft", 1), "'words' is text, not None"),
        (("ada", "wait", "long"), "'seconds' is a number"),
        (("ada", "wait", float("nan")), "'seconds' is a number"),
        (("till",), "an item and a function"),
    ],
)
def test_a_call_that_no_state_could_allow_is_bad_input(build, call, message):
    with pytest.raises(afford.AffordError, match=message):
        build(SHOP).join("ada").act(*call)


def test_nobody_else_can_call_a_bodys_own_functions(shop):
    assert shop.join("bob").act("ada", "turn", 90).unmet == ["(= ada bob)"]


def test_bodies_act_at_once(shop):
    waits = [shop.join(name).start(name, "wait", 2) for name in ("ada", "bob")]
    while not all(doing.done for doing in waits):
        shop.step()
    assert shop.time == pytest.approx(2, abs=0.1)


def test_of_two_who_grab_one_cup_one_gets_it_and_the_seed_says_which(build, instant):
    text = """
    items:
      cup: {kind: glass, position: [0, 0, 0]}
      ada: {kind: human, position: [0.6, 0, 0], turn: -90}
      bob: {kind: human, position: [-0.6, 0, 0], turn: 90}
    """
    winners = set()
    for seed in (0, 1):
        world = build(text, instant, seed=seed)
        grabs = {name: world.join(name).start("cup", "take") for name in ("ada", "bob")}
        world.run(seconds=2)
        (winner,) = [name for name, doing in grabs.items() if doing.outcome.ok]
        (loser,) = set(grabs) - {winner}
        assert grabs[loser].outcome.unmet == [f"(not (holding {winner} cup))"]
        winners.add(winner)
    assert winners == {"ada", "bob"}


def test_at_instant_speed_a_step_jumps_to_the_next_end_of_a_call(build):
    world = build(SHOP)
    world.join("ada").start("ada", "wait", 60)
    world.join("bob").start("bob", "wait", 7)
    assert [(world.step(), world.time)[1] for _ in range(2)] == [7, 60]


def test_at_physical_speed_a_step_is_one_tick_of_walking(build):
    world = build(SHOP, instant=False)
    world.join("ada").start("ada", "move", 0, 0, 2)
    for _ in range(15):
        world.step()
    assert (world.time, where(world, "ada")) == (0.5, (0, 0, pytest.approx(4.7)))


def test_a_body_follows_what_it_is_walking_to(build):
    world = build(SHOP, instant=False)
    world.join("bob").start("bob", "walk_to", -6, -3)
    assert world.join("ada").act("ada", "approach", "bob").ok
    assert distance(world, "ada", "bob") <= 1.2


def test_removing_what_a_call_needs_ends_the_call(shop):
    ada = shop.join("ada")
    doing = ada.start("cup", "take")
    shop.remove("cup")
    assert (doing.outcome.ok, doing.outcome.reason) == (False, "cup is gone")
    shop.remove("ada")
    with pytest.raises(afford.AffordError, match="'ada' has been removed"):
        ada.perceive()
    assert not [fact for fact in shop.facts if "ada" in fact or "cup" in fact]
