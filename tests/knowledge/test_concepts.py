"""Concepts, inheritance, words, relations' traits, and the command that asks about them."""

import json

import pytest

import afford

from support import world_file, write

VESSELS = """
value_types:
  capacity: number
  serial: {type: text, inherited: false}
  colour: {length: 3}
concepts:
  vessel:
    features: [washable, fillable]
    words: [vessel]
    values: {capacity: 1, serial: v, rank: 7}
    local: [rank]
  cup: {is_a: [vessel]}
  relic: {is_a: [vessel], lacks: [washable], values: {capacity: 0.1}}
  grail: {inst_of: [relic]}
items:
  mug: {kind: cup, position: [0, 0, 2]}
  cup: {kind: cup, values: {capacity: 0.3}, facts: [(not (has_feature ?self fillable))]}
  ada: {kind: human, position: [0, 0, 0]}
"""


def test_values_and_features_are_inherited_unless_overridden_or_local(build):
    world = build(VESSELS)
    capacities = {row["x"]: row["value"] for row in world.query("(capacity ?x)")}
    assert capacities == {"vessel": 1, "relic": 0.1, "grail": 0.1, "mug": 1, "cup": 0.3}
    assert world.query("(or (= (serial ?x) v) (= (rank ?x) 7))") == [{"x": "vessel"}]
    assert world.query("(has_feature grail ?f)") == [{"f": "fillable"}]
    assert world.query("(has_feature cup ?f)") == [{"f": "washable"}]
    assert world.holds("(has_feature mug fillable)")


def test_a_change_to_a_concept_reaches_its_heirs_until_they_have_their_own(build):
    world = build(VESSELS)
    world.apply("(assign (capacity vessel) 2)")
    world.apply("(increase (capacity ?x) 1)", x="MUG")
    world.apply("(assign (capacity vessel) 9)")
    assert world.query("(capacity ?x)", x="mug") == [{"value": 3}]


def test_kinds_are_concepts_with_inherited_words():
    world = afford.load("kitchen")
    assert [row["k"] for row in world.query("(inst_of door ?k)")] == [
        "closable",
        "door",
        "doorway",
        "hinged",
        "object",
    ]
    assert world.query('(and (has_lex ?x "coffee maker") (object ?x))') == [{"x": "machine"}]
    assert world.query("(has_lex door ?w)") == [{"w": "door"}, {"w": "doorway"}]
    assert not [fact for fact in world.facts if "inst_of" in fact or "has_lex" in fact]
    world.spawn("cup", "odd", semantic={"words": ["goblet"]})
    assert world.query("(has_lex ?x goblet)") == [{"x": "odd"}]


def test_removing_an_item_leaves_the_kind_of_its_name(build):
    world = build(VESSELS)
    world.remove("cup")
    assert world.holds("(and (inst_of mug vessel) (has_lex mug cup) (= (capacity mug) 1))")


def test_a_body_perceives_what_things_inherit_and_can_ask_what_they_are(build, serve):
    text = VESSELS + "  unseen: {kind: small_box, position: [0, 0, -3]}"
    for ada in (build(text).join("ada"), serve(text).body()):
        percept = ada.perceive()
        assert {"(has_feature mug washable)", "(= (capacity mug) 1)"} <= set(percept.facts)
        assert "relic" not in percept.text
        assert percept.query("(and (inst_of mug vessel) (has_lex mug vessel) (is_a cup portable))")
        assert percept.query("(capacity mug)") == [{"value": 1}]
        assert percept.query("(or (is_a small_box ?k) (inst_of unseen ?k))") == []


@pytest.mark.parametrize("knows", ["", ", knows: everything"])
def test_a_function_can_require_what_is_inherited(build, knows):
    wash = """{args: {it: item}, effect: (clean ?it),
        requires: (and (inst_of ?it vessel) (has_feature ?it washable) (< (capacity ?it) 2))}"""
    text = f"{VESSELS}  sink: {{kind: surface, access: {{tap: {{functions: {{wash: {wash}}}}}}}}}"
    text = text.replace("[0, 0, 0]", f"[0, 0, 0], mind: planner, goal: (clean mug){knows}")
    assert build(text).run()


@pytest.mark.parametrize(
    ("effect", "complaint"),
    [
        ("(assign (capacity mug) big)", "'capacity' takes a number, not big"),
        ("(assign (serial mug) 3)", "'serial' takes text, not 3"),
        ("(assign (colour mug) 3)", "'colour' takes a list of 3 numbers"),
    ],
)
def test_a_value_of_the_wrong_type_is_refused(build, effect, complaint):
    with pytest.raises(afford.AffordError, match=complaint):
        build(VESSELS).apply(effect)


PARTS = """
relations:
  part_of: {transitive: true, acyclic: true, inverse: has_part, on_removal: POLICY}
items: {car: {kind: cup}, wheel: {kind: cup}, nut: {kind: cup}}
facts: [(part_of nut wheel), (has_part car wheel)]
"""


