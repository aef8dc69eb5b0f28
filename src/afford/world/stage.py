"""The state of a world, which every other module here works on."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from afford.body.calls import Outcome, Speech
from afford.body.manual import Manual
from afford.errors import AffordError, Where, suggest
from afford.knowledge.net import Edit, Net
from afford.knowledge.runtime import Fact
from afford.logic.formula import Formula, Rule, Term, type_key
from afford.logic.theory import Theory
from afford.model.extensions import Proposal, RelationClass
from afford.model.kind import Kind
from afford.model.lexicon import Lexicon
from afford.model.ontology import Ontology
from afford.model.specs import Catalog
from afford.world.actor import Actor

if TYPE_CHECKING:
    from afford.knowledge.watching import Watchers
    from afford.world.engines import Running
    from afford.world.english import Phrasebook
    from afford.world.floorplan import Floorplan
    from afford.world.walker import Walker

TICKS_PER_SECOND = 30

# Tables of the net that are no facts. Keeping them there gives them its forks and its rollback.
KINDS = type_key(" kind")
POSES = type_key(" pose")
CONCEPTS = type_key(" concept")


class Decided(NamedTuple):
    body: str


class Ended(NamedTuple):
    body: str
    outcome: Outcome


Event = Decided | Ended | Speech


@dataclass(frozen=True)
class Setting:
    """What forks share. Learning a kind makes a new one.

    `walker` is None at instant speed. A world that is not `spatial` came from PDDL.
    """

    name: str
    seed: int
    catalog: Catalog
    phrasebook: Phrasebook
    spatial: bool = True
    about: str = ""
    walker: Walker | None = None
    goal: Formula | None = None
    lexicon: Lexicon = field(default_factory=Lexicon)
    rules: tuple[Rule, ...] = ()
    manuals: Mapping[str, Manual] = field(default_factory=dict)
    hidden: frozenset[str] = frozenset()
    symbols: tuple[Term, ...] = ()
    theory: Theory = field(default_factory=Theory)
    ontologies: tuple[Ontology, ...] = ()
    relation_classes: Mapping[str, RelationClass] = field(default_factory=dict)


class Stage:
    __slots__ = (
        "actors",
        "carried",
        "changes",
        "edits",
        "engines",
        "layout",
        "listeners",
        "net",
        "plan",
        "proposals",
        "setting",
        "tick",
        "watchers",
    )

    def __init__(self, setting: Setting, net: Net) -> None:
        self.setting = setting
        self.net = net
        self.tick = 0
        self.actors: dict[str, Actor] = {}
        self.carried: dict[str, str] = {}
        """Items on their way to another place in a body's hands, until its call commits."""
        self.changes = 0
        """Counts what is worth waking a waiting mind for."""
        self.edits = 0
        self.layout = 0
        """Counts changes to where bodies can walk."""
        self.plan: Floorplan | None = None
        self.listeners: list[Callable[[Event], None]] = []
        self.watchers: Watchers | None = None
        self.engines: tuple[Running, ...] = ()
        self.proposals: dict[Fact, tuple[Proposal, ...]] = {}
        """What has been offered for each value in this tick."""

    def fork(self) -> Stage:
        twin = Stage(self.setting, self.net.fork())
        twin.tick, twin.changes, twin.edits = self.tick, self.changes, self.edits
        twin.actors = {name: actor.fork() for name, actor in self.actors.items()}
        twin.carried, twin.layout, twin.plan = self.carried.copy(), self.layout, self.plan
        twin.proposals = self.proposals.copy()
        if self.plan is not None:
            self.plan.is_shared = True
        return twin

    @property
    def time(self) -> float:
        return self.tick / TICKS_PER_SECOND

    def kind(self, item: Term) -> Kind:
        kind: Kind = self.net[KINDS].rows[item,]
        return kind

    def has_item(self, name: Term) -> bool:
        return (name,) in self.net[KINDS].rows

    def items(self) -> list[str]:
        return [str(name) for (name,) in self.net[KINDS].rows]

    def require_item(self, name: str, where: Where | None = None) -> None:
        if not self.has_item(name):
            raise AffordError(f"unknown item '{name}'. {suggest(name, self.items())}", where)

    def is_symbol(self, term: Term) -> bool:
        return not self.has_item(term)

    def announce(self, event: Event) -> None:
        for listener in self.listeners:
            listener(event)

    @contextmanager
    def change(self) -> Iterator[list[Edit]]:
        """All or nothing, for the net and for what is worked out from it."""
        setting, layout = self.setting, self.layout
        try:
            with self.net.change() as edits:
                yield edits
        except BaseException:
            self.setting = setting
            if self.layout != layout:
                self.plan, self.layout = None, layout
            raise
