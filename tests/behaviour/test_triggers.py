import pytest

import afford

from serving import eventually

CLOCKWORK = """
kinds:
  gadget:
    semantic: {values: {count: 0}}
    physical:
      parts: {case: {box: [0.3, 0.3, 0.3]}}
      zones: {near: {box: [2, 2, 2]}}
    messages:
      bump: {effect: (increase (count ?self) 1)}
      note: {args: {thing: item, word: text}, effect: (noted ?self ?thing ?word ?agent)}
    triggers: TRIGGERS
items:
  g: {kind: gadget, position: [0, 0, 0]}
  h: {kind: gadget, position: [9, 0, 0], triggers: {t: null}}
  ada: {kind: human, position: [-3, 0, 0]}
"""


@pytest.fixture
def gadget(build, instant):
    return lambda trigger: build(CLOCKWORK.replace("TRIGGERS", f"{{t: {trigger}}}"), instant)


def count(world, item="g"):
    return world.query(f"(count {item})")[0]["value"]


def times_of_counts(world, seconds):
    times = []
    world.subscribe("(count g)", lambda *_: times.append(round(world.time, 3)))
    world.run(seconds)
    return times


@pytest.mark.parametrize(
    ("timing", "times"), [("at: 2", [2]), ("after: 1.5", [1.5]), ("every: 2", [2, 4, 6])]
)
def test_triggers_by_the_clock(gadget, timing, times):
    assert times_of_counts(gadget(f"{{{timing}, call: bump}}"), 7) == times


def test_every_does_not_drift_between_ticks(gadget):
    assert len(times_of_counts(gadget("{every: 0.25, call: bump}"), 60)) == 240


def test_after_counts_from_the_items_start_and_at_from_the_worlds(gadget):
    for timing, fired in (("after: 2", 1), ("at: 2", 0)):
        world = gadget(f"{{{timing}, call: bump}}")
        world.run(3)
        world.spawn("gadget", "late")
        world.run(1.9)
        assert count(world, "late") == 0
        world.run(0.1)
        assert count(world, "late") == fired


def test_a_condition_fires_once_each_time_it_turns_true(gadget):
    world, counts = gadget("{when: (lit ?self), call: bump}"), []
    for effect in ("(lit g)", "(lit g)", "(lit h)", "(not (lit g))", "(lit g)"):
        world.apply(effect)
        counts.append(count(world))
    assert counts == [1, 1, 1, 1, 2]


def test_a_condition_fires_for_each_value_of_its_variables(gadget):
    world = gadget("{when: (likes ?self ?x), call: note, args: ['?x', Hello there]}")
    world.apply("(and (likes g h) (likes g ada))")
    assert [fact for fact in world.facts if "noted" in fact] == [
        '(noted g ada "Hello there" g)',
        '(noted g h "Hello there" g)',
    ]


def test_a_delay_starts_over_when_the_condition_lapses(gadget):
    world = gadget("{when: (lit ?self), after: 60, call: bump}")
    world.apply("(lit g)")
    world.run(40)
    assert world.query("(due g t ?left)") == [{"left": 20}]
    world.apply("(not (lit g))")
    world.apply("(lit g)")
    assert times_of_counts(world, None) == [100]


def test_every_runs_only_while_its_condition_holds(gadget):
    world = gadget("{when: (< (count ?self) 3), every: 1, call: bump}")
    assert times_of_counts(world, None) == [1, 2, 3]


def test_at_instant_speed_a_step_jumps_to_the_timer(build):
    world = build(CLOCKWORK.replace("TRIGGERS", "{t: {after: 600, call: bump}}"))
    world.step()
    assert (world.time, count(world)) == (600, 1)


def test_a_fork_has_the_timers_and_the_conditions(gadget):
    world = gadget("{when: (lit ?self), after: 2, call: bump}")
    world.apply("(lit g)")
    world.run(1)
    twin = world.fork()
    for each in (world, twin):
        each.run(2)
        each.apply("(not (lit g))")
        each.apply("(lit g)")
        each.run()
    assert (count(twin), twin.digest()) == (2, world.digest())


@pytest.mark.parametrize(("cause", "counts"), [("enter", [0, 1, 1, 1]), ("leave", [0, 0, 0, 1])])
def test_a_zone_notices_what_comes_and_goes(gadget, cause, counts):
    world, found = gadget(f"{{{cause}: near, when: (agent ?other), call: bump}}"), []
    ada = world.join("ada")
    world.spawn("cup", position=[0.6, 0, 0.6])
    for x in (-2, -1, -0.6, -2):
        assert ada.act("ada", "walk_to", x, 0).ok
        found.append(count(world))
        assert world.holds("(in_zone ada g near)") == (x > -2)
    assert found == counts


