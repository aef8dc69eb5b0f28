"""Reads the smart-object XML of the paper on action semantics as a kind's document."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from afford.errors import log
from afford.formats.document import Node, from_python
from afford.formats.files import Sandbox
from afford.formats.interchange.safe_xml import Element, tag_of
from afford.formats.models.asset import Names
from afford.formats.models.markup import Markup, every
from afford.formats.models.opening import Opener
from afford.formats.schema import FORMAT_VERSION
from afford.formats.smart_objects.physical import Physical, matrix_in
from afford.formats.smart_objects.semantics import Semantics
from afford.space.frames import ORIGIN, Frame

_GROUPS = ("vhdHObjectProperty", "hobjObjectoid", "hobjGroup")


def read_smart_object(path: Path, sandbox: Sandbox) -> Node:
    """The world places an item, so of the object's own place only the attitude is applied."""
    opener = Opener(sandbox)
    file = Markup(opener.source(path))
    whole = next(file.root.iter("{*}hobjObjectoid"), file.root)
    name = Names().unique(file.root.get("name") or whole.get("name") or path.stem, "smart")
    placed = matrix_in(file, whole)
    physical, semantics = Physical(file, path, opener), Semantics(file, opener)
    for element, frame in _contents(file, whole, placed._replace(position=ORIGIN)):
        if (tag := tag_of(element)) == "hobjVisualGeometry":
            physical.add_geometry(element, frame)
        elif tag == "hobjAttributeSet":
            physical.add_points(element, frame)
            semantics.add(element)
        elif tag != "hobjMatrix":
            opener.warn(f"<{tag}> is left out: it is unknown or not supported", file.where(element))
    for other in (each for each in file.root.iter("{*}hobjObjectoid") if each is not whole):
        opener.warn("only the first object is read. Give this its own file.", file.where(other))
    document = {
        "afford": FORMAT_VERSION,
        "kind": name,
        "physical": physical.finished(),
        "semantic": {"facts": semantics.facts, "values": {"original_position": placed.position}},
        "access": semantics.access(is_grasped=bool(physical.hands)),
    }
    for warning in opener.warnings if path not in sandbox.models else ():
        log.warning(warning)
    sandbox.models[path] = opener.files
    return from_python(document, file.where(file.root))


def _contents(file: Markup, group: Element, frame: Frame) -> Iterator[tuple[Element, Frame]]:
    """What is in a group and in those below it, each with the frame of its own group."""
    waiting = [(child, frame) for child in reversed(group)]
    while waiting:
        element, frame = waiting.pop()
        if tag_of(element) not in _GROUPS:
            yield element, frame
        elif tag_of(element) == "hobjGroup":
            inner = frame.compose(matrix_in(file, element))
            waiting += [(child, inner) for child in reversed(list(every(element, "*")))]
