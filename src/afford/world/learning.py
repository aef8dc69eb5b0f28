"""Admits kinds to a world: their names, their rules, their symbols and their manuals."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace

from afford.body.manual import ArgumentManual, FunctionManual, Manual
from afford.knowledge.reasoner import Reasoner
from afford.logic.formula import Atom, Formula, Rule, value_key
from afford.logic.rewrite import names_in
from afford.logic.theory import HAS_LEX, IS_A, Law, general_key
from afford.model.builtins import ANY_ITEM, RULES
from afford.model.declaring import extended
from afford.model.kind import Kind
from afford.model.ontology import Ontology
from afford.model.uses import Use, kind_uses, ontology_uses
from afford.world.concepts import add_symbols, install, state
from afford.world.stage import Setting, Stage


def learn(stage: Stage, kind: Kind) -> None:
    """Adds a kind to the catalog. Call it inside a change, which a clash undoes."""
    catalog, kinds = stage.setting.catalog.learn(kind, stage.setting.lexicon.names("kind"))
    stage.setting = replace(stage.setting, catalog=catalog)
    admit(stage, kinds, ontologies=kind.ontologies)


def admit(
    stage: Stage,
    kinds: Iterable[Kind] = (),
    uses: Iterable[Use] = (),
    formulas: Sequence[Formula] = (),
    ontologies: Iterable[Ontology] = (),
) -> None:
    """Admits kinds with concepts and other uses of names, so that all are checked as one."""
    setting = stage.setting
    new = list({k.meaning: k for k in kinds if k.meaning not in setting.manuals}.values())
    if new:
        stage.setting = replace(
            setting,
            manuals={**setting.manuals, **{kind.meaning: manual_of(kind) for kind in new}},
            hidden=setting.hidden.union(*(kind.hidden for kind in new)),
            rules=tuple(dict.fromkeys([*setting.rules, *(r for kind in new for r in kind.rules)])),
        )
    if not setting.theory.relations:
        return  # In a PDDL world no name has a built-in meaning.
    fresh: list[Ontology] = []
    for ontology in (*ontologies, *(each for kind in new for each in kind.ontologies)):
        fresh += [ontology] if ontology not in (*setting.ontologies, *fresh) else []
    every_use = [*(use for kind in new for use in kind_uses(kind)), *uses]
    every_use += [use for ontology in fresh for use in ontology_uses(ontology)]
    _add_names(stage, every_use, [*(f for kind in new for f in kind_formulas(kind)), *formulas])
    if new or fresh or stage.setting.lexicon is not setting.lexicon:
        _reason_afresh(stage, fresh, [law for kind in new for law in kind.laws_in_force], setting)
    for fact in dict.fromkeys(fact for kind in new for fact in kind.taxonomy):
        stage.net.put(general_key(HAS_LEX) if fact.predicate == HAS_LEX else IS_A, fact.args)
    for ontology in fresh:
        install(stage, ontology)


def add_rules(stage: Stage, rules: Sequence[Rule]) -> None:
    before = stage.setting
    stage.setting = replace(before, rules=(*before.rules, *rules))
    _reason_afresh(stage, (), (), before)


def _add_names(stage: Stage, uses: Iterable[Use], formulas: Iterable[Formula]) -> None:
    setting = stage.setting
    lexicon = setting.lexicon.extended(uses)
    if lexicon is not setting.lexicon:
        stage.setting = replace(setting, lexicon=lexicon)
    add_symbols(stage, (name for formula in formulas for name in names_in(formula)))


def _reason_afresh(
    stage: Stage, ontologies: Sequence[Ontology], laws: Sequence[Law], before: Setting
) -> None:
    """Facts that were stated before their relation had traits are stated again, under them."""
    setting, net = stage.setting, stage.net
    theory = extended(setting.theory, ontologies, laws, setting.lexicon)
    stage.setting = replace(setting, theory=theory, ontologies=(*setting.ontologies, *ontologies))
    if (setting.rules, theory) == (before.rules, net.reasoner.theory):
        return
    reasoner = Reasoner((*RULES * setting.spatial, *setting.rules), theory=theory)
    declared = [r for name, r in theory.relations.items() if name not in before.theory.relations]
    keys = [key for relation in declared for key in (relation.name, relation.inverse) if key]
    keys += [
        value_key(name) for name in theory.value_types if name not in before.theory.value_types
    ]
    stated = [(key, row, value) for key in keys for row, value in net[key].rows.items()]
    for key, row, _ in stated:
        net.put(key, row, None)
    net.use_reasoner(reasoner)
    for key, row, value in stated:
        state(net, key, row, value)


def kind_formulas(kind: Kind) -> list[Formula]:
    texts = Atom("", tuple(value for value in kind.values.values() if isinstance(value, str)))
    return [*kind.facts, *kind.manual_formulas, texts]


def manual_of(kind: Kind) -> Manual:
    functions = {
        function.name: FunctionManual(
            function.name,
            function.accesspoint.name,
            function.class_name,
            function.about,
            tuple(ArgumentManual(str(a.var[1:]), a.type_name, a.choices) for a in function.args),
            str(function.requires),
            str(function.effect),
            None if any(arg.is_open for arg in function.args) else function.action,
        )
        for function in kind.functions
    }
    kinds = tuple(name.removeprefix(":") for name in kind.lineage if name != ANY_ITEM)
    return Manual(
        kind.name,
        kinds,
        kind.class_path,
        kind.about,
        kind.words,
        tuple(sorted(kind.hidden)),
        functions,
        kind.rules,
        kind.manual_key,
        kind.laws_in_force,
    )
