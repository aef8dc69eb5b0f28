"""Puts facts into plain English, going only by the shape of each predicate's name."""

from __future__ import annotations

import functools
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from afford.knowledge.runtime import Fact
from afford.logic.formula import Atom, Compare, Formula, Lookup, Not, Row, Term, show

if TYPE_CHECKING:
    from afford.world.stage import Stage

_PREPOSITIONS = frozenset(
    {"above", "at", "behind", "below", "beside", "between", "by", "for", "from", "in", "inside"}
    | {
        "into",
        "near",
        "next",
        "nextto",
        "of",
        "on",
        "ontop",
        "over",
        "to",
        "under",
        "with",
        "within",
    }
)
_AUXILIARIES = frozenset({"can", "is", "may", "must", "was", "will"})
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W_A-Z]+")
_RELATIONS = {
    "=": "is not",
    "<": "is not less than",
    "<=": "is more than",
    ">": "is not more than",
    ">=": "is less than",
}
_MOST_KEPT = 50_000


def listed(phrases: Iterable[str]) -> str:
    *rest, last = phrases
    return f"{', '.join(rest)} and {last}" if rest else last


def with_article(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeio' else 'a'} {noun}"


def sentence(clause: str) -> str:
    """Only English words take a capital: a name must stay as it is called."""
    english = clause.startswith(("the ", "you ", "your ", "it ", "something "))
    return f"{clause[0].upper() if english else clause[0]}{clause[1:]}."


class Phrasebook:
    """`spellings` keep the capitals that part the words of a name such as `inReceptacle`.

    `changeable` are the tables that a PDDL world's text tells of.
    """

    def __init__(
        self, spellings: Mapping[str, str] | None = None, changeable: Sequence[str] = ()
    ) -> None:
        self._spellings = spellings or {}
        self.changeable = changeable
        self.sentences: dict[str, dict[Row, str]] = {key: {} for key in changeable}

    def noun(self, term: Term, stage: Stage, me: str | None) -> str:
        if not stage.setting.spatial or stage.is_symbol(term):
            return show(term)
        return "you" if term == me else str(term) if term in stage.actors else f"the {term}"

    def remember(self, fact: Fact, stage: Stage) -> str:
        """The sentence for a fact that reads the same to everyone."""
        kept = self.sentences[fact[0]]
        if len(kept) > _MOST_KEPT:
            kept.clear()
        kept[fact[1]] = sentence(self.clause(fact, True, stage, None))
        return kept[fact[1]]

    def clause(self, fact: Fact, value: Any, stage: Stage, me: str | None) -> str:
        """That a fact is true, or false if `value` is None, or that a value is so."""
        key, row = fact
        name = key.lstrip(":=")
        words = list(_words_of(self._spellings.get(name, name)))
        nouns = [self.noun(term, stage, me) for term in row]
        no = "" if value is not None else "not "
        if key[0] == "=":
            return f"{_possessed(words, nouns)} is {'not set' if no else show(value)}"
        if not row:
            return f"it is {no}true that {' '.join(words)}"
        subject, objects = nouns[0], nouns[1:]
        be = "are" if subject == "you" else "is"
        if key[0] == ":" or stage.setting.lexicon.is_kind(key):
            return f"{subject} {be} {no}{with_article(' '.join(words))}"
        rest = [listed(objects)] if objects else []
        if words[0] in _AUXILIARIES:
            verb = be if words[0] == "is" else words[0]
            return " ".join([subject, f"{verb} {no}".strip(), *words[1:], *rest])
        if _is_verb(words, bool(objects)):
            base = "have" if words[0] == "has" else re.sub(r"(?<=[hsx])es$|s$", "", words[0])
            verb = base if be == "are" else words[0]
            verb = f"{'do' if be == 'are' else 'does'} not {base}" if no else verb
            return " ".join([subject, verb, *words[1:], *rest])
        if objects and _PREPOSITIONS.isdisjoint(words):
            if words[-1].endswith("ed"):
                words.append("with" if stage.is_symbol(row[1]) else "to")
            elif not words[-1].endswith("ing"):
                return f"{_possessed(words, [subject])} is {no}{rest[0]}"
        if objects and words[1:] and words[1] in _PREPOSITIONS and _names_a_type(words[0], stage):
            words = words[1:]
        return " ".join([subject, f"{be} {no}".strip(), *words, *rest])

    def denial(self, false: Formula | None, stage: Stage, me: str | None) -> str:
        """That a condition does not hold. None is one that the body cannot perceive."""
        match false:
            case None:
                return "something that you cannot perceive is not as it must be"
            case Atom(predicate, args):
                return self.clause((predicate, args), None, stage, me)
            case Not(Atom(predicate, args)):
                return self.clause((predicate, args), True, stage, me)
            case Compare(op, Lookup(name, args), int() | float() | str() as limit):
                value = _possessed(name.split("_"), [self.noun(arg, stage, me) for arg in args])
                return f"{value} {_RELATIONS[op]} {show(limit)}"
            case Compare("=", str() as first, str() as second):
                one, other = (second, first) if second == me else (first, second)
                be = "are" if one == me else "is"
                return f"{self.noun(one, stage, me)} {be} not {self.noun(other, stage, me)}"
        return f"it is not true that {false}"


@functools.lru_cache(maxsize=1024)
def _words_of(name: str) -> tuple[str, ...]:
    return tuple(word.lower() for word in _WORD.findall(name)) or (name,)


def _possessed(words: list[str], owners: list[str]) -> str:
    if owners == ["you"]:
        return f"your {' '.join(words)}"
    return f"the {' '.join(words)}" + (f" of {listed(owners)}" if owners else "")


def _is_verb(words: list[str], has_object: bool) -> bool:
    first = words[0]
    plural_like = first.endswith("s") and not first.endswith(("ss", "us"))
    return plural_like and (has_object or len(words) > 1)


def _names_a_type(word: str, stage: Stage) -> bool:
    return not stage.setting.spatial and word in stage.setting.catalog.names()
