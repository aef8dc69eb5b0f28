"""Opens the files of one model, each once and in the syntax that it has, and keeps its warnings."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import unquote

from afford.errors import AffordError, Where
from afford.formats.files import FileSource
from afford.formats.models.opening import Opener
from afford.formats.models.x3d.classic import parse_classic
from afford.formats.models.x3d.markup import parse_markup
from afford.formats.models.x3d.nodes import file_at
from afford.formats.models.x3d.statements import Document

_HEADER = re.compile(r"\s*#\s*(VRML\s+V2\.0|X3D\s+V\d)", re.IGNORECASE)
_MOST_WARNINGS = 100


class Documents:
    def __init__(self, opener: Opener) -> None:
        self.opener = opener
        self._parsed: dict[Path, Document] = {}
        self._located: dict[Where, tuple[Path, str] | None] = {}
        self._warned: set[tuple[str, Where]] = set()

    def at(self, path: Path, where: Where | None = None) -> Document:
        if path not in self._parsed:
            self._parsed[path] = _parse(self.opener.source(path, where))
        return self._parsed[path]

    def locate(self, urls: Sequence[str], where: Where) -> tuple[Path, str] | None:
        """The first that is an allowed file, and what follows its `#`."""
        if where not in self._located:
            self._located[where] = self._first_file(urls, where)
        return self._located[where]

    def warn(self, text: str, where: Where) -> None:
        if (text, where) in self._warned or len(self._warned) > _MOST_WARNINGS:
            return
        self._warned.add((text, where))
        is_last = len(self._warned) > _MOST_WARNINGS
        self.opener.warn("more is left out from here on" if is_last else text, where)

    def _first_file(self, urls: Sequence[str], where: Where) -> tuple[Path, str] | None:
        fragments = {
            path: fragment
            for name, _, fragment in (url.strip().partition("#") for url in urls)
            for spelling in dict.fromkeys((name, unquote(name)))
            if name and (path := self.opener.beside(file_at(where), spelling))
        }
        found = self.opener.first_file(fragments, where)
        return (found, fragments[found]) if found else None


def _parse(source: FileSource) -> Document:
    if source.text.lstrip().startswith("<"):
        return parse_markup(source)
    if _HEADER.match(source.text):
        return parse_classic(source)
    if source.text.startswith("#VRML V1"):
        raise AffordError("this is VRML 1.0. Convert it to VRML97 or X3D.", Where(source, 0))
    raise AffordError(
        "expected XML, or a first line such as '#VRML V2.0 utf8' or '#X3D V3.3 utf8'",
        Where(source, 0),
    )
