"""Gives each engine exactly the items that have what it needs, and makes it a concept."""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from typing import Any

from afford.errors import AffordError, Source
from afford.knowledge.inheritance import Heir
from afford.knowledge.net import Edit
from afford.logic.formula import And, Atom, Compare, Formula, Param, Row, Rule, Var
from afford.logic.reader import Reader
from afford.logic.rewrite import literals_in
from afford.logic.sexpr import read_one
from afford.logic.theory import HAS_FEATURE, INST_OF, public_key
from afford.model.builtins import AGENT, ANY_ITEM, ENGINE, ENGINE_HAS, ENGINE_NEEDS, SELF
from afford.model.extensions import ENGINES, Engine, ItemView
from afford.model.uses import condition_uses
from afford.world import filters
from afford.world.changes import edit, watchers_of
from afford.world.handles import ItemHandle, apply_text
from afford.world.learning import add_rules, admit
from afford.world.stage import Stage

_WALKING = "walking", Atom(AGENT, (SELF,))
_WHICH = Var("?engine")


class Running:
    """One engine in one world. It is also the Tick that the engine is given."""

    def __init__(self, stage: Stage, name: str, make: Callable[[], Engine]) -> None:
        self.name = name
        self.engine = make()
        self.seconds = 0.0
        self.needs = _needs(stage, name, self.engine)
        self._stage = stage
        self._make = make
        self._items: dict[str, ItemView] = {}

    @property
    def items(self) -> list[ItemView]:
        return list(self._items.values())

    @property
    def is_busy(self) -> bool:
        """Whether time must pass tick by tick for it."""
        return bool(self._items) and type(self.engine).tick is not Engine.tick

    def start(self) -> None:
        watchers = watchers_of(self._stage)
        self._watch = watchers.add(And((Atom(ANY_ITEM, (SELF,)), self.needs)), self._match)
        watchers.later(functools.partial(self._match, list(self._watch.answers.rows), []))

    def fork(self, twin: Stage) -> Running:
        return Running(twin, self.name, self._make)

    def note(self, edits: Sequence[Edit]) -> None:
        """Tells of the items that it had before the change, still has, and that have changed."""
        net, named = self._stage.net, {term for edit in edits for term in edit.row}
        for key, row, _, _ in edits:
            heirs = net[public_key(key)] if public_key(key) in net.reasoner.stated else None
            if isinstance(heirs, Heir):
                named.update(heirs.affected(row[:1])[1])
        members = self._watch.answers.rows
        changed = {(term,) for term in named if (term,) in members}.difference(self._watch.newest)
        for name in sorted(str(row[0]) for row in changed):
            watchers_of(self._stage).later(functools.partial(self._changed, name))

    def propose(self, item: str, name: str, value: Any) -> None:
        filters.propose(self._stage, item, name, value, self.name)

    def apply(self, effect: str, /, **bindings: Any) -> None:
        with edit(self._stage):
            apply_text(self._stage, effect, bindings)

    def _match(self, added: list[Row], removed: list[Row]) -> None:
        for name in sorted(str(row[0]) for row in removed):
            del self._items[name]
            self.engine.leave(name)
        for name in sorted(str(row[0]) for row in added):
            self._items[name] = ItemHandle(self._stage, name)
            self.engine.enter(self._items[name])

    def _changed(self, name: str) -> None:
        self.engine.change(self._items[name])


def install(stage: Stage) -> None:
    """Call it inside the change that opens the world, and `start` after it."""
    stage.engines = tuple(Running(stage, name, make) for name, make in ENGINES.items())
    described = [_WALKING, *((running.name, running.needs) for running in stage.engines)]
    rules = []
    for name, needs in described:
        admit(stage, uses=condition_uses(needs))
        stage.net.put(INST_OF, (name, ENGINE))
        for atom in (atom for atom, is_wanted in literals_in(needs) if is_wanted):
            feature = atom.args[1] if atom.predicate == HAS_FEATURE else atom.predicate
            if not isinstance(feature, Var):
                stage.net.put(ENGINE_NEEDS, (name, feature))
        body = And((Compare("=", _WHICH, name), Atom(ANY_ITEM, (SELF,)), needs))
        rules.append(Rule(ENGINE_HAS, (Param(_WHICH), Param(SELF)), body))
    add_rules(stage, rules)


def start(stage: Stage) -> None:
    for running in stage.engines:
        running.start()


def tick(stage: Stage, seconds: float) -> None:
    for running in stage.engines:
        if running.is_busy:
            running.seconds = seconds
            running.engine.tick(running)


def _needs(stage: Stage, name: str, engine: Engine) -> Formula:
    if not isinstance(engine, Engine) or not isinstance(engine.needs, str) or not engine.needs:
        raise AffordError(
            f"the engine '{name}' must be a plugins.Engine whose `needs` is a condition, such as "
            "(collidable ?self)"
        )
    source = Source(f"<needs of the engine {name}>", engine.needs)
    return Reader(stage.setting.catalog.dialect).condition(read_one(source), [SELF])
