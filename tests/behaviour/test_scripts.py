import textwrap

import pytest

import afford

from support import where

WORLD = """
kinds:
  gadget:
    is: [surface]
    parameters: {gain: 3}
    semantic: {values: {count: 1, log: [a, 2]}}
    physical: {parts: {case: {box: [0.5, 0.5, 0.5]}}}
    messages:
      add: {args: {n: number}, requires: (< (count ?self) 10), effect: (increase (count ?self) ?n)}
      again: {script: 'call(self, "again")'}
    access:
      panel:
        functions:
          go:
            args: {word: text}
            effect: (used ?self)
            script: |
SCRIPT
items:
  g: {kind: gadget, position: [0, 0, 0.7]}
  h: {kind: gadget, position: [3, 0, 0]}
  ada: {kind: human, position: [0, 0, 0]}
"""
FIRST_LINE = 19


@pytest.fixture
def scripted(build):
    def scripted(script, instant=True, **options):
        lines = textwrap.indent(textwrap.dedent(script).strip(), " " * 14)
        return build(WORLD.replace("SCRIPT", lines), instant, **options)

    return scripted


def go(world, word="hi"):
    return world.join("ada").act("g", "go", word)


def test_a_script_reads_and_changes_facts_after_the_effect(scripted, instant):
    world = scripted(
        """
        assert holds("(used ?self)") and (self, agent) == ("g", "ada")
        for row in query("(gadget ?x)"):
            apply("(knows ?agent ?x)", x=row["x"])
        set_value("count", value("count") * gain + len(word), "h")
        set_value("log", value("log") + [word, value("unset") is None and 7])
        """,
        instant,
    )
    assert go(world, "a (b) ?c").ok
    assert world.holds("(and (knows ada g) (knows ada h) (= (count h) 11))")
    assert '(= (log g) [a 2 "a (b) ?c" 7])' in world.facts


def test_a_call_joins_the_change_and_a_message_follows_it(scripted):
    world, heard = (
        scripted('send("add", 4, to="h")\nassert call("h", "add", 2)\napply("(done ?self)")'),
        [],
    )
    world.subscribe("(and (done g) (= (count h) ?n))", lambda added, _: heard.extend(added))
    assert go(world).ok
    assert heard == [{"n": 3}, {"n": 7}]


def test_call_says_whether_the_requirements_held(scripted):
    world = scripted('set_value("log", [int(call("h", "add", 9)) for _ in range(2)])')
    assert go(world).ok
    assert "(= (log g) [1 0])" in world.facts


def test_a_script_spawns_moves_throws_and_removes(scripted, instant):
    world = scripted(
        """
        ball = spawn("ball", position=[position("h")[0], 0, 2])
        throw(1, 0, 0, ball)
        spawn("cup", "mug", on=self)
        spawn("human", "bea")
        move(0, 0, 1)
        remove("h")
        """,
        instant,
    )
    assert go(world).ok
    world.run()
    assert (where(world, "mug")[2], where(world, "ball_1")[0] > 3.5) == (1.7, True)
    assert world.join("bea").act("bea", "wait", 1).ok
    assert not world.holds("(gadget h)")


BUSY = """
set_value("count", 5)
apply("(and (brand_new ?self) (not (used ?self)))")
spawn("human", "bea"); remove("h"); send("add", 1, to=self); move(1, 0, 0); random()
"""


@pytest.mark.parametrize(
    ("ending", "cause"),
    [
        ("while True: pass", "steps"),
        ("f = lambda n: f(n + 1); f(0)", "deep"),
        ("x = 'a' * 10 ** 10", "memory"),
        ("x = 9 ** 9 ** 9", "bits"),
        ("while True: apply('(lit ?self)')", "steps"),
        ("while True: spawn('cup')", "steps"),
        ("x = [1][2]", "index"),
        ("apply('(on ?self nowhere)')", "nowhere, which is no item"),
        ("apply('(lit ?self')", "never closed"),
        ("call('g', 'ad', 1)", "Did you mean 'add'?"),
        ("call('g', 'add', 'x')", "is number"),
        ("play('swing')", "no motion 'swing'"),
        ("throw(1, 0, 0)", "no mass"),
        ("send('add', 1, along='contact_lnk')", "Did you mean 'contact_link'?"),
        ("set_value('count', {})", "a value is"),
        ("query('(and' + ''.join(f'(not (lit ?v{n}))' for n in range(12)) + ')')", "answers"),
    ],
)
def test_a_failing_script_changes_nothing_and_names_its_line(scripted, ending, cause):
    world = scripted(BUSY + ending)
    twin, outcome = world.fork(), go(world)
    assert not outcome.ok
    assert f"world.yaml:{FIRST_LINE + 3}:" in outcome.reason
    assert cause in outcome.reason
    assert twin.join("ada").act("ada", "wait", world.time).ok
    assert (world.facts, world.digest()) == (twin.facts, twin.digest())
    with pytest.raises(afford.AffordError):
        world.join("bea")


def test_scripts_that_call_each_other_share_one_budget(scripted):
    assert "deep" in go(scripted('call(self, "again")')).reason


def test_a_script_may_refuse(scripted):
    world = scripted('if word != "sesame": refuse("wrong word")')
    assert (go(world).reason, world.holds("(used g)")) == ("wrong word", False)
    assert go(world, "sesame").ok


def test_chance_follows_the_seed_and_forks(scripted):
    def throws(world):
        return [go(world).ok and world.query("(count g)")[0]["value"] for _ in range(12)]

    script = 'set_value("count", randint(1, 6))'
    world = scripted(script, seed=1)
    first, twin = throws(world), world.fork()
    assert (
        first == throws(scripted(script, instant=False, seed=1)) != throws(scripted(script, seed=2))
    )
    assert throws(twin) == throws(world) != first
    assert len(set(first)) > 3


@pytest.mark.parametrize(
    ("line", "column", "cause"),
    [
        ("import os", 15, "import"),
        ("x = word.__class__", 19, "attribute"),
        ("aply('')", 15, "'apply'"),
    ],
)
def test_what_is_outside_the_subset_is_refused_as_the_file_is_read(scripted, line, column, cause):
    with pytest.raises(afford.AffordError) as caught:
        scripted(f"x = 1\n{line}")
    assert f"world.yaml:{FIRST_LINE + 1}:{column}" in str(caught.value)
    assert cause in str(caught.value)
