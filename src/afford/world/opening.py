"""Sets a stage from a world's description."""

from __future__ import annotations

from collections.abc import Iterator

from afford.errors import AffordError, did_you_mean, nearest, suggest
from afford.knowledge.net import Net
from afford.knowledge.reasoner import Reasoner
from afford.logic.graphs import components
from afford.logic.rewrite import literals_in, names_in
from afford.model.builtins import FLOOR, PLACE, RULES
from afford.model.lexicon import (
    Use,
    condition_uses,
    effect_uses,
    hiding_nothing,
    kind_uses,
    starting_uses,
)
from afford.model.specs import ItemSpec, WorldSpec
from afford.world.english import Phrasebook
from afford.world.learning import admit, kind_formulas
from afford.world.population import add_body, assert_fact, create, give_starting_state, own_formulas
from afford.world.stage import Setting, Stage
from afford.world.walker import Walker


def open_world(spec: WorldSpec, seed: int, walker: Walker | None) -> Stage:
    setting = Setting(
        spec.name, seed, spec.catalog, Phrasebook(), about=spec.about, walker=walker, goal=spec.goal
    )
    stage = Stage(setting, Net(Reasoner(RULES)))
    items = _in_building_order(spec)
    formulas = [*spec.facts, *(f for item in items for f in own_formulas(item))]
    kinds = [*spec.kinds, *(item.kind for item in items)]
    admit(stage, kinds, _own_uses(spec), formulas + ([spec.goal] if spec.goal else []))
    for item in items:
        create(stage, item)
        add_body(stage, item)
    for item in items:
        give_starting_state(stage, item)
    for fact in spec.facts:
        assert_fact(stage, fact)
    return stage


def warnings_about(spec: WorldSpec, stage: Stage) -> list[str]:
    """Names that are required but never made true, and names in goals that stand for nothing."""
    kinds = {kind.meaning: kind for kind in (*spec.kinds, *(item.kind for item in spec.items))}
    uses = [*(use for kind in kinds.values() for use in kind_uses(kind)), *_own_uses(spec)]
    lexicon = stage.setting.lexicon
    found = lexicon.warnings(uses, spec.catalog.names())
    found += [warning for kind in kinds.values() for warning in hiding_nothing(lexicon, kind)]

    sources = [*spec.facts, *(f for kind in kinds.values() for f in kind_formulas(kind))]
    sources += [f for item in spec.items for f in own_formulas(item) if f is not item.goal]
    known = {*stage.items(), *(name for formula in sources for name in names_in(formula))}
    for goal in filter(None, [spec.goal, *(item.goal for item in spec.items)]):
        for atom, _ in literals_in(goal):
            for name in (name for name in names_in(atom) if name not in known):
                advice = did_you_mean(nearest(name, known))
                found.append(f"{atom.where}: warning: nothing here is named '{name}'.{advice}")
                known.add(name)
    return found


def _own_uses(spec: WorldSpec) -> Iterator[Use]:
    for item in spec.items:
        yield from starting_uses(item)
    for fact in spec.facts:
        yield from effect_uses(fact)
    if spec.goal:
        yield from condition_uses(spec.goal)


def _in_building_order(spec: WorldSpec) -> list[ItemSpec]:
    """Places, doorways, what has a position from the floor up, and the rest; bases come first."""
    items = list(spec.items)
    if not any(item.kind.is_place for item in items):
        items.insert(0, spec.catalog.item(FLOOR, {"kind": PLACE}))

    def turn(item: ItemSpec) -> tuple[int, float]:
        if item.kind.is_place or item.kind.is_doorway:
            return int(item.kind.is_doorway), 0
        return (2, item.position[1]) if item.position else (3, 0)

    by_name: dict[str, ItemSpec] = {}
    for item in sorted(items, key=turn):
        if by_name.setdefault(item.name, item) is not item:
            raise AffordError(
                f"'{item.name}' is the name of the open floor. Use another, or add a room.",
                item.where,
            )
    for reference in (reference for item in items for reference in item.references):
        if reference.name not in by_name:
            advice = suggest(reference.name, by_name)
            raise AffordError(f"unknown item '{reference.name}'. {advice}", reference.where)
    needs = {name: [base.name for base in item.references] for name, item in by_name.items()}
    groups = components(needs)
    for group in groups:
        if len(group) > 1 or group[0] in needs[group[0]]:
            raise AffordError(
                f"these items rest on each other: {' -> '.join([*group, group[0]])}. "
                "Give one a `position` instead.",
                by_name[group[0]].references[0].where,
            )
    return [by_name[name] for (name,) in groups]
