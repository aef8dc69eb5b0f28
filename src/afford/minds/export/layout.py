"""Lays nested lists out as indented lines of parentheses."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable, Sequence
from typing import TypeAlias

Tree: TypeAlias = "str | Sequence[Tree]"
WIDTH = 100


def laid_out(tree: Tree, column: int = 0) -> str:
    """On one line if it fits. Otherwise the parts stand under each other."""
    flat = _flat(tree)
    if isinstance(tree, str) or len(tree) < 2 or column + len(flat) <= WIDTH:
        return flat
    head, *parts = tree
    if all(isinstance(part, str) for part in parts):
        return flat
    if head in ("exists", "forall", ":derived"):
        return f"({head} {_flat(parts[0])}\n{' ' * (column + 2)}{laid_out(parts[1], column + 2)})"
    column += len(head) + 2
    return f"({head} " + f"\n{' ' * column}".join(laid_out(part, column) for part in parts) + ")"


def section(title: str, lines: Iterable[str]) -> str:
    return "\n    ".join([f"  ({title}", *lines]) + ")"


def wrapped(text: str, margin: int = 4) -> list[str]:
    return textwrap.wrap(text, WIDTH - margin, break_long_words=False, break_on_hyphens=False)


def comment(text: str, indent: str = "") -> str:
    """In ASCII, which is all that some planners read."""
    plain = " ".join(text.split()).encode("unicode_escape").decode()
    return "".join(f"{indent}; {line}\n" for line in wrapped(plain, len(indent) + 2))


def _flat(tree: Tree) -> str:
    return tree if isinstance(tree, str) else f"({' '.join(map(_flat, tree))})"
