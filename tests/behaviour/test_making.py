import pytest

import afford

from support import where

KINDS = """
kinds:
  piece:
    is: [portable]
    semantic: {values: {grams: 30}, facts: [(fresh ?self)]}
    physical: {parts: {all: {box: [0.1, 0.02, 0.1]}}}
    access: {a: {functions: {eat: {requires: (holding ?agent ?self),
        effect: (and (consume ?self) (increase (eaten ?agent) (grams ?self)))}}}}
  cake:
    is: [portable, surface]
    physical: {parts: {all: {box: [0.2, 0.1, 0.2]}}}
    access: {a: {functions: {cut: {effect: "(split ?self (?a ?b - piece)
        (assign (grams ?b) 50))"}}}}
  press:
    is: [surface]
    physical: {parts: {all: {box: [1, 0.8, 0.6]}}}
    access:
      a:
        functions:
          bake: {requires: (not (baking ?self)), effect: (baking ?self)}
          stack:
            args: {a: piece, b: piece, c: piece}
            requires: (and (on ?a ?self) (on ?b ?self) (on ?c ?self) (not (= ?a ?b))
                (not (= ?b ?c)) (not (= ?a ?c)))
            effect: (and (consume ?a) (consume ?b) (consume ?c) (create (?t - tower) (on ?t ?self)))
    triggers: {done: {when: (baking ?self), after: 10,
        effect: "(and (not (baking ?self)) (create (?c - cake) (on ?c ?self)))"}}
  tower: {is: [portable], physical: {parts: {all: {box: [0.1, 0.06, 0.1]}}}}
  stall:
    is: [table]
    parameters: {tint: "#123456"}
    components:
      shelf: {kind: cupboard, position: [0.3, 0.75, 0], parameters: {height: 0.6, color: $tint}}
      mug: {kind: cup, in: shelf}
      bell: {kind: button, position: [-0.4, 0.75, 0], controls: [shelf]}
items:
  table: {kind: table, position: [0, 0, 1]}
"""
ADA = "  ada: {kind: human, position: [0, 0, 0], values: {eaten: 0}"


@pytest.mark.parametrize(
    ("spot", "fact"),
    [
        ("on: table", "(on ?p table)"),
        ("position: [1, 0, 0]", "(and (at ?p floor) (not (on ?p table)))"),
    ],
)
def test_pieces_appear_where_the_whole_was(build, instant, spot, fact):
    world = build(
        f"{KINDS}  cake: {{kind: cake, {spot}}}\n  cup: {{kind: cup, on: cake}}\n{ADA}}}", instant
    )
    x, _, z = where(world, "cake")
    assert world.join("ada").act("cake", "cut").ok
    assert world.query(f"(and {fact} (fresh ?p) (= (grams ?p) ?g))") == [
        {"p": "piece_1", "g": 30},
        {"p": "piece_2", "g": 50},
    ]
    assert where(world, "piece_1")[::2] == pytest.approx((x, z), abs=0.4)
    assert not any("cake" in fact for fact in world.facts)
    assert world.holds("(at cup floor)")


def test_the_manual_shows_the_creation_as_it_can_be_read_back(build):
    world = build(f"{KINDS}  cake: {{kind: cake, on: table}}\n{ADA}}}")
    effect = world.join("ada").perceive().manuals["cake"].functions["cut"].effect
    assert effect.startswith("(and (create (?a - piece ?b - piece)")
    twin = world.fork()
    twin.apply(effect, self="cake")
    world.join("ada").act("cake", "cut")
    assert twin.facts == world.facts


def test_consuming_what_another_is_using_ends_that_call(build, instant):
    world = build(f"{KINDS}  cake: {{kind: cake, position: [9, 0, 0]}}\n{ADA}}}", instant)
    doing = world.join("ada").start("cake", "take")
    world.apply("(consume cake)")
    assert doing.outcome.reason == "cake is gone"


def test_a_refused_change_creates_and_consumes_nothing(build):
    law = "laws: {whole: {never: (and (piece ?p) (> (grams ?p) 40))}}"
    world = build(f"{KINDS}  cake: {{kind: cake, on: table}}\n{ADA}}}\n{law}")
    facts = world.facts
    assert "whole" in world.join("ada").act("cake", "cut").reason
    assert (world.facts, world.query("(piece ?p)")) == (facts, [])


