"""Hands that a device or a function steers."""

import math

import pytest

from afford import AffordError

from figures import hands, rig_of, robot
from support import joint, where

ROOMS = """
items:
  hall: {kind: room}
  den: {kind: room, position: [5, 0, 0]}
  door: {kind: door, between: [hall, den]}
  button: {kind: button, position: [-0.18, 0, 0.65], turn: 180, controls: [door]}
  ada: {kind: human, position: [0, 0, 0]}
  bob: {kind: human, position: [1.85, 0, 0], turn: 90}
"""


def settle(world, body, to, **keys):
    body.steer_hand(to, **keys)
    for _ in range(30):
        world.step()
    return body.steer_hand(to, **keys)


def test_a_devices_range_maps_on_to_the_chains_box(build, instant):
    box = "[[-0.4, 1.1, 0.2], [0, 1.5, 0.4]]"
    rig = f"{{is: human, chains: {{right: {{box: {box}}}}}}}"
    world = build(
        f"items:\n  ada: {{kind: human, position: [5, 0, 0], physical: {{rig: {rig}}}}}", instant
    )
    ada = world.join("ada")
    for to, at in [
        ((0, 0, 0), (4.8, 1.3, 0.3)),
        ((1, -1, 1), (4.6, 1.1, 0.4)),
        ((-7, 2, 0), (5, 1.5, 0.3)),
    ]:
        assert settle(world, ada, to) is None
        assert hands(world, "ada") == {"right": pytest.approx(at, abs=0.002)}
    settle(world, ada, (0, 0, 0), chain="left")
    assert set(hands(world, "ada")) == {"left", "right"}
    ada.steer_hand(None)
    assert set(hands(world, "ada")) == {"left"}
    ada.close()
    assert hands(world, "ada") == {}


def test_a_hand_presses_a_button_and_is_blocked_by_it(build, instant):
    world = build(ROOMS, instant)
    ada = world.join("ada")
    assert settle(world, ada, (0, 0, -0.6)) is None
    assert world.holds("(closed door)")
    assert settle(world, ada, (0, 0, 1)) == "button"
    assert world.holds("(and (not (closed door)) (hand_touches ada right button))")
    assert world.holds("(contact_link ada button)")
    assert hands(world, "ada")["right"][2] == pytest.approx(0.65 - 0.085 - 0.04, abs=0.03)
    assert settle(world, ada, (0, 0, -0.6)) is None
    assert not world.holds("(contact_link ada button)")


def test_a_hand_pushes_a_door_open(build, instant):
    world = build(ROOMS, instant)
    settle(world, world.join("bob"), (-0.2, 0.3, 1))
    assert world.holds("(connected hall den)")


def test_a_hand_pushes_a_crate_but_not_through_a_wall(build):
    world = build(
        """
        items:
          hall: {kind: room}
          crate: {kind: crate, position: [0, 0, 0.95], parameters: {size: 1.2}}
          ada: {kind: human, position: [0, 0, -0.1]}
          bob: {kind: human, position: [2, 0, 0], turn: 90}
        """,
        instant=False,
    )
    settle(world, world.join("ada"), (0, 0, 1))
    assert where(world, "crate")[2] > 1.1
    assert settle(world, world.join("bob"), (0, 0.3, 1)) == "hall"
    assert hands(world, "bob")["right"][0] < 2.5


def test_a_blocked_hand_slides_along_the_wall(build):
    world = build(ROOMS + "  cy: {kind: human, position: [1, 0, 1.5]}", instant=False)
    cy, spots = world.join("cy"), []
    for to in [(0, 0.2, 1), (0.4, 0.5, 1)]:
        assert settle(world, cy, to) == "hall"
        spots.append(hands(world, "cy")["right"])
    moved = [after - before for before, after in zip(*spots, strict=True)]
    assert moved == pytest.approx([-0.25, 0.3, 0], abs=0.06)


def test_a_fork_has_its_own_hands(build):
    world = build(ROOMS, instant=False)
    ada = world.join("ada")
    settle(world, ada, (0, 0, -0.6))
    twin, before = world.fork(), hands(world, "ada")
    settle(world, ada, (0, 0, 1))
    twin.run(seconds=1)
    assert hands(twin, "ada") == before
    assert twin.holds("(closed door)")


@pytest.mark.parametrize(
    ("to", "keys", "message"),
    [
        ((0, 0), {}, "three numbers"),
        ("abc", {}, "takes numbers"),
        ((0, math.nan, 0), {}, "takes numbers"),
        ((0, 0, 0), {"chain": "rihgt"}, "no chain 'rihgt'. Did you mean 'right'"),
        ((0, 0, 0), {"shape": "fsit"}, "Did you mean 'fist'"),
    ],
)
def test_nonsense_is_refused(build, to, keys, message):
    with pytest.raises(AffordError, match=message):
        build(ROOMS).join("ada").steer_hand(to, **keys)


def test_a_chain_moves_a_robots_own_joints(build, instant):
    kinds, uses = robot()
    items = """items:
  arm: {kind: robot, position: [1, 0, 0], turn: 30}
  ada: {kind: human, position: [4, 0, 0]}"""
    world = build(f"kinds:{kinds}{items}", instant, uses=uses)
    ada = world.join("ada")
    assert ada.act("arm", "reach", 1.4, 0.5, 0.3).ok
    for _ in range(40):
        world.step()
    assert hands(world, "arm")["arm"] == pytest.approx((1.4, 0.5, 0.3), abs=0.005)
    chain = rig_of(world, "arm").hands[0]
    assert max(abs(joint(world, "arm", part)) for part in chain.joints) > 30
    assert "cannot get there" in ada.act("arm", "reach", 3, 0.5, 0).reason
    assert ada.act("arm", "relax").ok
    assert hands(world, "arm") == {}
