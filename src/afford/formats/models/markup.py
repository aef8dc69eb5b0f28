"""An XML model's elements, found by tag in any namespace, and the numbers in them."""

from __future__ import annotations

from collections.abc import Iterator

from afford.errors import AffordError, Source
from afford.formats.interchange.safe_xml import Document, Element, tag_of
from afford.formats.models.numbers import Floats, numbers_in


class Markup(Document):
    def __init__(self, source: Source) -> None:
        super().__init__(source, is_large=True)

    def numbers(self, element: Element, count: int | None = None, key: str | None = None) -> Floats:
        """Those of its text, or of the attribute `key`."""
        text = self.needed(element, key) if key else element.text or ""
        numbers = numbers_in(text, self.where(element))
        if count is not None and len(numbers) != count:
            named = f"`{key}` of " * bool(key) + f"<{tag_of(element)}>"
            wanted = "one number" if count == 1 else f"{count} numbers"
            raise self.fault(element, f"{named} needs {wanted}, but has {len(numbers)}")
        return numbers

    def attribute(self, element: Element | None, key: str, *usual: float) -> list[float]:
        """As many numbers as the usual ones, which stand in if it is not given."""
        if element is None or not element.get(key, "").strip():
            return list(usual)
        return list(map(float, self.numbers(element, len(usual), key)))

    def child(self, element: Element, tag: str) -> Element:
        if (found := first(element, tag)) is None:
            raise self.fault(element, f"<{tag_of(element)}> needs a <{tag}>")
        return found

    def fault(self, element: Element, text: str) -> AffordError:
        return AffordError(text, self.where(element))


def every(element: Element | None, path: str) -> Iterator[Element]:
    """`path` has tags with `/` between them, and `*` for any."""
    if element is not None:
        yield from element.iterfind("/".join(f"{{*}}{tag}" for tag in path.split("/")))


def first(element: Element | None, path: str) -> Element | None:
    return next(every(element, path), None)


def text_of(element: Element | None) -> str:
    return "" if element is None else (element.text or "").strip()