@pytest.mark.parametrize(
    ("policy", "left", "facts"),
    [("forget", 2, []), ("cascade", 1, []), ("reattach", 2, [{"a": "nut", "b": "car"}])],
)
def test_what_removal_does(build, policy, left, facts):
    world = build(PARTS.replace("POLICY", policy))
    world.remove("wheel")
    assert (len(world.query("(cup ?x)")), world.query("(part_of ?a ?b)")) == (left, facts)


def test_removal_and_cycles_are_refused_whole(build):
    world = build(PARTS.replace("POLICY", "refuse"))
    digest = world.digest()
    with pytest.raises(
        afford.AffordError, match=r"cannot remove wheel while \(part_of nut wheel\)"
    ):
        world.remove("wheel")
    with pytest.raises(afford.AffordError, match=r"acyclic.* car -> nut -> wheel -> car"):
        world.apply("(and (lit car) (has_part nut car))")
    assert (world.digest(), world.holds("(lit car)")) == (digest, False)


def test_exclusive_relations_of_any_arity_and_in_groups(build):
    world = build("""
    relations: {plugged: {exclusive: true}, worn_by: {exclusive: [stored_in]}}
    items: {a: {kind: cup}}
    facts: [(plugged a left s1), (plugged a right s1), (worn_by a ada)]
    """)
    world.apply("(and (plugged a left s2) (stored_in a chest))")
    assert [f for f in world.facts if f.startswith(("(plug", "(worn", "(stored"))] == [
        "(plugged a left s2)",
        "(plugged a right s1)",
        "(stored_in a chest)",
    ]
    world.apply("(worn_by a bob)")
    assert not world.holds("(stored_in a ?x)")


def test_traits_that_are_learned_apply_to_what_was_stated_before(build, tmp_path):
    world = build("items: {a: {kind: cup}}\nfacts: [(near a b), (near b c), (= (mass b) 2)]")
    text = """
    afford: 1
    kind: sensor
    relations: {near: {symmetric: true, transitive: true}}
    value_types: {mass: number}
    """
    world.learn(afford.read_kind(write(tmp_path, "sensor.yaml", text)))
    world.apply("(inst_of a b)")
    assert world.holds("(and (near c a) (= (mass a) 2))")


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("relations: {on: {transitive: true}}", "3:13: 'on' is built in"),
        ("relations: {is_a: {acyclic: true}}", "3:13: 'is_a' is built in"),
        ("relations: {p: {transitiv: true}}", "3:17: .*Did you mean 'transitive'"),
        (
            "relations: {p: {symmetric: true, acyclic: true}}",
            "3:13: .*both `symmetric` and `acyclic`",
        ),
        ("relations: {p: {inverse: p}}", "Write `symmetric: true`"),
        ("relations: {p: {inverse: q}, q: {transitive: true}}", "'q' is the inverse of 'p'"),
        ("relations: {p: {transitive: true}}\nfacts: [(p a b c)]", "takes 2 arguments"),
        ("relations: {p: {acyclic: true}}\nfacts: [(p a b), (p b a)]", "acyclic"),
        (
            "relations: {p: {acyclic: true}}\nkinds: {k: {relations: {p: {transitive: true}}}}",
            "declared differently at .*3:13",
        ),
        ("value_types: {v: {filter: maen}}", "3:27: .*Did you mean 'mean'"),
        ("value_types: {v: {filter: priority}}", "lists its sources"),
        ("value_types: {v: number}\nconcepts: {c: {values: {v: x}}}", "4:25: 'v' takes a number"),
        (
            "value_types: {v: number}\nitems: {c: {kind: cup, values: {v: x}}}",
            "4:33: 'v' takes a number",
        ),
        ("concepts: {c: {local: [v]}}", "3:24: `local` lists 'v'"),
        ("concepts: {c: {facts: [(on ?self c)]}}", "only an item can be `on`"),
        ("concepts: {c: {features: [f]}}\nitems: {c: {kind: cup}}", "4:9: 'c' names both"),
        ("laws: {l: {when: (p ?x)}}", "3:8: the law 'l' needs `when` and `effect`"),
        ("laws: {l: {when: (p ?x), effect: (q ?y)}}", r"3:37: .*\?y"),
        ("laws: {l: {never: (p a)}}\nfacts: [(p a)]", "3:8: it would break the law 'l'"),
        ("laws: {l: {never: (p a)}}\nitems: {l: {kind: cup}}", "3:8: 'l' is already"),
    ],
)
def test_a_bad_declaration_is_named(build, text, complaint):
    with pytest.raises(afford.AffordError, match=complaint):
        build(text)


def test_a_misspelt_parent_is_a_warning(build, caplog):
    build(VESSELS.replace("inst_of: [relic]", "inst_of: [relik]"))
    assert "there is no concept or kind 'relik'. Did you mean 'relic'?" in caplog.text


