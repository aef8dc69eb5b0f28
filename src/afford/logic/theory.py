"""What is declared to hold of a whole world: relations' traits, values' types, and laws."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from afford.errors import Where
from afford.logic.formula import Formula, Value, show, type_key

IS_A, INST_OF = "is_a", "inst_of"
HAS_FEATURE, HASNOT_FEATURE, HAS_LEX = "has_feature", "hasnot_feature", "has_lex"
ROUTE, CONTROL = "fr_connect_to", "f_control_to"
"""Each has four arguments: a thing and its value's name, then the other thing and its value's."""

ITEMS = type_key("item")
"""The table of all items. An item passes nothing on, even if a kind or concept has its name."""

Removal = Literal["forget", "cascade", "refuse", "reattach"]


@dataclass(frozen=True)
class Relation:
    """A relation leads from its subject, the argument at `subject`, to its object.

    `exclusive` are the relations, itself among them, of which a subject has one fact at most.
    `inherited` are the links, of is_a and inst_of, along which it passes to a subject.
    `on_removal` is what becomes of the subjects when their object is removed.
    """

    name: str
    transitive: bool = False
    symmetric: bool = False
    inverse: str | None = None
    exclusive: tuple[str, ...] = ()
    acyclic: bool = False
    on_removal: Removal = "forget"
    inherited: tuple[str, ...] = ()
    negated_by: str | None = None
    subject: int = 0
    arity: int = 2
    where: Where | None = field(default=None, compare=False, repr=False)

    @property
    def is_derived(self) -> bool:
        """Whether more, or less, holds than was stated, so that statements are kept apart."""
        return self.transitive or self.name == INST_OF or bool(self.inherited or self.negated_by)


@dataclass(frozen=True)
class Filter:
    """`order` has the sources of a priority filter, the strongest first."""

    name: str = "latest"
    order: tuple[str, ...] = ()


@dataclass(frozen=True)
class ValueType:
    """`length` is how many numbers a list has. `inherited` is as for a relation."""

    name: str
    type: Literal["number", "text", "list"] | None = None
    length: int | None = None
    inherited: tuple[str, ...] = ()
    filter: Filter | None = None
    where: Where | None = field(default=None, compare=False, repr=False)

    def complaint(self, value: Value) -> str | None:
        if self.length is not None:
            numbers = value if isinstance(value, tuple) else ()
            fits = len(numbers) == self.length and not any(
                isinstance(n, str | tuple) for n in numbers
            )
            wanted = f"a list of {self.length} numbers"
        else:
            fits = self.type is None or isinstance(value, _PYTHON_TYPES[self.type])
            wanted = "text" if self.type == "text" else f"a {self.type}"
        return None if fits else f"'{self.name}' takes {wanted}, not {show(value)}"


_PYTHON_TYPES: dict[str, tuple[type, ...]] = {
    "number": (int, float),
    "text": (str,),
    "list": (tuple,),
}


@dataclass(frozen=True)
class Law:
    """For each way to make `when` true, `effect` is made. With no effect it is an invariant, and
    `when` must never be true."""

    name: str
    when: Formula
    effect: Formula | None
    about: str = ""
    where: Where | None = field(default=None, compare=False, repr=False)

    def __str__(self) -> str:
        return f"when {self.when} then {self.effect}" if self.effect else f"never {self.when}"


@dataclass(frozen=True)
class Theory:
    """`laws` are in the order in which they are tried."""

    relations: Mapping[str, Relation] = field(default_factory=dict)
    value_types: Mapping[str, ValueType] = field(default_factory=dict)
    laws: tuple[Law, ...] = ()


BOTH_LINKS = (IS_A, INST_OF)
TAXONOMY = {
    IS_A: Relation(IS_A, transitive=True),
    INST_OF: Relation(INST_OF),
    HAS_LEX: Relation(HAS_LEX, inherited=BOTH_LINKS),
}
"""The built-in relations that say what things are, and what they are called."""
FEATURES = Relation(HAS_FEATURE, inherited=BOTH_LINKS, negated_by=HASNOT_FEATURE)


def in_order(laws: Iterable[Law]) -> tuple[Law, ...]:
    """By name, so that a mind that met them in another order still tries them as the world does."""
    return tuple(sorted(dict.fromkeys(laws), key=lambda law: (law.name, str(law))))


def as_believed(relations: Mapping[str, Relation]) -> dict[str, Relation]:
    """A body perceives what an item has inherited, and not from where."""
    return {n: replace(r, inherited=()) for n, r in relations.items() if n not in TAXONOMY}


def stated_key(key: str) -> str:
    """The table of what was stated, for a relation or value of which more follows."""
    return f"+{key}"


def public_key(key: str) -> str:
    return key.removeprefix("+")


def general_key(key: str) -> str:
    """The table of what kinds pass on to their items."""
    return type_key(f" general {key}")


def local_key(key: str) -> str:
    """The table of the concepts that keep this value to themselves."""
    return type_key(f" local {key}")