def test_a_thing_that_is_removed_leaves_the_zone(gadget):
    world = gadget("{leave: near, call: bump}")
    world.remove(world.spawn("cup", position=[0.6, 0, 0]))
    assert count(world) == 1


def test_a_trigger_calls_along_links_and_those_without_the_function_ignore_it(gadget):
    world = gadget("{when: (lit ?self), call: bump, along: wired_to}")
    world.apply("(and (wired_to g h) (wired_to g ada) (lit g))")
    assert (count(world), count(world, "h")) == (0, 1)


def test_along_may_be_any_condition(gadget):
    world = gadget("{when: (lit ?self), call: bump, along: (parent_link ?target ?self)}")
    world.apply("(and (parent_link h g) (lit g))")
    assert count(world, "h") == 1


def test_a_message_spreads_along_contacts(build, instant):
    script = """{when: (lit ?self), script: 'send("bump", along="contact_link", spread=True)'}"""
    world = build(CLOCKWORK.replace("TRIGGERS", f"{{t: {script}}}"), instant)
    names = [world.spawn("gadget", position=[x, 0, 0]) for x in (0.3, 0.6, 1.2)]
    world.apply("(lit g)")
    assert [count(world, name) for name in ("g", *names)] == [0, 1, 1, 0]


def test_no_body_is_offered_a_message(gadget):
    ada = gadget("{at: 1, call: bump}").join("ada")
    assert "bump" not in {option.function for option in ada.options()}
    assert "bump" in ada.perceive().manuals["g"].messages
    with pytest.raises(afford.AffordError):
        ada.act("g", "bump")


def test_a_trigger_fires_after_the_change_as_one_of_its_own(gadget):
    world, heard = gadget("{when: (lit ?self), effect: (not (lit ?self))}"), []
    world.subscribe("(lit ?x)", lambda added, removed: heard.append((added, removed)))
    world.apply("(lit g)")
    assert heard == [([{"x": "g"}], []), ([], [{"x": "g"}])]


def test_a_failing_trigger_is_undone_and_reported_and_stops_nothing(build, instant, caplog):
    triggers = """
      t:
        every: 1
        script: |
          set_value("count", 99)
          ratio = 1 / 0
      other: {every: 1, call: bump}"""
    world = build(CLOCKWORK.replace(" TRIGGERS", triggers), instant)
    world.run(3)
    assert count(world) == 3
    (message,) = caplog.messages
    assert "world.yaml:17:19: division by zero" in message


@pytest.mark.parametrize(
    "triggers",
    [
        """{t: {when: (lit ?self), effect: (and (not (lit ?self)) (increase (count ?self) 1)
              (assign (copy ?self) (+ (count ?self) 1)))},
            back: {when: (and (> (count ?self) 0) (not (lit ?self))), effect: (lit ?self)}}""",
        """{t: {when: (lit ?self), call: echo}}
    access: {a: {functions: {echo: {effect: (and (increase (count ?self) 1)
                                    (assign (copy ?self) (+ (count ?self) 1))),
                                    script: '[send("echo", to=self) for _ in range(3)]'}}}}""",
    ],
    ids=["conditions", "messages"],
)
def test_a_storm_stops_at_the_last_whole_change(build, instant, caplog, triggers):
    world = build(CLOCKWORK.replace("TRIGGERS", triggers), instant)
    caplog.clear()
    world.apply("(lit g)")
    assert count(world) == 100
    assert world.holds("(= (copy g) (count g))")
    (message,) = caplog.messages
    assert "stopped at the last whole change" in message
    assert world.join("ada").act("ada", "wait", 1).ok
    assert count(world) == 100


@pytest.mark.parametrize("litter", ["?a", "?a ?b ?c"])
def test_things_that_breed_without_time_passing_are_stopped(build, caplog, litter):
    shape = "physical: {parts: {all: {box: [0.3, 0.3, 0.3]}}}"
    germ = (
        f"{{{shape}, triggers: {{breed: {{after: 0, effect: (split ?self ({litter} - germ))}}}}}}"
    )
    world = build(f"kinds: {{germ: {germ}}}\nitems: {{first: {{kind: germ}}}}")
    assert 1 <= len(world.query("(germ ?g)")) < 500
    assert "stopped at the last whole change" in caplog.text


