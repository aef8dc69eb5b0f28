"""Real time, lockstep, the editor's controls, and the commands that start it all."""

import signal
import subprocess
import sys
import time

import pytest

import afford
from afford import plugins
from afford.net.server.hub import Hub
from afford.world.world import stage_of

from serving import eventually
from support import write

PAIR = """
items:
  mug: {kind: cup, position: [0, 0, 2]}
  ada: {kind: human, position: [0, 0, 0], goal: (holding ada mug)}
  bob: {kind: human, position: [2, 0, 0]}
"""


@pytest.mark.parametrize("speed", [0.5, 1, 4])
def test_ticks_follow_the_clock_that_the_hub_is_given(speed):
    hub = Hub(stage_of(afford.load("kitchen")))
    hub.stage.actors["ada"].mind_spec, hub.pace.speed, now = None, speed, 100.0
    while now < 110:
        now += max(1e-6, hub.advance(now))
    assert hub.stage.time == pytest.approx(10 * speed, abs=0.15 * speed)
    before = hub.stage.time
    hub.advance(now + 60)
    assert hub.stage.time - before <= 0.2 * speed


def test_an_editor_pauses_steps_and_resumes(serve):
    served = serve(PAIR)
    editor = served.wire("edit")
    editor.ask("set_clock", paused=True, speed=2)
    tick = editor.ask("perceive")["tick"]
    editor.ask("step")
    time.sleep(0.1)
    assert editor.ask("perceive")["tick"] == tick + 1
    editor.ask("set_clock", paused=False)
    eventually(lambda: served.hub.stage.tick > tick + 5)


def test_lockstep_stands_still_until_every_mind_has_decided(serve):
    served = serve("kitchen", lockstep=True)
    served.wire("edit")
    time.sleep(0.1)
    one, other = served.wire(mind=True), served.wire(mind=True)
    one.ask("start", item=one.welcome["body"], function="wait", args=[0.2])
    time.sleep(0.1)
    assert served.hub.stage.tick == 0
    other.ask("wait", until="tick")
    time.sleep(0.1)
    assert served.hub.stage.tick == 1
    other.ask("hold", on=False)
    one.next("ended")
    time.sleep(0.1)
    assert served.hub.stage.tick == 7


def test_one_thread_can_drive_two_bodies_in_lockstep(serve, build):
    here, served = build(PAIR, instant=False), serve(PAIR, lockstep=True)
    for ada, bob in [(here.join("ada"), here.join("bob")), (served.body(), served.body())]:
        for body, call in [(ada, "take"), (ada, "drop"), (bob, "take")]:
            assert body.act("mug", call).ok
    assert served.inside(served.world.digest) == here.digest()


def test_a_mind_that_fails_in_the_server_pauses_the_world_and_is_reported(serve, caplog):
    class Faulty:
        def __init__(self, seed):
            pass

        def decide(self, percept):
            raise ZeroDivisionError("oops")

    plugins.register_mind("faulty", Faulty)
    wire = serve(PAIR.replace("[2, 0, 0]", "[2, 0, 0], mind: faulty")).wire("watch")
    wire.follow(lambda: any("a tick failed: oops" in event["text"] for event in wire.events))
    assert "ZeroDivisionError" in caplog.text


def test_serve_prints_its_links_and_join_reaches_the_goal(command):
    arguments = [sys.executable, "-m", "afford", "serve", "kitchen", "--port", "0", "--lockstep"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*arguments, "--no-browser"], **pipes) as server:
        try:
            links = dict(server.stdout.readline().split() for _ in range(3))
            assert list(links) == ["watch:", "play:", "edit:"]
            assert all(link.startswith("http://127.0.0.1:") for link in links.values())
            status, out, _ = command("join", links["edit:"], "--mind", "planner", "--body", "ada")
        finally:
            server.send_signal(signal.SIGINT)
        assert (server.wait(30), "Traceback" in server.stderr.read()) == (0, False)
    assert status == 0
    ending = command("run", "kitchen").out.split("plans 7 calls")[1].split("Goal")[0]
    assert ending in out


def test_a_port_in_use_is_bad_input(serve, command):
    port = serve(PAIR).host.split(":")[1]
    status, _, err = command("serve", "kitchen", "--port", port, "--no-browser")
    assert (status, f"cannot listen on 127.0.0.1, port {port}" in err) == (2, True)


def test_join_runs_a_mind_from_a_file(serve, command, tmp_path):
    mind = """
    from afford import Call

    class Clumsy:
        def __init__(self, seed):
            self.calls = [Call("mgu", "take"), Call("mug", "drop")]
            self.calls += [Call("ada", "say", ("\\x1b[2J",)), Call("mug", "take")]

        def decide(self, percept):
            return self.calls.pop(0) if self.calls else None
    """
    served, path = serve(PAIR, lockstep=True), write(tmp_path, "clumsy.py", mind)
    status, out, _ = command("join", served.links["play"], "--mind", f"{path}:Clumsy")
    assert (status, "\x1b" in out, "\\x1b[2J" in out) == (0, False, True)
    assert "0.0 s  ada: mgu.take() failed: unknown item 'mgu'" in out
    assert "0.1 s  ada: mug.drop() failed: you are not holding the mug" in out


@pytest.mark.parametrize(
    ("role", "options", "complaint"),
    [
        ("play", ["--mind", "planer"], "Did you mean 'planner'?"),
        ("play", ["--mind", "absent.py:Mind"], "cannot load the mind"),
        ("play", ["--mind", "json:loads"], "cannot be built"),
        ("watch", ["--mind", "planner"], "controls no body"),
        ("play", ["--mind", "planner", "--goal", "(holding ada mug)"], "needs the edit link"),
        ("edit", ["--mind", "planner", "--goal", "(holding ada mgu)"], "Did you mean 'mug'?"),
    ],
)
def test_join_names_bad_input_and_leaves(serve, command, role, options, complaint):
    served = serve(PAIR, lockstep=True)
    status, _, err = command("join", served.links[role], *options)
    assert (status, complaint in err, len(served.hub.seats)) == (2, True, 0)
