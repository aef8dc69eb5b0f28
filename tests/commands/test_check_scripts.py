import re
import textwrap

import pytest

from support import write

KIND = """
afford: 1
kind: tank
is: [surface]
physical: {parts: {drum: {box: [1, 1, 1]}}}
semantic:
  values: {level: 3, mode: "off"}
  derived: {(dry ?t - tank): (<= (level ?t) 0)}
access:
  tap:
    functions:
      draw:
        args: {cup: cup, litres: number}
        requires: REQUIRES
        DECLARED
        script: |
SCRIPT
"""
FILLS = 'apply("(filled ?cup water)")\nset_value("level", value("level") - 1)\n'
AS_IT_DOES = "script_effect: (and (filled ?cup water) (decrease (level ?self) 1))"


@pytest.fixture
def check(command, tmp_path):
    def check(script, declared=AS_IT_DOES, *options, requires="(on ?cup ?self)"):
        text = KIND.replace("SCRIPT", textwrap.indent(script, " " * 10)).replace(
            "REQUIRES", requires
        )
        text = text.replace("DECLARED", declared.replace("\n", "\n" + " " * 8))
        return command("check", write(tmp_path, "tank.yaml", text), *options)

    return check


def test_the_name_of_a_library_kind_is_free_where_that_kind_is_not_used(check):
    assert check("pass", "effect: (and (key ?self) (assign (clock ?self) 1))").status == 0


def test_inspect_shows_what_a_kind_does_by_itself(command):
    out = command("inspect", "door").out
    assert "swing: hinge to 95 in 0.7 s while (not (closed ?self))" in out
    assert "  activate()  Open." in out
    assert "pushed: on push ?self: activate()" in out


def test_an_honest_script_passes(check):
    status, out, _ = check(FILLS)
    assert (status, out.split(": ", 1)[1]) == (0, "kind tank is valid: 1 function as declared.\n")


@pytest.mark.parametrize(
    ("script", "difference", "state"),
    [
        (FILLS + 'apply("(leaky ?self)")', "(leaky the_item) holds", "(on cup_1 the_item)"),
        (FILLS + 'apply("(not (clean ?cup))")', "(clean cup_1) does not hold", "(clean cup_1)"),
        (
            FILLS + 'if value("level") > 40: apply("(leaky ?self)")',
            "(leaky",
            "(= (level the_item) ",
        ),
        (FILLS + 'if holds("(rusty ?self)"): apply("(leaky ?self)")', "(leaky", "(rusty the_item)"),
        (FILLS + 'if value("mode") == "turbo": apply("(leaky ?self)")', "(leaky", "turbo"),
        (FILLS + 'if litres == 7: apply("(leaky ?self)")', "draw(cup_1, 7)", ""),
        (FILLS + 'if now() > 60: apply("(leaky ?self)")', "(leaky", ""),
        (FILLS + 'if int(litres) != litres: apply("(leaky ?self)")', "(leaky", ""),
        (FILLS + 'if random() < 0.2: apply("(leaky ?self)")', "(leaky", ""),
        (
            FILLS + 'if holds("(a ?self)"):\n  if holds("(b ?cup)"): apply("(leaky ?self)")',
            "(leaky",
            "(a the_item)",
        ),
        (FILLS + 'spawn("ball")', "(ball) exists", ""),
        (FILLS + "remove(cup)", "cup_1 (cup) does not exist", ""),
        (FILLS + 'apply("(holding ?agent ?cup)")', "(holding the_caller cup_1) holds", ""),
        ('apply("(filled ?cup water)")', "(= (level the_item) 2) does not hold", ""),
        ('set_value("level", value("level") - 1)', "(filled cup_1 water) does not hold", ""),
        ('if not holds("(dry ?self)"):\n' + textwrap.indent(FILLS, "  "), "does not hold", "(dry"),
        (
            FILLS + 'x = 1 / value("level")',
            "tank.yaml:18:15: division by zero",
            "(= (level the_item) 1)",
        ),
    ],
)
def test_a_script_that_does_more_or_less_is_caught(check, script, difference, state):
    status, out, _ = check(script)
    found, before = out.split("Before the call:")
    assert (status, "tank.yaml:11:7: untrue: tank.draw" in found) == (1, True)
    assert difference in found
    assert state in before


