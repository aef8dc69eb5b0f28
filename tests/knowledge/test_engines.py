"""Subscribers, engines, filters and plugins' relations."""

import pytest

import afford
from afford import plugins
from afford.knowledge.watching import Watch
from afford.model import extensions

from support import ROOT, run_python

CUPS = """
value_types:
  height: {filter: {priority: [call, constraint, physics]}}
  heat: {filter: mean}
kinds:
  lever: {is: [cup], access: {grip: {functions: {lift: {effect: (assign (height ?self) 5)}}}}}
items:
  a: {kind: lever, position: [0, 0, 0.5]}
  b: {kind: cup, facts: [(collidable ?self)]}
  ada: {kind: human, position: [0, 0, 0]}
"""


@pytest.fixture(autouse=True)
def forget_plugins(monkeypatch):
    monkeypatch.setattr(extensions.ENGINES, "_entries", {})
    yield
    extensions.RELATIONS.clear()


def test_the_example_adds_an_engine_and_a_relation_in_under_40_lines():
    path = ROOT / "examples" / "rust.py"
    assert run_python(path) == "tin starts to rust\nrusty at 2 s\n"
    assert len(path.read_text().splitlines()) < 40


def test_a_subscriber_hears_of_walking_spawning_and_removal_until_it_cancels(instant):
    world, heard = afford.load("kitchen", instant=instant), []
    subscription = world.subscribe(
        "(and (agent ?who) (at ?who pantry))", lambda *told: heard.append(told)
    )
    world.run()
    world.spawn("human", "bob", at="pantry")
    world.remove("bob")
    subscription.cancel()
    world.spawn("human", at="pantry")
    ada, bob = [{"who": "ada"}], [{"who": "bob"}]
    assert heard == [(ada, []), ([], ada), (bob, []), ([], bob)]


def test_a_change_that_a_subscriber_makes_is_told_after_the_one_it_heard_of(build):
    world, heard = build(CUPS), []
    world.subscribe("(lit a)", lambda added, removed: added and world.apply("(not (lit a))"))
    world.subscribe("(lit a)", lambda added, removed: heard.append(bool(added)))
    world.apply("(lit a)")
    assert heard == [True, False]


def test_a_failing_subscriber_undoes_nothing_and_keeps_nobody_from_hearing(build):
    world, heard = build(CUPS), []
    world.subscribe("(lit a)", lambda added, removed: 1 / 0)
    world.subscribe("(lit a)", lambda added, removed: heard.append(added))
    with pytest.raises(ZeroDivisionError):
        world.apply("(lit a)")
    world.step()
    assert heard == [[{}]]


def test_unrelated_subscriptions_are_not_asked_again(build, monkeypatch):
    world, asked, update = build(CUPS), [], Watch.update
    names = [world.spawn("cup") for _ in range(20)]
    for name in names:
        for formula in ("(heat X)", "(on X ?y)", "(and (lit X) (has_feature X red))"):
            world.subscribe(formula.replace("X", name), lambda added, removed: None)
    monkeypatch.setattr(Watch, "update", lambda *a: asked.append(str(a[0].formula)) or update(*a))
    world.apply("(and (assign (heat cup_3) 1) (has_feature cup_4 red) (lit a))")
    assert asked == ["(= (heat cup_3) ?value)", "(and (lit cup_4) (has_feature cup_4 red))"]


def test_a_pddl_world_can_be_subscribed_to(tmp_path):
    (tmp_path / "d.pddl").write_text(
        "(define (domain d) (:predicates (lit)) (:action go :effect (lit)))"
    )
    (tmp_path / "p.pddl").write_text("(define (problem p) (:domain d) (:init) (:goal (lit)))")
    world, heard = afford.load(tmp_path / "p.pddl", domain=tmp_path / "d.pddl"), []
    world.subscribe("(lit)", lambda added, removed: heard.append(bool(added)))
    world.join().act("world", "go")
    world.apply("(not (lit))")
    assert heard == [True, False]


def test_an_engine_is_given_exactly_the_matching_items(build):
    heard = []

    class Collisions(plugins.Engine):
        needs = "(collidable ?self)"

        def enter(self, item):
            heard.append(f"enter {item.name}")

        def change(self, item):
            heard.append(f"change {item.name} {item.value('heat')}")

        def leave(self, name):
            heard.append(f"leave {name}")

    plugins.register_engine("collisions", Collisions)
    world = build(CUPS)
    for effect in (
        "(assign (heat a) 1)",
        "(collidable a)",
        "(assign (heat a) 2)",
        "(collidable symbol)",
    ):
        world.apply(effect)
    world.remove("b")
    assert world.query(
        "(and (inst_of ?e engine) (engine_needs ?e collidable) (engine_has ?e ?x))"
    ) == [{"e": "collisions", "x": "a"}]
    twin = world.fork()
    world.apply("(and (not (collidable a)) (assign (heat a) 3))")
    twin.apply("(assign (heat a) 4)")
    assert heard == [
        "enter b",
        "enter a",
        "change a 2",
        "leave b",
        "enter a",
        "leave a",
        "change a 4",
    ]
    assert world.query("(engine_has walking ?x)") == [{"x": "ada"}]


