"""Says which view answers for each relation or value of which more follows than was stated."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from afford.knowledge.inheritance import InheritedFacts, InheritedValues, Links
from afford.knowledge.table import EMPTY, Table
from afford.knowledge.views import Chains, Flipped, View
from afford.logic.formula import value_key
from afford.logic.theory import INST_OF, IS_A, ITEMS, Theory, general_key, local_key, stated_key


class Recipe(NamedTuple):
    """`make` takes the tables of `keys`, with an empty one for each None."""

    make: Callable[..., View]
    keys: tuple[str | None, ...]

    def view(self, tables: Mapping[str, Table]) -> View:
        return self.make(*(tables[key] if key else EMPTY for key in self.keys))


def recipes(theory: Theory) -> Iterator[tuple[str, Recipe]]:
    for name, relation in theory.relations.items():
        stated = stated_key(name)
        if name == INST_OF or relation.transitive:
            yield name, Recipe(Chains, (stated, stated_key(IS_A) if name == INST_OF else stated))
        elif relation.is_derived:
            own = stated, general_key(name) if relation.inherited else None, relation.negated_by
            yield name, _heir(InheritedFacts, relation.inherited, own)
        if relation.inverse:
            yield relation.inverse, Recipe(Flipped, (name,))
    for name, value_type in theory.value_types.items():
        key = value_key(name)
        if value_type.inherited:
            tables = stated_key(key), local_key(key)
            yield key, _heir(InheritedValues, value_type.inherited, tables)


def _heir(view: Callable[..., View], along: tuple[str, ...], own: tuple[str | None, ...]) -> Recipe:
    links = [stated_key(name) if name in along else None for name in (IS_A, INST_OF)]
    return Recipe(functools.partial(_with_links, view), (*links, ITEMS, *own))


def _with_links(view: Callable[..., View], *tables: Table) -> View:
    return view(Links(*tables[:3]), *tables[3:])