@pytest.mark.parametrize("knows", ["", ", knows: everything"])
@pytest.mark.parametrize(
    "goal",
    [
        "(exists (?p - piece) (holding ada ?p))",
        "(on piece_2 table)",
        "(>= (eaten ada) 120)",
        "(exists (?t - tower) (on ?t table))",
        "(and (> (eaten ada) 0) (not (exists (?p - piece) (fresh ?p))))",
    ],
)
def test_the_planner_plans_for_things_that_do_not_exist_yet(build, goal, knows, caplog):
    world = build(
        f"{KINDS}  press: {{kind: press, position: [2, 0, 1]}}\n"
        f"{ADA}, mind: planner{knows}, goal: {goal}}}"
    )
    assert world.run(300), world.explain("ada")["why"]
    assert caplog.messages == []


def test_the_planner_does_not_count_on_what_it_has_eaten(build):
    goal = "(and (> (eaten ada) 0) (on last table))"
    world = build(
        f"{KINDS}  last: {{kind: piece}}\n{ADA}, mind: planner, knows: everything, goal: {goal}}}"
    )
    assert (world.run(), world.holds("(piece last)")) == (False, True)


def test_an_assembled_kind_brings_its_components_and_takes_them_along(build, instant):
    world = build(f"{KINDS}  s: {{kind: stall, position: [3, 0, 0], turn: 90}}\n{ADA}}}", instant)
    assert [row["c"] for row in world.query("(parent_link s ?c)")] == ["s_bell", "s_mug", "s_shelf"]
    assert where(world, "s_shelf") == pytest.approx((3, 0.75, -0.3))
    ada = world.join("ada")
    assert ada.act("s_bell", "press").ok
    assert ada.act("s_mug", "take").ok
    world.spawn("stall", "t", position=[-3, 0, 0])
    assert world.holds("(and (in t_mug t_shelf) (closed t_shelf) (controller_link t_bell t_shelf))")
    world.remove("s")
    assert [row["x"] for row in world.query("(at ?x floor)") if row["x"][0] == "s"] == ["s_mug"]


@pytest.mark.parametrize(
    ("kind", "cause"),
    [
        ("{components: {inner: {kind: k}}}", "components go on without end: k -> k"),
        ("{components: {a: {kind: cup, on: b}, b: {kind: table}}}", "'b' is no component before"),
        ("{components: {a: {kind: room}}}", "cannot be `self`, a place"),
        ("{triggers: {t: {at: 1, effect: (create (?a - cupp))}}}", "Did you mean 'cup'?"),
        ("{triggers: {t: {at: 1, effect: (create (?a))}}}", "one kind for each new item"),
        ("{triggers: {t: {at: 1, effect: (forall (?x) (create (?a - cup)))}}}", "`forall` cannot"),
        ("{laws: {l: {when: (lit ?self), effect: (create (?a - cup))}}}", "a law cannot create"),
        ("{triggers: {t: {effect: (lit ?self)}}}", "never fires"),
        ("{triggers: {t: {at: 1}}}", "needs a `call`"),
        ("{triggers: {t: {at: 1, every: 2, effect: (lit ?self)}}}", "both `at` and `every`"),
        ("{is: [closable], triggers: {t: {at: 1, call: opn}}}", "Did you mean 'open'?"),
        ("{is: [closable], triggers: {t: {at: 1, call: open, args: [3]}}}", "takes 0 arguments"),
        ("{triggers: {t: {enter: pad, effect: (lit ?self)}}}", "`enter` cannot take 'pad'"),
        ("{triggers: {t: {at: 1, effect: (contact_link ?self ?self)}}}", "keeps it up to date"),
        ("{messages: {m: {script_effect: (lit ?self)}}}", "says what a `script` does"),
        ("{physical: {parts: {a: {joint: {limits: [0, 1]}}}}}", "either `hinge: AXIS`"),
        ("{physical: {parts: {a: {joint: {hinge: y, limits: [1, 2]}}}}}", "include 0"),
        ("{physical: {parts: {a: {mass: 1}}}}", "no solid shape"),
        ("{physical: {motions: {m: {seconds: 1}}}}", "needs `joints`, `move` or `turn`"),
        (
            "{is: [hinged], physical: {motions: {swing: {joints: {hinge: 200}}}}}",
            "beyond the limits",
        ),
        (
            "{is: [hinged], physical: {motions: {swing: {joints: {hing: 2}}}}}",
            "Did you mean 'hinge'?",
        ),
        (
            "{is: [hinged], physical: {constraints: {c: {one_at_a_time: [swing, x]}}}}",
            "unknown motion",
        ),
        ("{physical: {zones: {z: {position: [0, 0, 0]}}}}", "needs a box"),
    ],
)
def test_mistakes_are_named_with_their_line(build, kind, cause):
    with pytest.raises(afford.AffordError) as caught:
        build(f"kinds:\n  k: {kind}\nitems: {{i: {{kind: k}}}}")
    assert "world.yaml:4:" in str(caught.value)
    assert cause in str(caught.value)
