"""Reads kinds from files that are not YAML: models, exported GLB and smart-object XML."""

from __future__ import annotations

from pathlib import Path

from afford.errors import Where
from afford.formats import models
from afford.formats.document import Node, from_python
from afford.formats.files import FileSource, Sandbox
from afford.formats.schema import FORMAT_VERSION
from afford.logic.sexpr import NAME, slug


def is_model(path: Path) -> bool:
    return Path(path.name.lower().removesuffix(".gz")).suffix in models.SUFFIXES


def kind_name_for(path: Path) -> str:
    name = slug(Path(path.name.removesuffix(".gz")).stem)
    return name if NAME.fullmatch(name) else f"model_{name.encode('ascii', 'ignore').decode()}"


def foreign_kinds(path: Path, sandbox: Sandbox) -> list[Node] | None:
    """The file's own kind, and then any that came with it. None for any other sort of file."""
    if path.suffix.lower() == ".xml" and path.is_file():
        from afford.formats import smart_objects

        if smart_objects.is_smart_object(path):
            return [smart_objects.read_smart_object(path, sandbox)]
    if not is_model(path):
        return None
    if path.suffix.lower() == ".glb" and path.is_file():
        from afford.formats import packing

        if unpacked := packing.unpack(path, sandbox):
            return unpacked
    physical = {"parts": {"model": {"model": path.name}}}
    document = {"afford": FORMAT_VERSION, "kind": kind_name_for(path), "physical": physical}
    return [from_python(document, Where(FileSource(str(path), "", None, path, sandbox), 0))]
