import http.client
import struct

import pytest

from modelling import png, saved

SAIL = "mtllib it.mtl\nusemtl a\no Sail\nv 0 0 0\nv 1 0 0\nv 0 2 0\nvt 0 0\nf 1/1 2/1 3/1\n"
KINDS = """
kinds:
  boat:
    physical:
      parts:
        hull: {model: it.obj}
        sail: {joint: {hinge: y, follows: angle, speed: 30}, follows: {color: dye}}
    semantic: {values: {angle: 0, dye: [1, 0, 0]}}
items:
  hall: {kind: room}
  cellar: {kind: room, position: [30, 0, 0]}
  ada: {kind: human, at: hall, position: [0, 0, -1.5]}
"""


@pytest.fixture
def harbour(serve, tmp_path):
    saved(tmp_path, "it.obj", SAIL), saved(tmp_path, "it.mtl", "newmtl a\nmap_Kd it.png")
    saved(tmp_path, "it.png", png((1, 2, 3)))
    return lambda *items: serve(KINDS + "".join(f"  {item}\n" for item in items), paused=True)


def fetch(served, digest, role="watch"):
    connection = http.client.HTTPConnection(served.host)
    token = served.tokens.get(role, role)
    connection.request("GET", f"/assets/{digest}", headers={"Authorization": f"Bearer {token}"})
    response = connection.getresponse()
    answer = response.status, response.read()
    connection.close()
    return answer


def meshes_in(wire):
    scenes = (kind["scene"] for kind in wire.kinds.values() if kind["name"] != "human")
    return [part["mesh"] for scene in scenes for part in scene["parts"] if "mesh" in part]


def test_a_thousand_items_share_one_mesh_which_is_fetched_apart(harbour):
    served = harbour(*(f"b{n}: {{kind: boat, position: [{n / 1000}, 0, 1]}}" for n in range(1000)))
    served.catch_up(wire := served.wire("watch"))
    (mesh,) = meshes_in(wire)
    assert sum(str(frame).count(mesh["digest"]) for frame in wire.log) == 1
    status, data = fetch(served, mesh["digest"])
    assert (status, struct.unpack_from("<3I", data)) == (200, (3, 1, 3))
    positions = struct.unpack_from("<9f", data, 20)
    assert {positions[n : n + 3] for n in (0, 3, 6)} == {(0, 0, 0), (1, 0, 0), (0, 2, 0)}
    assert fetch(served, mesh["paint"]["texture"]["digest"]) == (200, png((1, 2, 3)))


def test_a_mesh_goes_only_to_a_link_that_has_been_shown_it(harbour):
    served = harbour("boat: {kind: boat, at: cellar}")
    served.catch_up(watcher := served.wire("watch"))
    served.catch_up(served.wire("play", body="ada"))
    digest = meshes_in(watcher)[0]["digest"]
    statuses = [fetch(served, digest, role)[0] for role in ("watch", "play", "guess")]
    assert statuses == [200, 404, 403]


@pytest.mark.parametrize("hidden", ["", "angle, dye"])
def test_a_player_is_sent_what_values_move_unless_they_are_hidden(harbour, hidden):
    served = harbour(f"boat: {{kind: boat, position: [0, 0, 1], semantic: {{hidden: [{hidden}]}}}}")
    wires = served.wire("watch"), served.wire("play", body="ada")
    served.apply("(assign (angle boat) 90)")
    served.ticks(2)
    for wire, is_shown in zip(wires, (True, not hidden), strict=True):
        served.catch_up(wire)
        boat = wire.items["boat"]
        assert [(s["target"], s["rate"]) for s in boat.get("servos", [])] == [(90, 1)] * is_shown
        assert [each["numbers"] for each in boat.get("followed", [])] == [[1, 0, 0]] * is_shown
