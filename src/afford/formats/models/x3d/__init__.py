"""Reads X3D, in XML or the classic encoding, and VRML97."""

from __future__ import annotations

from pathlib import Path

from afford.formats.models.asset import Asset
from afford.formats.models.opening import Opener
from afford.formats.models.x3d.documents import Documents
from afford.formats.models.x3d.expansion import Expansion
from afford.formats.models.x3d.parts import Parts
from afford.formats.models.x3d.vocabulary import complaint_about


def read(path: Path, opener: Opener) -> Asset:
    documents = Documents(opener)
    scene = Expansion(documents, path)
    for node in scene.nodes:
        if complaint := complaint_about(node):
            documents.warn(complaint, node.where)
    return Asset(Parts(scene, documents).model_nodes())
