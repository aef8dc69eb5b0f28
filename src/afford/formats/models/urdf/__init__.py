"""Reads URDF. Each link and each joint is a node, in the pose in which all joints are at 0."""

from __future__ import annotations

from collections import defaultdict
from pathlib import Path

from afford.errors import suggest
from afford.formats.interchange.safe_xml import Element
from afford.formats.models.asset import Asset, ModelNode
from afford.formats.models.hierarchy import Hierarchy
from afford.formats.models.markup import Markup, every
from afford.formats.models.opening import Opener
from afford.formats.models.urdf.joints import SORTS, Joint, joint_of, layer_of
from afford.formats.models.urdf.visuals import Visuals, origin_of
from afford.space.frames import Frame

_RIGID = ("fixed", "floating", "planar", "spherical")


def read(path: Path, opener: Opener) -> Asset:
    file = Markup(opener.source(path))
    links = _links(file)
    leaving, roots = _tree(file, links)
    hierarchy, visuals, joints = Hierarchy(), Visuals(file, path, opener), list[Joint]()
    names = {spelled: hierarchy.names.unique(spelled, "link") for spelled in links}
    waiting: list[tuple[str, str | None, Frame]] = [(root, None, Frame()) for root in roots]
    for link, parent, frame in waiting:
        node = ModelNode(names.pop(link), parent, frame, tuple(visuals.meshes(links[link])), link)
        hierarchy.add(node, file.where(links[link]))
        for element, child in leaving[link]:
            spelled, turn, where = file.needed(element, "name"), Frame(), file.where(element)
            name = hierarchy.names.unique(spelled, "joint")
            if (sort := _sort(file, element)) in SORTS:
                joints.append(joint_of(file, element, name))
                turn = joints[-1].turn
            elif sort != "fixed":
                opener.warn(f"the {sort} joint '{spelled[:80]}' is taken as fixed", where)
            placed = origin_of(file, element).compose(turn)
            hierarchy.add(ModelNode(name, node.name, placed, spelled=spelled), where)
            waiting.append((child, name, turn.inverse))
    for link in names:
        raise file.fault(links[link], f"the joints above the link '{link[:80]}' form a loop")
    return Asset(hierarchy.nodes, up="z", layer=layer_of(joints) if joints else {})


def _links(file: Markup) -> dict[str, Element]:
    links: dict[str, Element] = {}
    for macro in (each for each in file.elements() if "xacro" in str(each.tag)):
        raise file.fault(macro, "this is xacro, whose macros are not run. Expand it to URDF first.")
    for link in every(file.expect_root("robot"), "link"):
        if links.setdefault(name := file.needed(link, "name"), link) is not link:
            raise file.fault(link, f"there are two links named '{name[:80]}'")
    if not links:
        raise file.fault(file.root, "a <robot> needs a <link>")
    return links


def _tree(
    file: Markup, links: dict[str, Element]
) -> tuple[dict[str, list[tuple[Element, str]]], list[str]]:
    """The joints that leave each link, with their children, and the links that are no child."""
    leaving, roots = defaultdict(list), dict.fromkeys(links)
    for joint in every(file.root, "joint"):
        ends = [file.child(joint, tag) for tag in ("parent", "child")]
        parent, child = names = [file.needed(end, "link") for end in ends]
        for end, name in zip(ends, names, strict=True):
            if name not in links:
                raise file.fault(end, f"unknown link '{name[:80]}'. {suggest(name, links)}")
        if child not in roots:
            raise file.fault(joint, f"the link '{child[:80]}' is the child of two joints")
        del roots[child]
        leaving[parent].append((joint, child))
    return leaving, list(roots)


def _sort(file: Markup, joint: Element) -> str:
    if (sort := file.needed(joint, "type")) not in (*SORTS, *_RIGID):
        advice = suggest(sort, [*SORTS, *_RIGID])
        raise file.fault(joint, f"unknown type of joint '{sort[:40]}'. {advice}")
    return sort
