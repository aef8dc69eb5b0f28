"""What clients are sent of motions, tilts, free joints, belts, lights and sounds."""

import json

import pytest

from afford.net.protocol.poses import pose_frame
from afford.world.joints import joints_of
from afford.world.stage import TILTS

WORKS = """
kinds:
  rotor:
    physical:
      parts: {blade: {box: [0.4, 0.1, 0.1], joint: {hinge: y}, sound: {pitch: [100, 200]}}}
      motions:
        spin: {while: (powered ?self), seconds: 2, joints: {blade: 360}, repeat: true}
      looks: {lit: {when: (powered ?self), parts: {blade: {light: {range: 2}, sound: false}}}}
  band:
    physical:
      parts: {top: {box: [1, 0.2, 0.4], belt: {velocity: [1, 0, 0], while: (powered rotor)}}}
  safe:
    physical:
      parts:
        bolt: {box: [0.1, 0.1, 0.1], joint: {slider: x}}
        feed: {box: [0.2, 0.1, 0.2], belt: {velocity: [1, 0, 0], while: (armed ?self)}}
      motions: {shoot: {while: (armed ?self), seconds: 1, joints: {bolt: 0.1}}}
    semantic: {hidden: [armed]}
items:
  hall: {kind: room, parameters: {size: [6, 6]}}
  den: {kind: room, position: [6, 0, 0], parameters: {size: [6, 6]}}
  door: {kind: door, between: [hall, den], parameters: {swing_seconds: 1}}
  rotor: {kind: rotor, position: [0, 0, 2]}
  band: {kind: band, position: [1.2, 0, 2]}
  safe: {kind: safe, position: [-1, 0, 2]}
  me: {kind: human, position: [0, 0, 0]}
"""
TUMBLING = """
kinds:
  slope:
    physical: {parts: {top: {box: [2, 0.05, 1], position: [0, 0.4, 0], rotation: [0, 0, -20]}}}
  marble: {physical: {mass: 1, parts: {skin: {sphere: 0.1}}}}
  swing:
    physical:
      parts:
        pivot: {position: [0, 1.5, 0], joint: {hinge: z}}
        weight: {parent: pivot, sphere: 0.1, position: [0.6, 0, 0], mass: 1}
items:
  slope: {kind: slope}
  marble: {kind: marble, position: [-0.6, 0.75, 0]}
  swing: {kind: swing, position: [0, 0, 3]}
"""


def progress(wire, item, tick):
    """By docs/protocol.md."""
    runs = wire.items[item].get("runs", [])
    return sum(run["progress"] + run["rate"] * max(0, tick - run["tick"]) for run in runs)


def updates(wire):
    messages = (json.loads(frame) for frame in wire.log if isinstance(frame, str))
    return [message for message in messages if message["type"] == "update"]


def turn_round(served, wire):
    wire.ask("start", item="me", function="turn", args=[180])
    for _ in range(40):
        served.ticks(1)
        served.catch_up(wire)


def test_a_scene_has_its_joints_motions_belts_lights_and_sounds(serve):
    served = serve(WORKS, paused=True)
    served.catch_up(wire := served.wire("watch"))
    scenes = {kind["name"]: kind["scene"] for kind in wire.kinds.values()}
    (blade,), (lit,) = scenes["rotor"]["parts"], scenes["rotor"]["restylings"]
    assert blade["joint"] == {"sort": "hinge", "axis": [0, 1, 0], "limits": None}
    assert blade["sound"]["pitch"] == [100, 200]
    assert (lit["light"]["range"], lit["sound"]) == (2, False)
    assert scenes["rotor"]["motions"] == [
        {"name": "spin", "joints": {"blade": 360}, "repeats": True}
    ]
    assert scenes["band"]["parts"][0]["belt"] == [1, 0, 0]


def test_a_run_tells_where_a_door_is_through_a_swing_and_a_reversal(serve):
    served = serve(WORKS, paused=True)
    wire, stage, angles = served.wire("watch"), served.hub.stage, []
    for effect, ticks in (("(not (closed door))", 15), ("(closed door)", 6), (None, 30)):
        if effect:
            served.apply(effect)
        served.ticks(ticks)
        served.catch_up(wire)
        angles.append(served.inside(joints_of, stage, "door")["hinge"])
        assert 95 * progress(wire, "door", stage.tick) == pytest.approx(angles[-1])
    assert angles == pytest.approx([47.5, 28.5, 0])


def test_a_running_motion_or_belt_costs_no_traffic(serve):
    served = serve(WORKS, paused=True)
    wires = [served.wire("watch"), served.wire("play", body="me")]
    served.apply("(powered rotor)")
    for wire in wires:
        served.catch_up(wire)
        assert wire.items["band"]["belts"] == ["top"]
        wire.log.clear()
    served.ticks(100)
    for wire in wires:
        served.catch_up(wire)
        assert not any(isinstance(frame, bytes) for frame in wire.log)
        assert {item["name"] for each in updates(wire) for item in each.get("items", ())} <= {"me"}
        assert progress(wire, "rotor", served.hub.stage.tick) == pytest.approx(100 / 60)


