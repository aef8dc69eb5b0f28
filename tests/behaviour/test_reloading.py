import pytest

import afford

from serving import eventually
from support import where, world_file, write

TANK = """
afford: 1
kind: tank
is: [surface]
parameters: {height: 1}
physical:
  parts: {drum: {box: [1, $height, 1]}, flap: {box: [0.1, 0.1, 0.1], joint: {hinge: y}}}
  motions: {flap: {while: (busy ?self), seconds: 100, joints: {flap: 90}}}
semantic:
  values: {level: 5}
  derived: {(low ?t - tank): (< (level ?t) 5)}
laws: {floor: {never: (< (level ?self) 2)}}
triggers: {rest: {when: (busy ?self), after: 100, effect: (not (busy ?self))}}
access:
  tap:
    functions:
      draw: {effect: (decrease (level ?self) 1), steps: [{wait: 1}]}
"""
WORLD = """
uses: [kinds]
items:
  tank: {kind: tank, position: [0, 0, 1], facts: [(busy ?self)]}
  small: {kind: small_tank, position: [3, 0, 1]}
  cup: {kind: cup, on: tank}
  ada: {kind: human, position: [0, 0, 0]}
"""


class Workshop:
    def __init__(self, folder, serve, caplog):
        self._folder, self._caplog = folder, caplog
        write(folder, "kinds/tank.yaml", TANK)
        write(
            folder,
            "kinds/small.yaml",
            "afford: 1\nkind: small_tank\nis: [tank]\nparameters: {height: 0.5}",
        )
        self.world = afford.load(world_file(folder, WORLD), instant=True)
        self.world.spawn("tank", "extra", position=[-3, 0, 1], parameters={"height": 2})
        self.draw()
        self.served = serve(self.world, paused=True)

    def draw(self, item="tank"):
        return self.world.join("ada").act(item, "draw")

    def save(self, text, name="kinds/tank.yaml"):
        self._caplog.clear()
        write(self._folder, name, text)
        eventually(lambda: self._caplog.messages)
        return self.served.inside(lambda: self._caplog.text)

    def __call__(self, function, *args):
        return self.served.inside(function, *args)


@pytest.fixture
def shop(tmp_path, serve, caplog):
    return Workshop(tmp_path, serve, caplog)


def test_saving_updates_live_items_and_keeps_their_state(shop):
    world = shop.world
    before = shop(world.query, "(and (due tank ?t ?s) (joint tank flap ?j))")
    edited = TANK.replace("?self) 1)", "?self) 0.5)").replace("level: 5}", "level: 9, rust: 0}")
    told = shop.save(edited.replace("[1, $height, 1]", "[1, $height + 0.25, 1]"))
    assert "Updated tank: 2 items." in told
    assert "Updated small_tank: 1 item." in told
    assert shop(
        world.holds, "(and (= (level tank) 4) (= (rust extra) 0) (on cup tank) (busy tank))"
    )
    assert shop(world.query, "(and (due tank ?t ?s) (joint tank flap ?j))") == before != []
    assert shop(world.query, "(size extra ?x ?y ?z)") == [{"x": 1, "y": 2.25, "z": 1}]
    assert shop(where, world, "cup")[1] == 1.25
    assert shop(shop.draw, "small").ok
    assert shop(world.holds, "(= (level small) 4.5)")
    assert shop(lambda: world.holds(f"(= (level {world.spawn('tank')}) 9)"))


def test_rules_laws_triggers_and_motions_that_are_gone_stop_holding(shop):
    kept = (line for line in TANK.splitlines() if not any(w in line for w in ("laws", "busy")))
    shop.save("\n".join(kept).replace("(< (level ?t) 5)", "(< (level ?t) 1)"))
    assert not shop(shop.world.holds, "(or (low tank) (due tank ?t ?s))")
    assert [shop(shop.draw).ok for _ in range(4)] == [True] * 4
    assert shop(shop.world.holds, "(low tank)")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("draw: {", "draw: {{", "tank.yaml:1"),
        ("(decrease (level ?self) 1)", "(decrease (level ?slef) 1)", "tank.yaml:16:"),
        ("steps: [{wait: 1}]", "script: 'import os'", "tank.yaml:16:"),
        ("(< (level ?self) 2)", "(< (level ?self) 5)", "would break the law 'floor'"),
        ("(busy ?self)", "(busy ?self ?self)", "argument"),
        ("is: [surface]", "body: {speed: 1}", "Start the world again"),
    ],
)
def test_a_broken_edit_is_reported_and_the_old_version_stays(shop, old, new, cause):
    digest = shop(shop.world.digest)
    told = shop.save(TANK.replace(old, new))
    assert cause in told
    assert "the old version stays" in told
    assert shop(shop.world.digest) == digest
    assert "the old version stays" in shop.served.hub.news.recent[-1].text
    assert shop(shop.draw).ok
    assert "Updated tank" in shop.save(TANK.replace("?self) 1)", "?self) 0.5)"))


def test_a_running_timer_takes_its_new_length_and_a_spent_one_stays_spent(shop):
    text = TANK.replace("effect: (not (busy ?self))", "effect: (increase (level ?self) 1)")
    for seconds in (10, 20):
        shop.save(text.replace("after: 100", f"after: {seconds}"))
        shop(shop.world.run, 30)
        assert shop(shop.world.holds, "(= (level tank) 5)")


def test_a_connected_mind_reads_the_new_manual(shop):
    ada = shop.served.body(body="ada")
    assert list(ada.perceive().manuals["tank"].functions) == ["draw"]
    shop.save(TANK + "      fill: {effect: (assign (level ?self) 5)}\n")
    assert list(ada.perceive().manuals["tank"].functions) == ["draw", "fill"]


def test_a_new_trigger_fires_and_an_old_one_does_not_fire_again(shop):
    counting = (
        "triggers:\n  count: {when: (busy ?self), effect: (increase (level ?self) 1)}\n  rest:"
    )
    text = TANK.replace("triggers: {rest:", counting).replace("(busy ?self))}}", "(busy ?self))}")
    shop.save(text)
    shop.save(text + "about: Edited again.\n")
    assert shop(shop.world.holds, "(= (level tank) 5)")


def test_a_stuck_planner_takes_up_a_function_that_is_added(shop):
    shop.save(
        f"afford: 1\nworld: test\n{WORLD}".replace("kind: cup", "kind: cup, about: Mine."),
        "world.yaml",
    )
    world = shop.world
    shop(lambda: world.spawn("human", "bea", mind="planner", goal="(polished tank)"))
    assert not shop(world.run, 30)
    shop.save(TANK + "      polish: {effect: (polished ?self)}\n")
    assert shop(world.run, 30)