def test_query_prints_a_table_or_json(command):
    assert command("query", "kitchen", "(in ?thing ?where)").out == (
        "?thing     ?where\n---------  --------\nmug        cupboard\nspare_mug  cupboard\n"
    )
    assert json.loads(command("query", "kitchen", "(water ?m)", "--json").out) == [
        {"m": "machine", "value": 3}
    ]
    assert [command("query", "kitchen", f)[:2] for f in ("(closed door)", "(on ?x mug)")] == [
        (0, "true\n"),
        (0, "no answers\n"),
    ]
    assert command("query", "kitchen", "(on mug").status == 2


def test_why_shows_how_a_fact_follows(command, tmp_path):
    path = world_file(tmp_path, VESSELS)
    assert command("query", path, "(capacity mug)", "--why").out == (
        "?value = 1\n"
        "  (= (capacity mug) 1) is inherited from vessel:\n"
        "    (inst_of mug cup) is stated\n"
        "    (is_a cup vessel) is stated\n"
        "    (= (capacity vessel) 1) is stated\n"
    )
    assert command("query", path, "(has_feature grail washable)", "--why").out == (
        "false\n"
        "  (has_feature grail washable) is false, though vessel has it:\n"
        "    (inst_of grail relic) is stated\n"
        "    (hasnot_feature relic washable) is stated\n"
    )
    told = json.loads(command("query", "kitchen", "(shut_in mug)", "--why", "--json").out)
    (reason,) = told["answers"][0]["why"]
    assert [each["fact"] for each in reason["because"]] == [
        "(in mug cupboard)",
        "(closed cupboard)",
    ]


@pytest.mark.parametrize(
    "declaration",
    ["value_types: {watts: text}", "relations: {feeds: {transitive: true, acyclic: true}}"],
)
def test_a_kind_whose_declarations_do_not_fit_the_facts_is_refused_whole(
    build, tmp_path, declaration
):
    world = build("items: {a: {kind: cup}}\nfacts: [(feeds a b), (feeds b a), (= (watts a) 1)]")
    kind = afford.read_kind(write(tmp_path, "k.yaml", f"afford: 1\nkind: k\n{declaration}"))
    before = world.digest(), world.facts
    with pytest.raises(afford.AffordError):
        world.learn(kind)
    assert (world.digest(), world.facts) == before


def test_why_names_laws_routes_and_measures(command, tmp_path):
    text = """
    laws: {sharing: {when: (and (on ?a ?b) (sold ?b)), effect: (sold ?a)}}
    items: {desk: {kind: table, values: {price: 3}}, mug: {kind: cup, on: desk}}
    facts: [(sold desk), (fr_connect_to desk price mug label)]
    """
    formula = "(and (sold mug) (> (label mug) 1) (item mug portable.cup))"
    assert command("query", world_file(tmp_path, text), formula, "--why").out == (
        "true\n"
        "  (sold mug) is made so by the law 'sharing':\n"
        "    (on mug desk) is stated\n"
        "    (sold desk) is stated\n"
        "  (= (label mug) 3) comes from another value:\n"
        "    (fr_connect_to desk price mug label) is stated\n"
        "    (= (price desk) 3) is stated\n"
        "  (item mug portable.cup) is measured\n"
    )


@pytest.mark.parametrize("suffix", ["snil", "ttl"])
def test_what_is_about_no_one_thing_is_converted_with_a_warning(command, tmp_path, suffix):
    path = world_file(tmp_path, "facts: [(raining), (= (score) 7), (= (gap a b) 3)]")
    status, _, err = command("convert", path, tmp_path / f"out.{suffix}")
    assert (status, err.count("is about no one concept")) == (0, 3)
    assert afford.load(tmp_path / f"out.{suffix}").holds(
        "(and (raining world) (score 7) (gap a b 3))"
    )


@pytest.mark.parametrize("formula", ["(+ 1 2)", "(+has_feature ?x ?f)", "(capacity ?value)"])
def test_a_question_that_cannot_be_meant_is_an_error(build, formula):
    with pytest.raises(afford.AffordError):
        build(VESSELS).query(formula)


@pytest.mark.parametrize(
    "shape",
    [
        "(capacity X)",
        "(not (has_feature X washable))",
        "(and (inst_of ?x X) (not (= ?x X)))",
        "( cup X)",
        "(exists (?y - cup) (= ?y X))",
        '(has_lex X "a cup mug")',
        "(or (= (serial X) v) (location X 0 0 2))",
    ],
)
def test_a_name_written_into_a_question_gives_what_a_binding_does(build, shape):
    world = build(VESSELS)
    for name in ("mug", "cup", "vessel", "nobody", "grail", "MUG"):
        assert world.query(shape.replace("X", name)) == world.query(
            shape.replace("X", "?n"), n=name
        )


def test_a_number_in_a_question_stays_one_beside_text_that_spells_it(build):
    assert build('facts: [(label a "1"), (count a 1)]').query("(count ?x 1)") == [{"x": "a"}]
