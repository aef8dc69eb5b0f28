import itertools
import json
import re

import pytest

import afford
from afford.formats.models.opening import Opener
from afford.world.world import stage_of

from modelling import numbers
from support import ROOT, joint, outside, where, world_file, write

SIDES = [(1, 2, 4, 3), (5, 7, 8, 6), (1, 5, 6, 2), (3, 4, 8, 7), (1, 3, 7, 5), (2, 6, 8, 4)]


def obj_of(**boxes):
    """An OBJ with one object for each box, given by two corners."""
    lines = []
    for number, (name, (low, high)) in enumerate(boxes.items()):
        lines += [f"o {name}"]
        lines += ["v {} {} {}".format(*v) for v in itertools.product(*zip(low, high, strict=True))]
        lines += ["f " + " ".join(str(8 * number + n) for n in side) for side in SIDES]
    return "\n".join([*lines, ""])


# Z is up and the unit is centimetres. It floats, and is off its origin.
LOCKER = obj_of(
    Case=((80, -25, 10), (120, 25, 190)), **{"Locker Door": ((80, -27, 10), (120, -25, 190))}
)


@pytest.fixture
def with_locker(build, tmp_path):
    write(tmp_path, "locker.obj", LOCKER)

    def with_locker(parts="", more="", instant=True):
        return build(
            f"""
items:
  it:
    kind: container
    position: [0, 0, 0]
    physical:
      up: z
      units: cm
      fit: true
      parts: {{body: {{model: locker.obj}}, {parts}}}
{more}
  ada: {{kind: human, position: [0, 0, 1]}}
""",
            instant,
        )

    return with_locker


def test_a_z_up_model_in_centimetres_stands_on_the_floor_at_its_size(with_locker):
    world = with_locker(more="    semantic: {annotations: {middle: {position: case}}}")
    assert numbers(world, "size") == pytest.approx((0.4, 1.8, 0.52))
    assert numbers(world, "middle") == pytest.approx((0, 0.9, -0.01))


def test_the_manuals_sample_swings_its_door_about_the_pivot(build, tmp_path, command, instant):
    (sample,) = re.findall(
        r"```yaml\n(.*?)```", (ROOT / "docs/models.md").read_text("utf-8"), re.S
    )[:1]
    write(tmp_path, "locker.obj", LOCKER)
    assert command("check", write(tmp_path, "locker.yaml", sample))[::2] == (0, "")
    spot = "semantic: {annotations: {leaf: {position: locker_door}}}"
    world = build(
        f"uses: [locker.yaml]\nitems:\n  it: {{kind: locker, position: [0, 0, 0], {spot}}}", instant
    )
    assert numbers(world, "leaf") == pytest.approx((0, 0.9, 0.25))
    world.apply("(not (closed it))")
    world.run()
    assert numbers(world, "leaf") == pytest.approx((-0.24, 0.9, 0.44), abs=0.02)


def test_a_joint_follows_a_value_at_its_speed(with_locker, instant):
    parts = "locker_door: {joint: {slider: -y, limits: [0, 30], follows: out, speed: 10}}"
    world = with_locker(parts, "    values: {out: 5}", instant)
    assert joint(world, "it", "locker_door") == 5
    world.apply("(assign (out it) 99)")
    world.run(1)
    assert joint(world, "it", "locker_door") == pytest.approx(15)
    world.run()
    assert (joint(world, "it", "locker_door"), world.time) == (30, pytest.approx(2.5, abs=0.04))


def test_fields_are_set_by_functions_and_read_by_annotations(with_locker):
    more = """
    semantic:
      annotations: {shift: {field: Locker Door.translation}, leaf: {position: locker_door}}
    access:
      a:
        functions:
          shift: {class: set_field, with: {field: Locker Door.translation}}
          lift: {class: set_field, with: {field: locker_door.translation, to: [0, 0, 50]}}"""
    world = with_locker(more=more)
    ada = world.join("ada")
    assert ada.act("it", "shift", 100, 0, 0).ok
    assert (numbers(world, "shift"), numbers(world, "leaf")) == ((100, 0, 0), (1, 0.9, 0.25))
    assert ada.act("it", "lift").ok
    assert numbers(world, "leaf") == (0, 1.4, 0.25)


def test_two_models_keep_their_nodes_apart(with_locker):
    world = with_locker("twin: {model: locker.obj, position: [100, 0, 0], color: '#f00'}")
    parts = stage_of(world).kind("it").scene.parts
    assert (parts["twin_case"].color, parts["body_case"].color) == ("#ff0000", None)
    assert numbers(world, "size")[0] == pytest.approx(1.4)


