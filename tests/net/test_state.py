"""What clients are sent: all of it at first, then changes, and to a player only what it sees."""

import json
import random

import pytest

import afford
from afford.net.protocol.poses import quantised
from afford.net.protocol.typescript import typescript
from afford.net.server.feed import Feed
from afford.world.poses import own_pose

from support import ROOT

SECRETS = """
about: The combination is xyzzy.
kinds:
  safe:
    is: [container, closable]
    physical:
      parts: {case: {box: [0.5, 0.5, 0.5]}}
      looks: {armed: {when: (wired ?self), parts: {case: {color: "#f00"}}}}
    semantic: {hidden: [wired, combination]}
    access:
      dial:
        functions:
          dial: {args: {word: text}, effect: (tried ?self), steps: [{wait: 0.5}]}
          arm: {requires: (not (wired ?self)), effect: (wired ?self)}
  heirloom: {is: [cup]}
items:
  hall: {kind: room}
  den: {kind: room, position: [5, 0, 0]}
  door: {kind: door, between: [hall, den]}
  safe: {kind: safe, position: [-1, 0, 1.4], facts: [(wired ?self), (combination ?self xyzzy)]}
  diamond: {kind: heirloom, in: safe}
  behind: {kind: cup, position: [0, 0, -1.5]}
  elsewhere: {kind: cup, at: den}
  me: {kind: human, position: [0, 0, 0]}
  other: {kind: human, position: [-1, 0, 0.6]}
  lurker: {kind: human, at: den, position: [1, 0, 1]}
"""


def true_state(served):
    stage = served.hub.stage
    poses = {item: list(quantised(own_pose(stage, item))) for item in stage.items()}
    return served.world.facts, poses


def mirrored(wire):
    forms = {f"({' '.join(map(str, fact))})": value for fact, value in wire.facts.items()}
    facts = [f"(= ({f[2:]} {value})" if f[1] == "=" else f for f, value in forms.items()]
    return sorted(facts), {name: item["pose"] for name, item in wire.items.items()}


def test_the_browsers_types_are_current():
    command = "python -m afford.net.protocol.typescript > web/src/protocol.ts"
    assert (ROOT / "web/src/protocol.ts").read_text() == typescript() + "\n", command


def test_a_watchers_mirror_follows_the_world_through_any_change(serve):
    served, choose = serve("kitchen", paused=True), random.Random(1).choice
    wire, world = served.wire("watch"), served.world
    for number in range(12):
        served.ticks(60)
        served.inside(world.spawn, "cup", f"cup_{number}", on=choose(["table", "counter"]))
        if number % 3 == 2:
            served.inside(world.remove, f"cup_{number - 1}")
        served.catch_up(wire)
        assert mirrored(wire) == served.inside(true_state, served)
    assert wire.items["mug"]["looks"] == ["full", "dark"]
    assert wire.items["mug"]["parent"] == "ada"


def test_after_the_first_update_only_changes_are_sent(serve):
    served = serve(SECRETS + "facts: [(holding me behind)]", paused=True)
    me, wire = served.body(body="me"), served.wire("watch")
    served.catch_up(wire)
    wire.log.clear()
    me.start("me", "walk_to", 1.5, 0)
    for _ in range(20):
        served.ticks(3)
        served.catch_up(wire)
    updates = [json.loads(frame) for frame in wire.log if '"update"' in str(frame)]
    resent = {item["name"] for update in updates for item in update.get("items", [])}
    assert {"me"} <= resent <= set(served.hub.stage.actors), "the others only look about"
    assert not any("facts" in update or "kinds" in update for update in updates)
    assert set(wire.moves) == {"me"}
    assert max(len(frame) for frame in wire.log if isinstance(frame, bytes)) <= 7
    assert wire.items["me"]["pose"] == [1500, 0, 0, 256]


def test_far_things_are_sent_less_often_and_still_arrive(serve):
    bodies = [f"  at_{x}: {{kind: human, position: [{x}, 0, 0]}}" for x in (0, 15, 70)]
    served = serve("\n".join(["items:", *bodies]), paused=True)
    for x in (0, 15, 70):
        served.body(body=f"at_{x}").start(f"at_{x}", "move", 0, 0, 3)
    hub = served.hub

    def rounds_sent_in(viewpoint):
        feed, counts = Feed(hub.stage, for_mind=False), dict.fromkeys(hub.stage.actors, 0)
        hub.picture.refresh()
        feed.follow(hub.picture)
        feed.update()
        for number in range(24):
            hub.tick()
            hub.picture.refresh()
            feed.update()
            feed.poses(number, viewpoint)
            for name in counts:
                counts[name] += feed._poses[name] == hub.picture.poses[name]
        return list(counts.values())

    wire = served.wire("watch")
    assert served.inside(rounds_sent_in, (0, 0)) == [24, 12, 3]
    assert served.inside(rounds_sent_in, (70, 0)) == [3, 3, 24]
    served.catch_up(wire)
    assert mirrored(wire) == served.inside(true_state, served)


