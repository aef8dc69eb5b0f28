"""Errors that say where the input is wrong and what would be valid."""

from __future__ import annotations

import difflib
import logging
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

LIBRARY_PREFIX = "<library>/"
"""How the names of the library's files start, wherever Afford is installed."""

log = logging.getLogger("afford")

_MOST_LISTED = 14


@dataclass(frozen=True, eq=False)
class Source:
    """A text being read. `host` is where it starts inside another, as a formula in YAML does."""

    name: str
    text: str = field(repr=False)
    host: Where | None = None


class Where(NamedTuple):
    """A position in a source. Line and column are worked out only when shown."""

    source: Source
    offset: int

    def __str__(self) -> str:
        source, offset = self.in_file()
        line = source.text.count("\n", 0, offset) + 1
        column = offset - source.text.rfind("\n", 0, offset)
        return f"{source.name}:{line}:{column}"

    def in_file(self) -> Where:
        host = self.source.host
        if host is None:
            return self
        # Quoting and folding only add or change white space and marks, so the visible
        # characters of the embedded text appear in the host in the same order.
        found = host.offset - 1
        for character in self.source.text[: self.offset + 1]:
            if not character.isspace():
                found = host.source.text.find(character, found + 1)
                if found < 0:
                    return host
        return Where(host.source, max(found, host.offset))


class AffordError(Exception):
    """Bad input. The text starts with `file:line:column` when the input came from a file."""

    def __init__(self, message: str, where: Where | str | None = None) -> None:
        super().__init__(f"{where}: {message}" if where else message)
        self.message = message
        self.where = str(where) if where else None


def nearest(name: str, valid: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The valid name that `name` is most likely a misspelling of."""
    matches = difflib.get_close_matches(name[:100].lower(), sorted(valid), n=1, cutoff=cutoff)
    return matches[0] if matches else None


def did_you_mean(match: str | None) -> str:
    """A sentence to append to a message, or nothing."""
    return f" Did you mean '{match}'?" if match else ""


def suggest(name: str, valid: Iterable[str]) -> str:
    """A sentence that offers the nearest spelling or, failing that, the valid names."""
    names = sorted(set(valid))
    if match := nearest(name, names):
        return f"Did you mean '{match}'?"
    if not names:
        return "There are none."
    rest = len(names) - _MOST_LISTED
    return f"Valid: {', '.join(names[:_MOST_LISTED])}{f' and {rest} more' if rest > 0 else ''}."


def count_of(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
