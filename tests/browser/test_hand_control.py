"""A player's hand, steered by the mouse and by a gamepad."""

import pytest

from serving import eventually

pytestmark = pytest.mark.unpainted

ROOMS = """
items:
  hall: {kind: room}
  den: {kind: room, position: [0, 0, -4]}
  door: {kind: door, between: [hall, den]}
  button: {kind: button, position: [1.68, 0, -1.1], controls: [door]}
  me: {kind: human, position: POSITION, turn: 180}
"""
GAMEPAD = """{
    window.rumbles = [];
    window.pad = {
        connected: true,
        axes: [0, 0, 0, 0],
        buttons: Array.from({ length: 16 }, () => ({ value: 0, pressed: false })),
        vibrationActuator: { playEffect: async (sort) => rumbles.push(sort) },
    };
    navigator.getGamepads = () => [null, pad];
}"""


def play(serve, visit, position, script=""):
    served = serve(ROOMS.replace("POSITION", position))
    tab = visit(served.links["play"], script)
    tab.top_of("me")
    return served, tab


def take_the_hand(served, tab):
    tab.page.mouse.move(640, 360)
    tab.page.keyboard.press("h")
    eventually(lambda: served.holds("(exists (?x ?y ?z) (hand_at me right ?x ?y ?z))"))
    assert served.holds("(closed door)")


def test_a_player_opens_a_door_by_pressing_its_button_with_the_hand(serve, visit):
    served, tab = play(serve, visit, "[1.5, 0, -0.4]")
    take_the_hand(served, tab)
    tab.page.mouse.down()
    eventually(lambda: served.holds("(and (hand_touches me right button) (not (closed door)))"))
    tab.page.mouse.up()
    eventually(lambda: not served.holds("(hand_touches me right button)"))
    tab.page.keyboard.press("h")
    eventually(lambda: not served.holds("(exists (?x ?y ?z) (hand_at me right ?x ?y ?z))"))


def test_a_player_opens_a_door_by_pushing_it_with_the_hand(serve, visit):
    served, tab = play(serve, visit, "[0, 0, -1.3]")
    take_the_hand(served, tab)
    tab.page.mouse.move(620, 300)
    tab.page.mouse.down()
    eventually(lambda: served.holds("(connected hall den)"))
    assert served.holds("(location me 0 0 -1.3)")


def test_a_gamepad_walks_steers_and_rumbles_while_the_hand_is_blocked(serve, visit):
    served, tab = play(serve, visit, "[-1.5, 0, 1]", GAMEPAD)
    tab.page.evaluate("pad.buttons[7].value = 1; pad.axes[3] = -0.3")
    eventually(
        lambda: served.holds("(exists (?x ?y ?z) (and (hand_at me right ?x ?y ?z) (> ?y 1.2)))")
    )
    assert tab.page.evaluate("rumbles") == []
    tab.page.evaluate("pad.axes[1] = -1")
    eventually(lambda: served.holds("(hand_touches me right hall)"))
    assert eventually(lambda: tab.page.evaluate("rumbles"))[0] == "dual-rumble"