def test_a_script_that_undoes_the_effect_does_less(check):
    status, out, _ = check('apply("(not (used ?self))")', "effect: (used ?self)")
    assert (status, "(used the_item) does not hold" in out) == (1, True)


def test_a_branch_that_the_requirements_rule_out_is_no_fault(check):
    script = FILLS + 'if holds("(rusty ?self)"): apply("(leaky ?self)")'
    assert check(script, requires="(not (rusty ?self))").status == 0


def test_a_script_that_never_goes_through_is_not_passed(check):
    assert "1 not tried" in check('refuse("never")').out


def test_a_script_that_stops_at_the_first_of_many_is_caught(check):
    declared = "script_effect: (forall (?c - cup) (when (on ?c ?self) (clean ?c)))"
    script = """for row in query("(and (cup ?c) (on ?c ?self))")SLICE: apply("(clean ?c)", **row)"""
    assert [check(script.replace("SLICE", part), declared).status for part in ("", "[:1]")] == [
        0,
        1,
    ]


@pytest.mark.parametrize(
    ("script", "declared"),
    [
        (
            'set_value("level", value("level") / 3 + 0.1)',
            "script_effect: (assign (level ?self) (+ (/ (level ?self) 3) 0.1))",
        ),
        (
            'spawn("ball")\napply("(lit ?b)", b=spawn("ball"))',
            "script_effect: (create (?a ?b - ball) (lit ?a))",
        ),
        ('spawn("ball")', "script_effect: (create (?b - ball))"),
        ('for _ in range(randint(1, 3)): spawn("ball")', "may_change: [ball]"),
        (
            'spawn("ball", on=self)\nspawn("ball", in_=cup)',
            "script_effect: (create (?a ?b - ball) (and (in ?a ?cup) (on ?b ?self)))",
        ),
        ('set_value("mode", {"off": "on", "on": "off"}[value("mode")])', "may_change: [mode]"),
    ],
)
def test_honest_scripts_are_not_accused(check, script, declared):
    status, out, _ = check(script, declared)
    assert (status, "not tried" in out) == (0, False), out


@pytest.mark.parametrize(
    "requires",
    [
        "(and (dry ?self) (> (level ?self) 2))",
        "(and (on ?cup ?self) (holding ?agent ?cup))",
        "(and (on ?cup ?self) (not (exists (?x) (on ?x ?self))))",
        "(and (or (a ?self) (b ?self)) (not (a ?self)) (not (b ?self)))",
        "(and (< 5 (level ?self)) (not (> (level ?self) 1)))",
        "(not (surface ?self))",
    ],
)
def test_a_function_that_no_state_allows_is_reported(check, requires):
    status, out, _ = check(FILLS, requires=requires)
    assert (status, "no state allows it" in out) == (1, True)


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        (FILLS, "(decrease (level ?self) 1)"),
        ('set_value("level", value("level") - litres)', "(decrease (level ?self) ?litres)"),
        ('set_value("level", 10)\napply("(not (clean ?cup))")', "(assign (level ?self) 10)"),
        ('if holds("(rusty ?self)"): apply("(leaky ?self)")', "(when (rusty ?self) (leaky ?self))"),
        ('if value("level") > 5: apply("(spilt ?cup)")', "(when (> (level ?self) 5) (spilt ?cup))"),
        ('apply("(holding ?agent ?cup)")', "script_effect: (holding ?agent ?cup)"),
        ('remove(cup)\nspawn("ball", on=self)', "(create (?ball_1 - ball) (on ?ball_1 ?self))"),
        ('set_value("level", randint(1, 6))\napply("(rolled ?self)")', "may_change: [level]"),
    ],
)
def test_a_suggested_declaration_is_one_that_passes(check, script, expected):
    assert "Going by" not in check(script, "").out
    status, out, _ = check(script, "", "--suggest")
    assert (status, expected in out) == (1, True), out
    declared = "\n".join(re.findall(r"^  ((?:script_effect|may_change): .*)$", out, re.M))
    assert check(script, declared).status == 0
