"""A model is compared, pixel by pixel, with a twin of primitives that is where it should be."""

import pytest
from playwright.sync_api import expect

from browsing import COUNT_DRAWS, blue, overlap, still
from modelling import VRML, Gltf, png, saved

KINDS = """
kinds:
  shown:
    parameters: {file: FILE}
    physical: {parts: {m: {model: $file}}}
  twin:
    parameters: {x: 0, y: 0, height: 1}
    physical: {parts: {m: {box: [1, $height, 0.001], position: [$x, $y, 0], color: "#00f"}}}
items:
  hall: {kind: room, parameters: {size: [4, 4]}}
"""
SQUARE = [[-0.5, 0, 0], [0.5, 0, 0], [0.5, 1, 0], [-0.5, 1, 0]]
BLUE = "appearance Appearance {material Material {diffuseColor 0 0 1}}"


@pytest.fixture
def opened(serve, visit):
    def opened(path, settings="", more=""):
        item = f"  it: {{kind: shown, position: [0, 0, 0], {settings}}}\n{more}"
        served = serve(KINDS.replace("FILE", path.name) + item, paused=True)
        tab = visit(served.links["watch"], COUNT_DRAWS)
        expect(tab.log).to_contain_text("joined")
        tab.page.wait_for_load_state("networkidle")
        return served, tab

    return opened


def assert_is_like_twin(served, tab, **parameters):
    drawn = blue(tab)
    served.inside(served.world.remove, "it")
    served.inside(served.world.spawn, "twin", "it", position=[0, 0, 0], parameters=parameters)
    assert overlap(drawn, blue(tab)) > 0.9


def test_a_texture_is_drawn_the_right_way_up(opened, tmp_path):
    saved(tmp_path, "it.png", png(*[(0, 0, 255)] * 32, *[(255, 0, 0)] * 32))
    saved(tmp_path, "it.mtl", "newmtl a\nmap_Kd -clamp on it.png")
    corners = "".join(f"v {x} {y} 0\nvt {x + 0.5} {y}\n" for x, y, _ in SQUARE)
    path = saved(tmp_path, "it.obj", f"mtllib it.mtl\nusemtl a\n{corners}f 1/1 2/2 3/3 4/4")
    assert_is_like_twin(*opened(path), y=0.5, height=0.5)


def test_a_clip_bends_a_skin(opened, tmp_path):
    file = Gltf(SQUARE)
    file.primitive["mode"] = 6
    file.primitive["attributes"] |= {
        "COLOR_0": file.accessor([[0, 0, 1]] * 4),
        "JOINTS_0": file.accessor([[y, 0, 0, 0] for _, y, _ in SQUARE], "u1"),
        "WEIGHTS_0": file.accessor([[1, 0, 0, 0]] * 4),
    }
    curve = {"input": file.accessor([0, 2]), "output": file.accessor([[0, 0, 0], [0, 1, 0]])}
    channel = {"sampler": 0, "target": {"node": 2, "path": "translation"}}
    file["animations"] = [{"name": "grow", "channels": [channel], "samplers": [curve]}]
    file |= {"skins": [{"joints": [1, 2]}], "nodes": [{"mesh": 0, "skin": 0}, {}, {}]}
    growing = "physical: {motions: {grow: {clip: grow, while: (wet ?self)}}}"
    served, tab = opened(file.save(tmp_path), growing)
    served.apply("(wet it)")
    served.ticks(30)
    assert_is_like_twin(served, tab, height=1.5)


def test_a_urdf_joint_is_drawn_on_its_way(opened, tmp_path):
    robot = """<robot><link name="a"/><link name="b"><visual><origin xyz="0 0 0.5"/>
        <geometry><box size="1 0.001 1"/></geometry><material><color rgba="0 0 1 1"/></material>
        </visual></link><joint name="rail" type="prismatic"><parent link="a"/><child link="b"/>
        <limit lower="0" upper="2"/></joint></robot>"""
    served, tab = opened(saved(tmp_path, "it.urdf", robot))
    served.apply("(assign (rail_target it) 2)")
    served.ticks(60)
    assert_is_like_twin(served, tab, x=1)


def test_text_is_drawn_and_follows_its_field(opened, tmp_path):
    text = f'{VRML}Shape {{geometry DEF Sign Text {{string "<i>" length 1.5}} {BLUE}}}'
    reading = "semantic: {annotations: {says: {field: Sign.string}}}"
    served, tab = opened(saved(tmp_path, "it.wrl", text), reading)
    before = blue(tab)
    served.apply('(assign (sign_string it) "MMMM")')
    assert len(blue(tab)) > 1.5 * len(before) > 0


def test_many_items_cost_one_request_and_can_be_clicked(opened, tmp_path):
    path = saved(tmp_path, "it.wrl", f"{VRML}Shape {{geometry Box {{size 1 2 1}} {BLUE}}}")
    far = (f"  i{n}: {{kind: shown, position: [{n % 4 - 2}, -9, 0]}}\n" for n in range(200))
    _, tab = opened(path, more="".join(far))
    still(tab)
    requests = "performance.getEntriesByType('resource').filter(e => e.name.includes('/assets/'))"
    assert tab.page.evaluate(f"{requests}.length") == 1
    assert int(tab.page.locator("canvas").first.get_attribute("data-draw-calls")) < 10
    tab.button("Nameplates").click()
    tab.click("it", below_top=25)
    expect(tab.inspector).to_contain_text("shown")
