"""Builds a Kind from a definition that has been merged with its parents'."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import replace

from afford.errors import AffordError, Source, Where
from afford.formats.document import Node
from afford.formats.fields import Context
from afford.formats.formulas import DialectFor, Formulas
from afford.formats.functions import build_access
from afford.formats.knowledge import read_laws, read_ontologies
from afford.formats.scenes import build_scene
from afford.formats.schema import KIND_FILE
from afford.logic.formula import Atom, Rule
from afford.logic.operators import read_rule_parts
from afford.logic.sexpr import read_one
from afford.logic.theory import IS_A
from afford.model.builtins import AGENT, ANY_ITEM, LAW, OBJECT, PLACE
from afford.model.extensions import ANNOTATION_CLASSES
from afford.model.kind import Annotation, BodyTraits, Kind, Sensors


def build_kind(
    name: str,
    ancestry: tuple[str, ...],
    class_path: str,
    taxonomy: Sequence[Atom],
    merged: Node,
    dialect_for: DialectFor,
    where: Where | None,
) -> Kind:
    parameters = merged.get("parameters", {})
    node = KIND_FILE.read(merged, Context(KIND_FILE, parameters), name)
    formulas, semantic, physical = (
        Formulas(dialect_for, parameters),
        node["semantic"],
        node["physical"],
    )
    scene, carriers = build_scene(physical, formulas), node.get("carriers", 1)
    accesspoints, functions = build_access(node["access"], scene, formulas, carriers)
    facts, values = formulas.starting_state(semantic["facts"], semantic["values"])

    body = None
    if node["body"].value is not None:
        sensors = Sensors(**node["body"].get("sensors", {}))
        body = BodyTraits(**{**node.get("body"), "sensors": sensors})
    roles = [body is not None, PLACE in ancestry, physical.get("doorway", False), LAW in ancestry]
    if sum(roles) > 1:
        raise AffordError(f"{name} can be only one of a body, a place, a doorway and a law", where)
    sort = AGENT if body else next((s for s in (PLACE, LAW) if s in ancestry), OBJECT)

    kind = Kind(
        name,
        tuple(dict.fromkeys([*ancestry, sort, ANY_ITEM])),
        class_path,
        fingerprint="",
        meaning="",
        about=node.get("about", "").strip(),
        words=semantic.get("words", ()),
        carriers=carriers,
        scene=scene,
        solid=physical.get("solid", True),
        is_doorway=physical.get("doorway", False),
        body=body,
        facts=facts,
        values={target: value for target, value in values.items() if value is not None},
        hidden=frozenset(semantic.get("hidden", ())),
        rules=tuple(_rules(semantic["derived"], formulas)),
        annotations=tuple(_annotation(*entry) for entry in semantic["annotations"].entries()),
        accesspoints=accesspoints,
        functions=functions,
        laws=tuple(read_laws(node["laws"], formulas, carriers)),
        ontologies=read_ontologies(node, formulas),
        taxonomy=(*taxonomy, *([] if name == sort else [Atom(IS_A, (name, sort))])),
        where=where,
    )
    meaning = _meaning(kind)
    shape = [node.get("physical"), body, accesspoints, [function.steps for function in functions]]
    return replace(kind, meaning=meaning, fingerprint=hashed(meaning, *shape))


def hashed(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:20]


def _meaning(kind: Kind) -> str:
    functions = [
        (f.accesspoint.name, f.about, f.args, f.class_name, f.action) for f in kind.functions
    ]
    described = kind.name, kind.lineage, kind.class_path, kind.about, kind.words, kind.carriers
    annotated = [annotation.name for annotation in kind.annotations]
    state = kind.facts, kind.values, sorted(kind.hidden), kind.rules, kind.laws, kind.ontologies
    return hashed(described, functions, annotated, state, [look.when for look in kind.scene.looks])


def _rules(derived: Node, formulas: Formulas) -> Iterator[Rule]:
    for head, body in derived.entries():
        predicate = read_one(Source("<formula>", head, body.start))
        yield read_rule_parts(predicate, formulas.group(body), formulas.reader(body))


def _annotation(name: str, node: Node) -> Annotation:
    args = []
    for arg in node:
        if len(arg.value) != 1:
            raise AffordError(
                "an annotation's argument is one class and its setting, such as `- value: level`",
                arg.where,
            )
        ((class_name, setting),) = arg.entries()
        args.append((ANNOTATION_CLASSES.get(class_name, setting.start), setting.plain()))
    return Annotation(name, tuple(args), node.start)