def test_a_player_remembers_a_repeating_motion_where_it_last_saw_it(serve):
    served = serve(WORKS, paused=True)
    wire = served.wire("play", body="me")
    served.apply("(powered rotor)")
    turn_round(served, wire)
    remembered = wire.items["rotor"]
    (run,) = remembered["runs"]
    assert remembered["remembered"]
    assert run["rate"] == 0
    assert 0 < run["progress"] < 40 / 60
    assert "belts" not in wire.items["band"]

    served.apply("(not (powered rotor))")
    served.ticks(5)
    served.apply("(powered rotor)")
    began = served.hub.stage.tick
    served.catch_up(wire)
    assert wire.items["rotor"] == remembered
    turn_round(served, wire)
    assert wire.items["rotor"]["runs"][0]["tick"] > began
    blade = served.inside(joints_of, served.hub.stage, "rotor")["blade"]
    assert 360 * progress(wire, "rotor", served.hub.stage.tick) % 360 == pytest.approx(blade)


def test_a_door_that_was_seen_to_swing_is_remembered_open_whatever_it_does_next(serve):
    served = serve(WORKS.replace("swing_seconds: 1", "swing_seconds: 3"), paused=True)
    wire = served.wire("play", body="me")
    served.catch_up(wire)
    served.apply("(not (closed door))")
    wire.ask("start", item="me", function="turn", args=[-90])
    for ticks in (1, 1, 30):
        served.catch_up(wire)
        served.ticks(ticks)
    served.apply("(closed door)")
    served.ticks(90)
    served.catch_up(wire)
    assert wire.items["door"]["remembered"]
    assert progress(wire, "door", served.hub.stage.tick) >= 1


def test_a_remembered_thing_outlasts_an_edit_to_its_kind(serve, tmp_path):
    served, file = serve(WORKS, paused=True), tmp_path / "world.yaml"
    watcher, wire = served.wire("watch"), served.wire("play", body="me")
    turn_round(served, wire)
    file.write_text(file.read_text().replace("  rotor:\n", "  rotor:\n    about: Anew.\n"))
    watcher.follow(lambda: any(kind["about"] == "Anew." for kind in watcher.kinds.values()))
    served.catch_up(wire := served.wire("play", resume=wire.welcome["resume"]))
    assert wire.items["rotor"]["remembered"]
    assert wire.kinds[wire.items["rotor"]["kind"]]["about"] == ""


def test_no_motion_or_belt_tells_a_player_a_hidden_fact(serve):
    shown = []
    for effect in ("(not (armed safe))", "(armed safe)"):
        served = serve(WORKS, paused=True)
        watcher, player = served.wire("watch"), served.wire("play", body="me")
        served.apply(effect)
        shown.append([])
        for _ in range(10):
            served.ticks(15)
            served.catch_up(player)
            shown[-1].append(json.dumps(player.items, sort_keys=True))
    served.catch_up(watcher)
    assert {"runs", "belts"} <= watcher.items["safe"].keys()
    assert not player.items["safe"].get("remembered")
    assert shown[0] == shown[1]


def test_tilts_and_free_joints_come_in_pose_frames(serve):
    served = serve(TUMBLING, paused=True)
    wire, stage = served.wire("watch"), served.hub.stage
    served.catch_up(wire)
    wire.log.clear()
    for _ in range(8):
        served.ticks(5)
        served.catch_up(wire)
        tilt = stage.net[TILTS].rows.get(("marble",), (0, 0))
        pivot = served.inside(joints_of, stage, "swing")["pivot"]
        marble, swing = ([*wire.items[name]["pose"], 0, 0, 0] for name in ("marble", "swing"))
        assert marble[4:6] == [round(10 * degrees) for degrees in tilt]
        assert swing[6] == round(10 * pivot)
    assert any(tilt)
    assert pivot
    assert "swing" not in [item["name"] for u in updates(wire) for item in u.get("items", [])]


def test_a_move_that_changes_no_tilt_keeps_the_short_form():
    upright = pose_frame(1, [(3, (0, 0, 0, 0), (5, 0, 0, 0))])
    assert upright == bytes([1, 3 * 16 + 1, 10])
    assert pose_frame(1, [(3, (0, 0, 0, 0, 900), (5, 0, 0, 0, 900))]) == upright
    assert pose_frame(1, [(3, (0, 0, 0, 0, 2), (0, 0, 0, 0))]) == bytes([1, 48, 5, 0, 0, 0, 0, 3])
