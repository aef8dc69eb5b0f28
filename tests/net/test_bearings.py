"""What the network carries of a figure, and hands and gazes from afar."""

import json

import pytest

from afford import AffordError

from figures import hands, rig_of
from serving import eventually

ROOMS = """
items:
  hall: {kind: room}
  ada: {kind: human, position: [0, 0, 0]}
  bob: {kind: human, position: [0, 0, -1.5], turn: 180}
  cup: {kind: cup, position: [0, 0, 1]}
  button: {kind: button, position: [-1.18, 0, 0.65], turn: 180}
  cy: {kind: human, position: [-1, 0, 0]}
"""


def test_only_clips_names_and_targets_are_sent(serve):
    served = serve(ROOMS, paused=True)
    served.catch_up(wire := served.wire("watch"))
    wire.log.clear()
    ada, bearings = served.body(body="ada"), []
    ada.start("cup", "take"), ada.say("Here is a cup")
    for _ in range(12):
        served.ticks(6)
        served.catch_up(wire)
        bearings.append(wire.items["ada"]["bearing"])
    assert {key for each in bearings for key in each} == {"clip", "hands", "look"}
    assert bearings[-1]["hands"][0]["holds"] == "cup"
    bones = rig_of(served.world, "ada").skeleton.parents
    sent = "".join(frame for frame in wire.log if isinstance(frame, str))
    assert [bone for bone in bones if f'"{bone}"' in sent] == []


def test_a_look_does_not_name_what_a_player_has_not_seen(serve):
    text = """
    items:
      ada: {kind: human, position: [0, 0, 2], turn: 180}
      bob: {kind: human, position: [0, 0, 0]}
      secret: {kind: apple, position: [0, 0, -2]}
    """
    served = serve(text, paused=True)
    wire = served.wire("play", body="bob")
    served.body(body="ada").gaze("secret", dwell=30)
    served.ticks(20)
    served.catch_up(wire)
    assert wire.items["ada"]["bearing"]["look"]["item"] is None
    assert "secret" not in json.dumps([frame for frame in wire.log if isinstance(frame, str)])


def test_a_remote_body_steers_a_hand_and_asks_for_gazes(serve):
    served = serve(ROOMS, paused=True)
    cy = served.body(body="cy")
    assert cy.steer_hand((0, 0, 1)) is None
    first, second = cy.gaze("button", dwell=9), cy.gaze("cup")
    served.ticks(20)
    assert cy.steer_hand((0, 0, 1)) == "button"
    assert (first.state, second.state) == ("active", "delayed")
    first.cancel()
    served.ticks(1)
    assert (first.state, second.state) == ("cancelled", "active")
    with pytest.raises(AffordError, match="no chain 'tail'"):
        cy.steer_hand((0, 0, 0), chain="tail")


def test_a_hand_is_let_go_when_its_players_connection_breaks(serve):
    served = serve(ROOMS, paused=True)
    served.wire("play", body="cy").ask("steer_hand", to=[0, 0, 0])
    assert served.inside(hands, served.world, "cy")
    served.cut("cy")
    eventually(lambda: not served.inside(hands, served.world, "cy"))