def test_a_slow_client_gets_the_newest_state_and_no_backlog(serve):
    served = serve("kitchen", speed=8, unacknowledged_frames=6)
    slow, prompt = served.wire("watch"), served.wire("watch")
    slow.acknowledges = False
    prompt.follow(lambda: ("filled", "mug", "coffee") in prompt.facts)
    served.inside(setattr, served.hub.pace, "paused", True)
    slow.ask("perceive")
    assert slow.frames <= 7 < prompt.frames
    assert ("filled", "mug", "coffee") not in slow.facts
    slow.send("ack", frames=slow.frames)
    slow.next("update")
    assert ("filled", "mug", "coffee") in slow.facts


def test_a_client_that_asks_and_never_reads_holds_up_nobody(serve):
    served = serve("kitchen", speed=8, messages_per_second=10**6)
    stuck = served.socket(max_queue=1, close_timeout=0)
    stuck.send("hello", version=1, token=served.tokens["watch"])
    for number in range(3000):
        stuck.send("read", field="traits", id=number)
    body = served.body()
    assert body.act(body.name, "wait", 3).ok
    assert max(len(seat.line.outbox) for seat in served.hub.seats) <= 66


@pytest.mark.parametrize("mind", [False, True])
def test_a_player_is_sent_nothing_that_its_body_cannot_perceive(serve, mind):
    served = serve(SECRETS, paused=True, messages_per_second=10**6)
    me, other = served.wire(body="me", mind=mind), served.body(body="other")
    lurker, editor = served.body(body="lurker", name="someone"), served.wire("edit", body="den")
    lurker.say("whispered")
    lurker.start("elsewhere", "take")
    other.start("safe", "dial", "plugh")
    editor.ask("set_goal", body="other", goal="(holding other diamond)")
    editor.ask("set_name", name="editor")
    for _ in range(30):
        served.ticks(3)
        for request in ("perceive", "get_mesh"):
            me.ask(request)
        for item in ("safe", "other", "me", "door"):
            me.ask("inspect", item=item)
            me.ask("get_menu", item=item)
        for name in ("safe", "hall", "den", "cup", "object", "human"):
            me.ask("get_net", name=name)
        for field in ("options", "text", "heard", "traits", "taxonomy"):
            me.ask("read", field=field)
    if not mind:
        served.catch_up(me)
    assert ("tried", "safe") in me.facts
    assert set(me.items) == {"hall", "den", "door", "safe", "me", "other"}
    sent = " ".join(frame for frame in me.log if isinstance(frame, str))
    secrets = [
        "xyzzy",
        "plugh",
        "diamond",
        "heirloom",
        "behind",
        "elsewhere",
        "lurker",
        "whispered",
    ]
    assert [secret for secret in secrets if secret in sent] == []
    assert (("wired", "safe") in me.facts, me.items["safe"].get("looks")) == (False, None)
    assert ["safe", "arm", []] in [
        e["call"] for e in me.ask("get_menu", item="safe")["entries"] if not e["reason"]
    ]


@pytest.mark.parametrize("sort", ["inspect", "get_menu"])
def test_asking_after_an_unseen_item_is_as_asking_after_none(serve, sort):
    me = serve(SECRETS, paused=True).wire(body="me")
    unseen, absent = (me.ask(sort, item=name)["message"] for name in ("diamond", "emerald"))
    assert unseen == absent.replace("emerald", "diamond")


def test_a_player_remembers_things_where_it_last_saw_them(serve):
    served = serve(SECRETS, instant=True, paused=True)
    me, other = served.wire(body="me"), served.body(body="other")

    def turn_round():
        me.ask("start", item="me", function="turn", args=[180])
        served.ticks(30)
        served.catch_up(me)

    turn_round()
    turn_round()
    assert me.items["behind"]["remembered"]
    other.start("behind", "take")
    served.ticks(120)
    other.start("other", "walk_to", -2, -1.5)
    served.ticks(120)
    served.catch_up(me)
    assert (me.items["behind"]["pose"], "other" in me.items) == ([0, 0, -1500, 0], False)
    assert not [fact for fact in me.facts if "behind" in fact]
    turn_round()
    assert me.items["behind"]["parent"] == "other"


def test_a_carried_box_is_shown_in_the_carriers_hands(serve):
    served = serve("crates", paused=True)
    wire = served.wire("watch")
    while not served.inside(lambda: served.hub.stage.carried):
        served.ticks(5)
    served.catch_up(wire)
    assert (wire.items["small_box"]["parent"], wire.items["small_box"]["pose"][1]) == ("ada", 687)
    assert [hand["holds"] for hand in wire.items["ada"]["bearing"]["hands"]] == ["small_box"] * 2
    served.inside(served.world.run)
    served.catch_up(wire)
    assert mirrored(wire) == served.inside(true_state, served)


def test_idle_items_are_not_visited(serve, monkeypatch):
    world = afford.load("kitchen")
    for _ in range(200):
        world.spawn("cup", at="pantry")
    served, drawn = serve(world, paused=True), set()
    served.inside(served.hub.picture.refresh)
    monkeypatch.setattr(served.hub.picture, "set_pose", lambda name, pose: drawn.add(name))
    served.ticks(60)
    assert drawn == {"ada"}
