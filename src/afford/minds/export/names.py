"""Gives everything a name that PDDL allows, as near to its own as can be."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterable
from typing import TypeVar

_Key = TypeVar("_Key")

_LEGAL = re.compile(r"[a-z][a-z0-9_-]*")
_LONGEST = 60
_KEYWORDS = frozenset(
    {"and", "or", "not", "imply", "exists", "forall", "when", "either", "object", "number"}
    | {"define", "domain", "problem", "assign", "increase", "decrease", "scale-up", "scale-down"}
    | {"minimize", "maximize", "total-cost", "total-time", "start", "end", "over", "all"}
    | {"always", "sometime", "within", "preference", "probabilistic", "oneof", "unknown"}
    | {"undefined", "create", "consume", "split", "thing", "amount", "world", "player"}
)
"""PDDL's own words, those of its usual extensions, our two types, and a PDDL world's two items."""


def spelled(text: str) -> str:
    """Accents are dropped, and letters of other scripts are written by their code points."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    coded = (c if c.isascii() else f"u{ord(c):x}" if c.isalnum() else "" for c in letters)
    name = re.sub(r"[^a-z0-9_-]+", "-", "".join(coded))[:_LONGEST].strip("-")
    return name if _LEGAL.fullmatch(name) else f"n{name}"


def named(keys: Iterable[_Key], wish: Callable[[_Key], str], stem: str) -> dict[_Key, str]:
    """Those that can keep their names choose first. A keyword gets the stem in front."""

    def rank(key: _Key) -> tuple[bool, str]:
        return spelled(wish(key)) != key, repr(key)

    names: dict[_Key, str] = {}
    taken: set[str] = set()
    for key in sorted(dict.fromkeys(keys), key=lambda k: (wish(k) in _KEYWORDS, rank(k))):
        base = spelled(wish(key))
        base = name = f"{stem}-{base}" if stem and base in _KEYWORDS else base
        number = 1
        while name in taken:
            number += 1
            name = f"{base}-{number}"
        names[key] = name
        taken.add(name)
    return names
