"""Makes meshes of a COLLADA geometry."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from afford.formats.interchange.safe_xml import Element, tag_of
from afford.formats.models.collada.document import Collada
from afford.formats.models.markup import every, first
from afford.formats.models.numbers import Floats, Integers, whole
from afford.formats.models.opening import Opener
from afford.formats.models.polygons import Drawing, Surface, drawn, segments, strip_or_fan

_WIDTHS = {"POSITION": 3, "TEXCOORD": 2, "NORMAL": 3, "COLOR": 3}
_PRIMITIVES = ("triangles", "polylist", "polygons", "tristrips", "trifans", "lines", "linestrips")


class Geometries:
    def __init__(self, file: Collada, opener: Opener) -> None:
        self._file, self._opener = file, opener
        self._sources: dict[Element, Floats] = {}

    def drawings(self, geometry: Element) -> Iterator[tuple[str, Drawing]]:
        """Each with the symbol of its material."""
        if (mesh := first(geometry, "mesh")) is None:
            self._opener.warn("only a <mesh> is read of a geometry", self._file.where(geometry))
        for element in every(mesh, "*"):
            if tag_of(element) in _PRIMITIVES and (drawing := self._drawing(element)):
                yield element.get("material", ""), drawing

    def _drawing(self, element: Element) -> Drawing | None:
        inputs = dict(self._inputs(element))
        offsets = (self._count(each, "offset", 0) for each in every(element, "input"))
        corners, sizes = self._corners(element, 1 + max(offsets, default=0))
        if not len(corners):
            return None
        if "POSITION" not in inputs:
            raise self._file.fault(element, f"<{tag_of(element)}> has no positions")
        rows = {
            name: self._picked(element, source, corners[:, offset], _WIDTHS[name])
            for name, (source, offset) in inputs.items()
        }
        if tag_of(element).startswith("line"):
            return Drawing(rows["POSITION"], segments(sizes), colors=rows.get("COLOR"))
        extras = map(rows.get, ("TEXCOORD", "NORMAL", "COLOR"))
        return drawn(Surface(rows["POSITION"], np.arange(len(corners)), sizes, *extras))

    def _inputs(self, element: Element) -> Iterator[tuple[str, tuple[Element, int]]]:
        """Last to first, so that the first of a semantic is the one that stays."""
        for given in reversed(list(every(element, "input"))):
            inner = [given]
            if given.get("semantic") == "VERTEX":
                inner = list(every(self._file.target(given, "source", "vertices"), "input"))
            for each in (each for each in inner if each.get("semantic") in _WIDTHS):
                source = self._file.target(each, "source", "source")
                yield each.get("semantic", ""), (source, self._count(given, "offset", 0))

    def _corners(self, element: Element, stride: int) -> tuple[Integers, Integers]:
        """A row of indices for each corner, and how many corners each face or line has."""
        file, tag = self._file, tag_of(element)
        lists = [*every(element, "p"), *every(element, "ph/p")]
        runs = [whole(file.numbers(p), file.where(p)) for p in lists]
        if not sum(map(len, runs)):
            return np.zeros((0, stride), np.int64), np.zeros(0, np.int64)
        indices, sizes = np.hstack(runs), np.array([len(run) // stride for run in runs])
        if size := {"triangles": 3, "lines": 2}.get(tag):
            sizes = np.full(len(indices) // stride // size, size)
        elif tag == "polylist":
            sizes = whole(file.numbers(file.child(element, "vcount")), file.where(element))
        if sizes.min(initial=0) < 0 or sizes.sum(dtype=float) * stride != len(indices):
            raise file.fault(lists[0], f"{len(indices)} indices do not fill the corners of <{tag}>")
        corners = indices.reshape(-1, stride)
        if tag in ("tristrips", "trifans"):
            corners = corners[strip_or_fan(sizes, tag == "tristrips").ravel()]
            sizes = np.full(len(corners) // 3, 3)
        return corners, sizes

    def _picked(self, user: Element, source: Element, indices: Integers, width: int) -> Floats:
        file, accessor = self._file, first(source, "technique_common/accessor")
        if source not in self._sources:
            self._sources[source] = file.numbers(file.child(source, "float_array"))
        numbers = self._sources[source][self._count(accessor, "offset", 0) :]
        if (stride := self._count(accessor, "stride", width)) < width:
            raise file.fault(source, f"this source needs {width} numbers to a row, not {stride}")
        rows = numbers[: len(numbers) // stride * stride].reshape(-1, stride)
        if len(beyond := indices[(indices < 0) | (indices >= len(rows))]):
            raise file.fault(
                user, f"the index {beyond[0]} is out of range: '{source.get('id')}' has {len(rows)}"
            )
        self._opener.spend(4 * width * len(indices), file.where(user))
        return rows[indices, :width]

    def _count(self, element: Element | None, key: str, usual: int) -> int:
        (number,) = self._file.attribute(element, key, usual)
        if element is not None and (not 0 <= number < 2**31 or number % 1):
            raise self._file.fault(element, f"`{key}` is a whole number from 0 up, not {number:g}")
        return int(number)
