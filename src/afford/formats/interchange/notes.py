"""Warnings about a file, a few of each sort, so that a large file does not bury the rest."""

from __future__ import annotations

from collections import Counter

from afford.errors import Source, Where, log

_MOST = 5


class Notes:
    def __init__(self, file: str) -> None:
        self._file = file
        self._counts: Counter[str] = Counter()

    def is_full(self, sort: str) -> bool:
        """Whether the next warning is only counted, so that its advice need not be worked out."""
        return self._counts[sort] >= _MOST

    def warn(self, sort: str, message: str, where: Where | None = None) -> None:
        """`sort` is a plural such as 'unknown attributes'."""
        if not self.is_full(sort):
            log.warning(f"{where or self._file}: warning: {message}")
        self._counts[sort] += 1

    def close(self) -> None:
        for sort, count in self._counts.items():
            if count > _MOST:
                log.warning(f"{self._file}: warning: {count} {sort} in all; {_MOST} are shown")


def at_line(source: Source, line: int, column: int) -> Where:
    """The place that a parser means by a line and a column, both from 1."""
    before = source.text.split("\n", line - 1)[: line - 1]
    offset = sum(len(text) + 1 for text in before) + column - 1
    return Where(source, min(offset, len(source.text)))