def test_a_file_is_read_once_for_a_thousand_items(build, tmp_path, monkeypatch):
    write(tmp_path, "locker.obj", LOCKER)
    reads, from_disk = [], Opener._from_disk
    monkeypatch.setattr(
        Opener, "_from_disk", lambda *args: reads.append(args[1]) or from_disk(*args)
    )
    kind = "{parameters: {size: 1}, physical: {scale: $size, parts: {m: {model: locker.obj}}}}"
    items = (
        f"  i{n}: {{kind: k, position: [{n}, 0, 0], parameters: {{size: {0.001 * (1 + n % 7)}}}}}\n"
        for n in range(1000)
    )
    stage = stage_of(build(f"kinds: {{k: {kind}}}\nitems:\n{''.join(items)}"))
    assert len(reads) == 1
    assert len({id(stage.kind(f"i{n}").scene.parts["case"].shape) for n in range(1000)}) == 1


def test_a_changed_file_is_read_again(tmp_path):
    sizes = []
    for width in (1, 25):
        path = write(tmp_path, "slab.obj", obj_of(slab=((0, 0, 0), (width, 1, 1))))
        sizes.append(afford.read_kind(path).scene.bounds.size[0])
    assert sizes == [1, 25]


def test_a_loose_model_falls_and_rests(build, tmp_path, instant):
    write(tmp_path, "brick.obj", obj_of(brick=((-0.1, 0, -0.1), (0.1, 0.1, 0.1))))
    brick = "{kind: portable, position: [0, 2, 0], physical: {parts: {m: {model: brick.obj}}}}"
    world = build(
        f"items:\n  table: {{kind: table, position: [0, 0, 0]}}\n  brick: {brick}", instant
    )
    world.run()
    assert (world.holds("(on brick table)"), where(world, "brick")[1]) == (
        True,
        pytest.approx(0.75, abs=0.01),
    )


def test_a_learned_kind_keeps_the_folders_that_it_was_read_with(tmp_path):
    write(tmp_path, "far/locker.obj", LOCKER)
    text = "afford: 1\nkind: far\nphysical: {units: cm, parts: {m: {model: ../far/locker.obj}}}"
    path = write(tmp_path, "near/far.yaml", text)
    with pytest.raises(afford.AffordError, match=r"far.yaml:3:42.*--uses"):
        afford.read_kind(path)
    world = afford.load("kitchen", instant=True)
    world.learn(afford.read_kind(path, uses=[tmp_path / "far"]))
    assert world.holds(f"(size {world.spawn('far')} 0.4 ?y ?z)")
    with pytest.raises(afford.AffordError, match="--uses"):
        afford.read_kind(path)


def test_a_script_cannot_have_a_file_read(build, tmp_path):
    write(tmp_path, "locker.obj", LOCKER)
    with pytest.raises(afford.AffordError, match="only a file can name a model"):
        build("items: {}").spawn("table", physical={"parts": {"m": {"model": "locker.obj"}}})


@pytest.mark.parametrize(
    ("parts", "more", "cause"),
    [
        ("h: {node: Lockr Door}", "", "Did you mean 'locker_door'?"),
        ("case: {box: [1, 1, 1]}", "", "a node of the model"),
        ("case: {parent: body}", "", "which places it"),
        ("x: {model: lockr.obj}", "", "locker.obj'?"),
        ("x: {model: locker.fbx}", "", "no model format"),
        ("x: {model: 'https://example.invalid/a.glb'}", "", "never opened"),
        ("", "      motions: {m: {clip: walk}}", "unknown clip 'walk'"),
        ("", "    semantic: {annotations: {a: {field: case.scal}}}", "Did you mean 'case.scale'?"),
        ("", "    access: {a: {functions: {f: {class: set_field}}}}", "needs `with:"),
    ],
)
def test_mistakes_are_named_with_their_line(with_locker, parts, more, cause):
    with pytest.raises(afford.AffordError, match=r"world.yaml:1[12]:") as caught:
        with_locker(parts, more)
    assert cause in str(caught.value)


