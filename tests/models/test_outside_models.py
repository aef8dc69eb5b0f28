"""Other people's files, against what other readers made of them."""

import csv
import json

import numpy as np
import pytest
import trimesh

import afford
from afford.formats.foreign import is_model

from modelling import Read
from support import outside


@pytest.fixture(scope="module")
def models():
    return outside("models")


def test_every_model_loads_as_a_kind(models):
    paths = list(filter(is_model, models.rglob("*")))
    sizes = [max(afford.read_kind(path, uses=[models]).scene.bounds.size) for path in paths]
    assert (len(sizes) > 90, min(sizes) > 0) == (True, True)


def test_bounds_match_the_confirmed_references(models, command):
    with (models / "reference.tsv").open(encoding="utf-8") as file:
        rows = [r for r in csv.DictReader(file, delimiter="\t") if "UNCONFIRMED" not in r["note"]]
    assert len(rows) > 40
    for row in rows:
        found = json.loads(command("inspect", models / row["file"], "--json", "--uses", models).out)
        wanted = np.array([[row[end + axis] for axis in "xyz"] for end in ("min", "max")], float)
        size = np.ptp(wanted, axis=0).max()
        assert np.array(found["bounds"]) == pytest.approx(wanted, abs=size / 100), row["file"]
        if row["note"].startswith("clips="):
            assert (found["triangles"], f"clips={len(found['clips'])}") == (
                int(row["triangles"]),
                row["note"],
            )


def test_each_x3d_agrees_with_its_vrml(models):
    lamp = next(models.rglob("*DeskLamp.x3d"))
    pairs = [(path, path.with_suffix(".wrl")) for path in models.rglob("*.x3d")]
    pairs += [(lamp, path) for path in models.rglob("*DeskLamp*")]
    assert len(pairs) > 25
    for pair in pairs:
        first, second = (Read(path, [models]) for path in pair)
        assert first.triangles() == pytest.approx(second.triangles(), abs=1e-3), pair
        assert [c.tracks for c in first.asset.clips] == [c.tracks for c in second.asset.clips], pair
        assert first.asset.layer.get("triggers") == second.asset.layer.get("triggers"), pair


@pytest.mark.parametrize("name", ["6DonutPrototype", "7DonutExternalPrototype"])
@pytest.mark.parametrize("suffix", ["x3d", "wrl"])
def test_the_donuts_warn_of_their_script(models, name, suffix):
    read = Read(models / f"x3d/Chapter31Prototypes/Figure31_{name}.{suffix}", [models])
    (warning,) = (line for line in read.warnings.splitlines() if "the node Script" in line)
    path, line, _ = warning.partition(": warning")[0].rsplit(":", 2)
    assert "Script" in (models / path).read_text("utf-8").splitlines()[int(line) - 1]


@pytest.mark.parametrize("pattern", ["*.obj", "*.stl", "*.dae"])
def test_triangles_agree_with_trimesh(models, pattern):
    paths = sorted(models.rglob(pattern))[:4]
    assert paths
    for path in paths:
        ours, theirs = Read(path), trimesh.load_mesh(path, process=False)
        volume = np.linalg.det(theirs.triangles).sum() / 6
        assert (ours.area(), ours.volume()) == pytest.approx((theirs.area, volume), 1e-4)
        assert theirs.bounds.ravel().tolist() == ours.bounds()


def test_a_package_needs_its_folder_allowed(models, command):
    path = models / "urdf/urdf_tutorial/urdf/07-physics.urdf"
    status, _, err = command("inspect", path)
    assert (status, "package://" in err, "--uses" in err) == (2, True, True)
    assert sum(bool(m.paint.texture) for m in Read(path, [path.parent.parent]).meshes) == 4