def test_an_engine_hears_of_what_its_items_inherit(build):
    changed = []

    class Heat(plugins.Engine):
        needs = "(has_feature ?self metal)"

        def change(self, item):
            changed.append((item.name, item.value("heat")))

    plugins.register_engine("heat", Heat)
    world = build(CUPS + "concepts: {lever: {is_a: [tool]}, tool: {}}")
    world.apply("(has_feature tool metal)")
    world.apply("(assign (heat tool) 7)")
    assert changed == [("a", 7)]


def value(world, name):
    return world.query(f"({name} a)")[0]["value"]


def test_a_filter_decides_once_at_the_end_of_the_tick(build):
    world, heard = build(CUPS), []
    world.subscribe("(or (> (heat a) 0) (> (height a) 0))", lambda *told: heard.append(told))
    for source, number in (("physics", 1), ("constraint", 2), ("wind", 6), ("physics", 4)):
        for name in ("height", "heat", "other"):
            world.propose("a", name, number, source)
    assert not world.holds("(> (heat a) 0)")
    world.step()
    assert ([value(world, name) for name in ("height", "heat", "other")], len(heard)) == (
        [2, 4, 4],
        1,
    )


def test_a_call_is_a_source_in_its_own_tick(build):
    class Physics(plugins.Engine):
        needs = "(lever ?self)"

        def tick(self, tick):
            tick.propose("a", "height", 0)

    plugins.register_engine("physics", Physics)
    world = build(CUPS, instant=False)
    assert world.join("ada").act("a", "lift").ok
    assert value(world, "height") == 5
    world.step()
    assert value(world, "height") == 0


def test_a_plugins_filter_and_a_mean_of_lists(build):
    plugins.register_filter("highest", lambda proposals: max(value for _, value in proposals))
    world = build(CUPS.replace("{priority: [call, constraint, physics]}", "highest"))
    for source, number in (("x", 1), ("y", 3), ("z", 2)):
        world.propose("a", "height", number, source)
        world.propose("a", "heat", [number, 0], source)
    world.run(seconds=1)
    assert (value(world, "height"), value(world, "heat")) == (3, (2, 0))


def test_a_proposal_that_breaks_a_law_is_dropped_alone(build, caplog):
    world = build(CUPS + "laws: {cool: {never: (> (heat ?x) 9)}}")
    world.propose("a", "heat", 10)
    world.propose("a", "height", 1)
    world.step()
    assert (world.query("(heat a)"), value(world, "height")) == ([], 1)
    assert "(heat a) stays as it is" in caplog.text


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (("z", "heat", 1), "unknown item"),
        (("a", "heat", float("nan")), "finite"),
        (("a", "empty", 1), "predicate"),
    ],
)
def test_a_bad_proposal_raises(build, arguments, complaint):
    with pytest.raises(afford.AffordError, match=complaint):
        build(CUPS).propose(*arguments)


def test_a_relations_functions_run_inside_the_change(build):
    def weld(change, other):
        if other == "ada":
            change.refuse("people cannot be welded")
        change.apply("(hot ?other)", other=other)

    plugins.register_relation(
        "welded",
        on_add=weld,
        on_remove=lambda c, other: c.apply("(scarred ?self)"),
        transitive=True,
    )
    world = build(CUPS)
    world.apply("(welded a b)")
    with pytest.raises(afford.AffordError, match="people cannot be welded"):
        world.apply("(and (lit a) (welded b ada))")
    world.apply("(not (welded a b))")
    assert world.holds("(and (hot b) (scarred a) (not (lit a)))")


def test_bad_plugins_are_named(build):
    with pytest.raises(afford.AffordError, match="Did you mean 'symmetric'"):
        plugins.register_relation("touches", symetric=True)
    plugins.register_engine("idle", plugins.Engine)
    with pytest.raises(afford.AffordError, match=r"the engine 'idle' .* `needs`"):
        build(CUPS)


def test_subscribers_that_wake_each_other_for_ever_are_stopped(build):
    world = build(CUPS)
    world.subscribe(
        "(lit a)", lambda added, _: world.apply("(not (lit a))" if added else "(lit a)")
    )
    with pytest.raises(afford.AffordError, match="keep waking each other"):
        world.apply("(lit a)")
    world.step()


def test_a_proposal_goes_with_its_item(build):
    world = build(CUPS)
    world.propose("a", "heat", 9)
    world.remove("a")
    world.spawn("cup", "a")
    world.step()
    assert world.query("(heat a)") == []
