"""A COLLADA file, in which elements name each other by id."""

from __future__ import annotations

from urllib.parse import unquote

from afford.errors import Source
from afford.formats.interchange.safe_xml import Element, tag_of
from afford.formats.models.markup import Markup


class Collada(Markup):
    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.expect_root("COLLADA")
        # Exporters give one id to elements of different sorts.
        self._by_id = {(tag_of(e), e.get("id")): e for e in self.elements() if e.get("id")}

    def named(self, reference: str, *tags: str) -> Element | None:
        name = reference.strip().removeprefix("#")
        found = (self._by_id.get((tag, each)) for tag in tags for each in (name, unquote(name)))
        return next((element for element in found if element is not None), None)

    def target(self, element: Element, key: str, *tags: str) -> Element:
        if (found := self.named(reference := self.needed(element, key), *tags)) is None:
            raise self.fault(element, f"this file has no <{tags[0]}> '{reference[:100]}'")
        return found
