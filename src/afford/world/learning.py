"""Admits kinds to a world: their names, their rules, their symbols and their manuals."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace

from afford.body.manual import ArgumentManual, FunctionManual, Manual
from afford.knowledge.reasoner import Reasoner
from afford.knowledge.runtime import UNIVERSE
from afford.logic.formula import Atom, Formula
from afford.logic.rewrite import names_in
from afford.model.builtins import ANY_ITEM, RULES
from afford.model.kind import Kind
from afford.model.lexicon import Use, kind_uses
from afford.world.stage import Stage


def learn(stage: Stage, kind: Kind) -> None:
    """Adds a kind to the catalog, or on any clash changes nothing."""
    with stage.change():
        catalog, kinds = stage.setting.catalog.learn(kind, stage.setting.lexicon.names("kind"))
        stage.setting = replace(stage.setting, catalog=catalog)
        admit(stage, kinds)


def admit(
    stage: Stage, kinds: Iterable[Kind], uses: Iterable[Use] = (), formulas: Sequence[Formula] = ()
) -> None:
    """Admits kinds together with other uses of names, so that all are checked as one."""
    setting = stage.setting
    new = list({k.meaning: k for k in kinds if k.meaning not in setting.manuals}.values())
    if new:
        stage.setting = replace(
            setting,
            manuals={**setting.manuals, **{kind.meaning: manual_of(kind) for kind in new}},
            hidden=setting.hidden.union(*(kind.hidden for kind in new)),
            rules=tuple(dict.fromkeys([*setting.rules, *(r for kind in new for r in kind.rules)])),
        )
    if setting.spatial:
        every_use = [*(use for kind in new for use in kind_uses(kind)), *uses]
        admit_uses(stage, every_use, [*(f for kind in new for f in kind_formulas(kind)), *formulas])
        if stage.setting.rules != setting.rules:
            stage.net.use_reasoner(Reasoner((*RULES, *stage.setting.rules)))


def admit_uses(stage: Stage, uses: Iterable[Use], formulas: Iterable[Formula]) -> None:
    setting = stage.setting
    lexicon = setting.lexicon.extended(uses)
    names = dict.fromkeys(name for formula in formulas for name in names_in(formula))
    symbols = [name for name in names if not stage.net.knows_of(name)]
    for symbol in symbols:
        stage.net.put(UNIVERSE, (symbol,))
    if symbols or lexicon is not setting.lexicon:
        stage.setting = replace(setting, lexicon=lexicon, symbols=(*setting.symbols, *symbols))


def kind_formulas(kind: Kind) -> list[Formula]:
    actions = [function.action for function in kind.functions]
    texts = Atom("", tuple(value for value in kind.values.values() if isinstance(value, str)))
    parts = [part for action in actions for part in (action.precondition, action.effect)]
    return [*kind.facts, *(rule.body for rule in kind.rules), *parts, texts]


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
    )
