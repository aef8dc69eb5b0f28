"""Gives what a file spells freely a name that a formula can use, and finds the way back."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable

from afford.errors import AffordError, Where
from afford.formats.interchange.notes import Notes
from afford.logic.formula import NUMBER
from afford.logic.reader import KEYWORDS
from afford.logic.sexpr import canonical
from afford.logic.theory import CONTROL, HAS_FEATURE, HAS_LEX, HASNOT_FEATURE, INST_OF, IS_A, ROUTE
from afford.model.ontology import Ontology

BUILT_IN = {IS_A: 2, INST_OF: 2, HAS_FEATURE: 2, HASNOT_FEATURE: 2, HAS_LEX: 2}
BUILT_IN |= {ROUTE: 4, CONTROL: 4}
"""The arity of each relation that needs no declaration."""

_UNUSABLE = re.compile(r"""[\s(),;"'?$\x00-\x1f\x7f\u2018-\u201f\ufffd-\uffff]+""")
_RESERVED = KEYWORDS | set(BUILT_IN) | set("-*/")


def usable(spelled: str, is_predicate: bool) -> str:
    """The name of something so spelled, unless another has it. A predicate is a relation or
    a value."""
    name = canonical("_".join(filter(None, _UNUSABLE.split(spelled))))
    if not name or NUMBER.fullmatch(name) or (is_predicate and name[0] in ":+="):
        return f"_{name}"
    return f"{name}_" if is_predicate and name in _RESERVED else name


class Naming:
    """Takes each thing by the key that its file knows it by, then names all at once."""

    def __init__(self) -> None:
        self._spelled: dict[str, str] = {}
        self._predicates: set[str] = set()
        self._wanted: dict[str, str] = {}

    def add(self, key: str, spelled: str, is_predicate: bool = False) -> None:
        self._spelled.setdefault(key, spelled)
        if is_predicate:
            self._predicates.add(key)

    def pin(self, key: str, name: str) -> None:
        """The file says what the name is."""
        self._wanted[key] = name

    def assign(self, notes: Notes, where: Callable[[str], Where | None]) -> dict[str, str]:
        plain = {
            key: usable(self._wanted.get(key, spelled), key in self._predicates)
            for key, spelled in self._spelled.items()
        }
        # Of `Cup` and `cup`, the one that is spelled like the name gets it, in whatever order.
        ranked = sorted(plain, key=lambda k: (k not in self._wanted, plain[k] != self._spelled[k]))
        owners: dict[str, str] = {}
        losers = [key for key in ranked if owners.setdefault(plain[key], key) != key]
        tried: Counter[str] = Counter()
        for key in losers:
            name = stem = plain[key]
            while name in owners:
                tried[stem] += 1
                name = f"{stem}_{tried[stem] + 1}"
            owners[name] = key
            notes.warn(
                "names that clash",
                f"'{self._spelled[key]}' is called {name} in formulas, because {stem} is taken "
                f"by another '{self._spelled[owners[stem]]}'",
                None if notes.is_full("names that clash") else where(key),
            )
        return {key: name for name, key in owners.items()}


def arities(ontology: Ontology) -> dict[str, int]:
    """Of the relations that are declared or have facts."""
    found = {name: relation.arity for name, relation in ontology.relations.items()}
    for fact in ontology.facts:
        known = found.setdefault(fact.predicate, BUILT_IN.get(fact.predicate, len(fact.args)))
        if known != len(fact.args):
            raise AffordError(
                f"'{ontology.spellings.get(fact.predicate, fact.predicate)}' takes {known} "
                f"arguments, not {len(fact.args)}. Give this relation a name of its own.",
                fact.where,
            )
    return found


class Spelling:
    """For a writer: every name of an ontology with a text that no other name is written as."""

    def __init__(self, ontology: Ontology) -> None:
        self.relations = dict.fromkeys(arities(ontology))
        for relation in ontology.relations.values():
            others = (relation.inverse, relation.negated_by, *relation.exclusive)
            self.relations |= dict.fromkeys(filter(None, others))
        self.values = dict.fromkeys(ontology.value_types)
        for concept in ontology.concepts.values():
            self.values |= dict.fromkeys(concept.slots)
        self.predicates = {n: None for n in self.relations | self.values if n not in BUILT_IN}
        names = dict.fromkeys([*ontology.concepts, *self.predicates])
        names |= dict.fromkeys(name for name in BUILT_IN if name in ontology.iris)
        self.written: dict[str, str] = {}
        taken = set(names)
        for name in names:
            text = ontology.spellings.get(name, name)
            is_built_in = name in self.predicates and canonical(text) in BUILT_IN
            if text in taken or is_built_in or not text or text != text.strip():
                text = name
            self.written[name] = text
            taken.add(text)

    def needs_pin(self, name: str, text: str) -> bool:
        """Whether a reader would make another name of `text`."""
        return usable(text, name in self.predicates) != name
