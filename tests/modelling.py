"""Small models for tests, and ways to measure what has been read of them."""

import base64
import io
import json

import numpy as np
import pytest
from PIL import Image

import afford
from afford.formats.files import Sandbox
from afford.formats.models.opening import Opener
from afford.formats.models.survey import bounds_in, frames_in

TRIANGLE = np.array([[0, 0, 0], [1, 0, 0], [0, 2, 0]], "<f4")
VRML = "#VRML V2.0 utf8\n"
_COMPONENTS = {"<u1": 5121, "|u1": 5121, "<i2": 5122, "<u2": 5123, "<f4": 5126}
_TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}


class Read:
    """A model as its reader gives it."""

    def __init__(self, path, uses=()):
        opener = Opener(Sandbox(path, uses))
        self.asset = opener.model(path)
        self.warnings = "\n".join(opener.warnings)
        self.nodes = {node.name: node for node in self.asset.nodes}
        self.meshes = [mesh for node in self.asset.nodes for mesh in node.meshes]

    def bounds(self, node=""):
        return pytest.approx(np.ravel(bounds_in(self.asset)[node]).tolist(), abs=1e-4)

    def triangles(self):
        """The corners of all that are shown, in the model's own space."""
        frames, shown = frames_in(self.asset), bounds_in(self.asset)
        return np.vstack(
            [
                mesh.resting[mesh.indices] @ np.array(frames[name][:3]) + frames[name].position
                for name, node in self.nodes.items()
                for mesh in node.meshes
                if mesh.triangles and name in shown
            ]
        )

    def area(self):
        a, b, c = self.triangles().transpose(1, 0, 2)
        return np.linalg.norm(np.cross(b - a, c - a), axis=1).sum() / 2

    def volume(self):
        """It is right only if the surface is closed, and faces outwards."""
        return np.linalg.det(self.triangles()).sum() / 6


def saved(folder, name, data):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data.encode() if isinstance(data, str) else data)
    return path


def refusal(path, uses=()):
    with pytest.raises(afford.AffordError) as caught:
        afford.read_kind(path, uses=uses)
    return str(caught.value)


def png(*colors):
    """One column of pixels, from the top."""
    image = Image.new("RGB", (1, len(colors)))
    image.putdata(colors)
    image.save(data := io.BytesIO(), "PNG")
    return data.getvalue()


def data_uri(data):
    return f"data:application/octet-stream;base64,{base64.b64encode(data).decode()}"


class Gltf(dict):
    """It starts as one node with one triangle."""

    def __init__(self, positions=TRIANGLE):
        super().__init__(asset={"version": "2.0"}, bufferViews=[], accessors=[])
        self.buffer = b""
        self.primitive = {"attributes": {"POSITION": self.accessor(positions)}}
        self |= {"meshes": [{"primitives": [self.primitive]}], "nodes": [{"name": "it", "mesh": 0}]}

    def view(self, data, **keys):
        self.buffer += b"\0" * (-len(self.buffer) % 4)
        span = {"buffer": 0, "byteOffset": len(self.buffer), "byteLength": len(data)}
        self["bufferViews"].append(span | keys)
        self.buffer += data
        return len(self["bufferViews"]) - 1

    def accessor(self, rows, sort=None, **keys):
        rows = np.array(rows, sort or "<f4").reshape(len(rows), -1)
        form = {"componentType": _COMPONENTS[rows.dtype.str], "type": _TYPES[rows.shape[1]]}
        entry = {"bufferView": self.view(rows.tobytes()), "count": len(rows)}
        self["accessors"].append(entry | form | keys)
        return len(self["accessors"]) - 1

    def save(self, folder, uri=None):
        buffers = [{"byteLength": len(self.buffer), "uri": uri or data_uri(self.buffer)}]
        return saved(folder, "it.gltf", json.dumps(self | {"buffers": buffers}))


def numbers(world, name, count=3, item="it"):
    """Those of an annotation or trait."""
    (found,) = world.query(f"({name} {item} {' '.join(f'?v{n}' for n in range(count))})")
    return tuple(found.values())