FRIDGE = """
afford: 1
kind: cooler
is: [container, closable]
physical:
  fit: {height: 1.8}
  parts:
    body: {model: MODEL}
    fridge_a_door_top: {joint: {hinge: y}}
    fridge_a_door_bottom: {joint: {hinge: y}}
  motions:
    swing:
      while: (not (closed ?self))
      seconds: 0.8
      joints: {fridge_a_door_top: 100, fridge_a_door_bottom: 100}
  points:
    inside: {position: [0, 1.35, 0]}
access:
  handle: {part: fridge_a_door_top}
"""
SNACK = """
uses: [cooler.yaml]
items:
  it:
    kind: cooler
    position: [0, 0, -2]
    semantic: {annotations: {leaf: {position: fridge_a_door_top}}}
  apple: {kind: apple, in: it}
  ada: {kind: human, position: [0, 0, 1], turn: 180, mind: planner, goal: (holding ada apple)}
"""


@pytest.mark.parametrize("is_drafted", [False, True])
def test_an_agent_takes_something_from_the_kaykit_fridge(tmp_path, command, instant, is_drafted):
    model = outside("models/assets/kaykit_restaurant/fridge_A.gltf")
    if is_drafted:
        assert command("new", "kind", tmp_path / "cooler", "--from", model).status == 0
    else:
        write(tmp_path, "cooler.yaml", FRIDGE.replace("MODEL", json.dumps(str(model))))
    assert len((tmp_path / "cooler.yaml").read_text().splitlines()) < 30
    world = afford.load(world_file(tmp_path, SNACK), instant=instant, uses=[model.parent])
    shut = numbers(world, "leaf")
    assert world.run(60)
    world.run(1)
    assert numbers(world, "leaf")[2] > shut[2] + 0.25


def test_a_draft_hangs_double_doors_outwards_and_takes_their_handles_along(
    tmp_path, command, build
):
    cabinet = obj_of(
        Door_Frame=((-0.4, 0, -0.3), (0.4, 1, 0.3)),
        Door_L=((-0.4, 0, 0.3), (0, 1, 0.32)),
        Door_R=((0, 0, 0.3), (0.4, 1, 0.32)),
        Door_R_Handle=((0.02, 0.4, 0.32), (0.04, 0.6, 0.34)),
    )
    assert (
        command(
            "new", "kind", tmp_path / "press", "--from", write(tmp_path, "a.obj", cabinet)
        ).status
        == 0
    )
    nodes = ("door_frame", "door_l", "door_r", "door_r_handle")
    spots = ", ".join(f"{node}_at: {{position: {node}}}" for node in nodes)
    item = f"{{kind: press, position: [0, 0, 0], semantic: {{annotations: {{{spots}}}}}}}"
    world = build(f"uses: [press.yaml]\nitems:\n  it: {item}")
    world.apply("(not (closed it))")
    world.run()
    found = [numbers(world, f"{node}_at")[::2] for node in nodes]
    wanted = [(0, -0.02), (-0.43, 0.49), (0.43, 0.49), (0.48, 0.65)]
    assert found == [pytest.approx(each, abs=0.02) for each in wanted]


def test_a_draft_keeps_the_pivot_of_a_door_that_drops(tmp_path, command):
    command(
        "new",
        "kind",
        tmp_path / "a",
        "--from",
        outside("models/assets/kaykit_restaurant/oven.gltf"),
    )
    assert "position: [0, 0, 0], joint: {hinge: x}" in (tmp_path / "a.yaml").read_text()


def test_a_draft_plays_a_models_clips(tmp_path, command):
    model = outside("models/gltf/Fox.glb")
    out = command("new", "kind", tmp_path / "fox", "--from", model).out
    assert f"--uses {model.parent}" in out
    assert command("check", tmp_path / "fox.yaml", "--uses", model.parent)[::2] == (0, "")
    paw = "semantic: {annotations: {paw: {position: b_righthand_08}}}"
    text = f"uses: [fox.yaml]\nitems:\n  it: {{kind: fox, {paw}}}\n  ada: {{kind: human}}"
    world = afford.load(world_file(tmp_path, text), instant=True, uses=[model.parent])
    assert 1 < numbers(world, "size")[2] < 2
    assert world.join("ada").act("it", "play", "walk").ok
    track = {world.run(0.1) and numbers(world, "paw") for _ in range(5)}
    assert len(track) == 5


def test_inspect_lists_a_models_nodes_and_bounds(tmp_path, command):
    path = write(tmp_path, "locker.obj", LOCKER)
    found = json.loads(command("inspect", path, "--json").out)
    assert (found["triangles"], found["bounds"]) == (24, [[80, -27, 10], [120, 25, 190]])
    assert "locker_door  (12 triangles)" in command("inspect", path).out
