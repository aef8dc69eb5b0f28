import pytest

import afford
from afford import plugins

from support import where, world_file


class Inflate(plugins.FunctionClass):
    def __init__(self, most):
        self.most = most
        self.args = {"puffs": {"type": "number", "choices": [1, 5]}}
        self.effect = "(increase (air ?self) ?puffs)"

    def run(self, change, puffs):
        change.move(0, 0.1 * puffs, 0)
        change.apply("(blown_by ?self ?agent)")
        if change.value("air") > self.most:
            change.refuse("it would burst")


class Counter:
    """Waits a second so many times, and remembers how far it got."""

    def __init__(self, seed, times=3):
        self.seed, self.left = seed, times

    def decide(self, percept):
        self.left -= 1
        return afford.Call(percept.me, "wait", (1,)) if self.left >= 0 else None

    def state(self):
        return self.left

    def restore(self, state):
        self.left = state

    def explain(self):
        return {"seed": self.seed, "left": self.left}


class Muddler:
    def __init__(self, seed):
        self.outcomes = []

    def decide(self, percept):
        self.outcomes.append(percept.last)
        return afford.Call("nothing", "at_all")

    def explain(self):
        return self.outcomes


plugins.register_function_class("inflate", Inflate)
plugins.register_annotation_class("doubled", lambda item, name: [2 * item.value(name), "units"])
plugins.register_step("knock", lambda part: [{"touch": part}, {"wait": 1}] * 2)
plugins.register_mind("counter", Counter)
plugins.register_mind("muddler", Muddler)

BALLOON = """
kinds:
  balloon:
    physical: {parts: {skin: {sphere: 0.1}}}
    semantic:
      values: {air: 0, pitch: 1}
      annotations: {gauge: {doubled: air}}
    access:
      neck:
        functions:
          blow: {class: inflate, with: {most: 4}}
          tune: {class: set_value, with: {value: pitch}, args: {to: [2, 3]}}
items:
  balloon: {kind: balloon, position: [0, 0, 0.6]}
  ada: {kind: human, position: [0, 0, 0]}
"""


def test_a_function_class_runs_inside_the_calls_one_change(build):
    world = build(BALLOON)
    ada, facts = world.join("ada"), world.facts
    assert ada.act("balloon", "blow", 5).reason == "it would burst"
    assert (world.facts, where(world, "balloon")) == (facts, (0, 0, 0.6))
    assert ada.act("balloon", "blow", 1).ok
    assert world.holds("(and (blown_by balloon ada) (gauge balloon 2 units))")
    assert where(world, "balloon") == (0, 0.1, 0.6)


def test_a_plugins_step_stands_for_built_in_ones(build):
    world = build(BALLOON.replace("args: {to: [2, 3]}", "steps: [{knock: skin}]"))
    assert world.join("ada").act("balloon", "tune", 7).ok
    assert world.time == 3
    with pytest.raises(afford.AffordError, match=r"world\.yaml:13:\d+: unknown part or point 'x'"):
        build(BALLOON.replace("args: {to: [2, 3]}", "steps: [{knock: x}]"))


def test_a_planner_uses_what_a_function_class_declares(build):
    goal = "mind: planner, goal: (and (= (air balloon) 2) (= (pitch balloon) 3))}"
    assert build(BALLOON.replace("position: [0, 0, 0]}", f"position: [0, 0, 0], {goal}")).run()


def test_check_catches_a_class_that_does_more_than_it_declares(command, tmp_path):
    status, out, _ = command("check", world_file(tmp_path, BALLOON))
    assert status == 1
    assert "world.yaml:12:11: untrue: balloon.blow" in out
    assert "(blown_by the_item the_caller) holds" in out


def test_a_mind_gets_its_settings_and_a_seed_and_survives_a_fork(build):
    text = """
    items:
      ada: {kind: human, mind: {name: counter, times: 5}}
      bob: {kind: human, mind: counter}
    """
    world = build(text, seed=1)
    world.run(seconds=2)
    twin = world.fork()
    assert twin.explain("ada") == world.explain("ada")
    twin.run()
    assert (twin.time, world.explain("ada")["left"]) == (pytest.approx(5, abs=0.1), 3)
    seeds = {
        w.explain(name)["seed"] for w in (world, build(text, seed=2)) for name in ("ada", "bob")
    }
    assert len(seeds) == 4


def test_a_minds_senseless_call_is_an_outcome_and_time_goes_on(build):
    world = build("items: {ada: {kind: human, mind: muddler}}")
    world.run(seconds=1)
    outcomes = world.explain("ada")
    assert len(outcomes) == 30
    assert outcomes[-1].reason.startswith("unknown item 'nothing'")


def test_a_name_cannot_be_registered_twice():
    with pytest.raises(afford.AffordError, match="'planner' is already registered"):
        plugins.register_mind("planner", Counter)


def test_a_file_cannot_name_python_code(build):
    with pytest.raises(afford.AffordError, match="takes a name"):
        build("items: {ada: {kind: human, mind: 'os:system'}}")
