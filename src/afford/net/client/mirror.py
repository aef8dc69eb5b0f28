"""A mind's copy of what its body perceives, kept up from the server's updates."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NamedTuple

from afford.body.manual import ArgumentManual, FunctionManual, Manual, formal
from afford.knowledge.net import Net
from afford.knowledge.reasoner import Reasoner
from afford.knowledge.runtime import UNIVERSE, Fact
from afford.knowledge.table import Table
from afford.logic.formula import Rule, Term
from afford.model.builtins import RULES
from afford.net.protocol import state
from afford.net.protocol.trees import from_tree


class Known(NamedTuple):
    manual: Manual
    lineage: tuple[str, ...]


class Snapshot(NamedTuple):
    """Never changed, so a percept can keep it. `revision` differs whenever the rest does."""

    items: dict[str, Known]
    facts: dict[Fact, Any]
    revision: int


class Mirror:
    def __init__(self) -> None:
        self.now = Snapshot({}, {}, 0)
        self._kinds: dict[int, Known] = {}
        self._reasoners: dict[tuple[Rule, ...], Reasoner] = {}

    def clear(self) -> None:
        self.now = Snapshot({}, {}, self.now.revision + 1)

    def apply(self, update: state.Update) -> None:
        self._kinds.update((kind.number, _known(kind)) for kind in update.kinds)
        items, facts = self.now.items.copy(), self.now.facts.copy()
        items.update((item.name, self._kinds[item.kind]) for item in update.items)
        for name in update.gone:
            del items[name]
        for fact, value in update.facts:
            if value is None:
                del facts[fact]
            else:
                facts[fact] = from_tree(value)
        self.now = Snapshot(items, facts, self.now.revision + 1)

    def net_of(self, snapshot: Snapshot, symbols: Iterable[Term], is_spatial: bool) -> Net:
        """Rows go in sorted, so that no plan depends on the order in which updates came."""
        tables: dict[str, dict[Any, Any]] = {UNIVERSE: {(symbol,): True for symbol in symbols}}
        rules = dict.fromkeys(RULES if is_spatial else ())
        for name, (manual, lineage) in sorted(snapshot.items.items()):
            key, _, own_rules = formal(manual)
            if key not in tables:
                rules.update(dict.fromkeys(own_rules))
            # The items that stand for a PDDL domain and its body are no objects of it.
            for predicate in (key, *((UNIVERSE, *lineage) if lineage else ())):
                tables.setdefault(predicate, {})[name,] = True
        for key, row in sorted(snapshot.facts, key=str):
            tables.setdefault(key, {})[row] = snapshot.facts[key, row]
        if tuple(rules) not in self._reasoners:
            self._reasoners[tuple(rules)] = Reasoner(rules)
        net = Net(self._reasoners[tuple(rules)])
        # Derived facts are perceived like any other, not worked out again from a part of the world.
        net.update((key, Table(tables.get(key, {}))) for key in (*tables, *net.reasoner.groups))
        net.revision = snapshot.revision
        return net


def _known(kind: state.Kind) -> Known:
    trees = kind.formal
    assert trees is not None
    functions = {
        f.name: FunctionManual(
            f.name,
            f.accesspoint,
            f.function_class,
            f.about,
            tuple(ArgumentManual(arg.name, arg.type, arg.choices) for arg in f.args),
            f.requires,
            f.effect,
            from_tree(trees.actions.get(f.name)),
        )
        for f in kind.functions
    }
    described = kind.name, kind.kinds, kind.class_path, kind.about, kind.words, kind.hidden
    return Known(Manual(*described, functions, from_tree(trees.rules), trees.key), trees.lineage)