def test_many_triggers_at_once_are_no_storm(build, caplog):
    lamps = "".join(f"  l{n}: {{kind: bulb, position: [{n}, 0, 0]}}\n" for n in range(1500))
    world = build(
        f"kinds: {{bulb: {{triggers: {{t: {{when: (dark), effect: (lit ?self)}}}}}}}}\n"
        f"items:\n{lamps}facts: [(dark)]"
    )
    assert (len(world.query("(lit ?l)")), caplog.messages) == (1500, [])


SHARED = """
kinds:
  pump:
    users: USERS
    access: {a: {functions: {drink: {effect: (refreshed ?agent), steps: [{wait: 5}]}}}}
items:
  pump: {kind: pump, position: [0, 0, 0]}
  a: {kind: human, position: [1, 0, 0]MIND}
  b: {kind: human, position: [-1, 0, 0]MIND}
  c: {kind: human, position: [0, 0, -1]MIND}
"""


def test_no_more_may_use_a_thing_at_once_than_its_kind_says(build, instant):
    world = build(SHARED.replace("USERS", "2").replace("MIND", ", knows: everything"), instant)
    first, second, third = (world.join(name).start("pump", "drink") for name in "abc")
    assert (first.done, second.done, third.outcome.ok) == (False, False, False)
    assert "in_use_by" in third.outcome.unmet[0]
    assert not [option for option in world.join("c").options() if option.item == "pump"]
    first.cancel()
    assert world.join("c").act("pump", "drink").ok
    world.run()
    assert world.query("(in_use_by ?x ?y)") == []


def test_planners_take_turns(build, instant):
    mind = ", knows: everything, mind: planner, goal: (refreshed ?self)"
    world = build(SHARED.replace("USERS", "1").replace("MIND", mind), instant)
    assert world.run(60)
    assert 15 <= world.time < 19


BOILER = """
kinds:
  boiler:
    semantic: {hidden: [HIDDEN]}
    access:
      a:
        functions:
          start: {requires: (not (heating ?self)), effect: (heating ?self)}
          stop: {requires: (heating ?self), effect: (not (heating ?self))}
          pour: {requires: (hot ?self), effect: (and (not (hot ?self)) (increase (cups ?agent) 1))}
    triggers: {boil: {when: (heating ?self), after: 60, effect: (hot ?self)}}
items:
  boiler: {kind: boiler, position: [0, 0, 1], facts: [FACTS]}
  ada: {kind: human, position: [0, 0, 0], mind: planner, values: {cups: 0},
    goal: (>= (cups ada) CUPS)}
"""


def boiler(build, instant, cups=1, facts="", hidden=""):
    text = BOILER.replace("CUPS", str(cups)).replace("FACTS", facts).replace("HIDDEN", hidden)
    return build(text, instant)


@pytest.mark.parametrize("hidden", ["", "heating"])
def test_the_planner_waits_just_long_enough(build, instant, hidden):
    world = boiler(build, instant, hidden=hidden)
    assert world.run(200)
    assert 60 < world.time < 62


def test_the_planner_knows_that_a_trigger_must_be_set_off_anew(build, instant):
    world = boiler(build, instant, cups=2, facts="(heating ?self)")
    assert world.run(300)
    assert 120 < world.time < 122


def test_the_planner_foresees_a_quicker_timer_of_the_same_item(build):
    text = BOILER.replace("CUPS", "1").replace("FACTS", "").replace("HIDDEN", "")
    text = text.replace(
        "          stop:", "          cover: {effect: (covered ?self)}\n          stop:"
    )
    spill = "spill: {when: (and (heating ?self) (not (covered ?self))), after: 9, effect: (wet)}"
    text = text.replace("triggers: {", f"triggers: {{{spill}, ")
    assert build(text + "goal: (not (wet))").run(100)


def test_the_planner_waits_across_the_network_too(serve, build, command):
    served = serve(boiler(build, True), lockstep=True)
    status, out, _ = command("join", served.links["edit"], "--mind", "planner", "--body", "ada")
    assert (status, "wait for boiler: boil" in out) == (0, True)


def test_a_client_has_a_controller_link_for_as_long_as_it_controls(serve):
    served = serve("kitchen", paused=True)
    digest = served.inside(served.world.digest)
    with afford.connect(served.links["edit"], body="ada"):
        assert served.holds("(controller_link client ada)")
        assert served.inside(served.world.digest) == digest
    eventually(lambda: not served.holds("(controller_link client ada)"))
