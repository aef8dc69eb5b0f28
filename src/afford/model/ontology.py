"""Concepts and what is said of them, as files give them and as `afford convert` carries them."""

from __future__ import annotations

from dataclasses import dataclass, field

from afford.errors import Where
from afford.logic.formula import Atom, Value
from afford.logic.theory import Relation, ValueType


@dataclass(frozen=True)
class Slot:
    """One value of one concept. `type` is the file's own word for it, which is only carried."""

    value: Value
    inherited: bool = True
    type: str | None = None
    where: Where | None = field(default=None, compare=False, repr=False)


@dataclass
class Concept:
    """A node of the net: a class or an instance. `type` is the file's own word, only carried."""

    slots: dict[str, Slot] = field(default_factory=dict)
    type: str | None = None
    where: Where | None = field(default=None, compare=False, repr=False)


@dataclass
class Ontology:
    """Every name is canonical. A fact's term that is no concept's name is a number or text.

    `facts` are what was stated, not what follows. `spellings` and `iris` say, by name, how a file
    wrote a concept, relation or value, so that a converted file writes it the same way.
    """

    concepts: dict[str, Concept] = field(default_factory=dict)
    facts: list[Atom] = field(default_factory=list)
    relations: dict[str, Relation] = field(default_factory=dict)
    value_types: dict[str, ValueType] = field(default_factory=dict)
    spellings: dict[str, str] = field(default_factory=dict)
    iris: dict[str, str] = field(default_factory=dict)
