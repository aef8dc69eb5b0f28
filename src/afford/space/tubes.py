"""A skin of tubes through rings, each of which moves with its bones."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from afford.space.frames import ORIGIN, Vector, cross, dot, plus, unit

_PIECES = 3
_CAP_DEGREES = (35, 65, 90)


class Ring(NamedTuple):
    """Its radii are `across`, along x as far as can be, and `deep`. Its bones share it equally."""

    centre: Vector
    across: float
    deep: float
    bones: tuple[str, ...]


class Section(NamedTuple):
    """An ellipse, by its centre and its two radii as vectors."""

    centre: Vector
    across: Vector
    deep: Vector
    weights: Mapping[str, float]


@dataclass(frozen=True)
class Tubes:
    tubes: tuple[tuple[Ring, ...], ...]

    @cached_property
    def bones(self) -> tuple[str, ...]:
        return tuple({bone: None for tube in self.tubes for ring in tube for bone in ring.bones})

    def outer(self) -> Iterator[Vector]:
        for tube in self.tubes:
            ways = _ways([ring.centre for ring in tube])
            yield from (
                plus(tube[n].centre, ways[n], _cap(tube[n]) * s) for n, s in ((0, -1), (-1, 1))
            )
            for ring, way in zip(tube, ways, strict=True):
                radii = _radii(way, ring.across, ring.deep)
                yield from (plus(ring.centre, radius, side) for radius in radii for side in (-1, 1))


def sections_of(tube: Sequence[Ring]) -> list[Section]:
    """Smoothly from ring to ring, and rounded off at both ends."""
    rows = [(*ring.centre, ring.across, ring.deep) for ring in tube]
    padded, between = [rows[0], *rows, rows[-1]], []
    for n, piece in itertools.product(range(len(tube) - 1), range(_PIECES)):
        share, weights = piece / _PIECES, dict[str, float]()
        for ring, part in ((tube[n], 1 - share), (tube[n + 1], share)):
            for bone in ring.bones:
                weights[bone] = weights.get(bone, 0) + part / len(ring.bones)
        columns = zip(*padded[n : n + 4], strict=True)
        between.append(([_curve(share, *column) for column in columns], weights))
    between.append((list(rows[-1]), dict.fromkeys(tube[-1].bones, 1 / len(tube[-1].bones))))
    centres = [(x, y, z) for (x, y, z, _, _), _ in between]
    ways = _ways(centres)
    sections = [
        Section(centre, *_radii(way, *row[3:]), weights)
        for centre, way, (row, weights) in zip(centres, ways, between, strict=True)
    ]
    start = _rounded_off(sections[0], ways[0], -_cap(tube[0]))
    return [*reversed(start), *sections, *_rounded_off(sections[-1], ways[-1], _cap(tube[-1]))]


def _curve(share: float, before: float, start: float, end: float, after: float) -> float:
    """A cubic that never overshoots its ends."""

    def slope(coming: float, going: float) -> float:
        return 2 * coming * going / (coming + going) if coming * going > 0 else 0.0

    rise = end - start
    first, last = slope(start - before or rise, rise), slope(rise, after - end or rise)
    return start + share * (
        first + share * (3 * rise - 2 * first - last + share * (first + last - 2 * rise))
    )


def _ways(centres: Sequence[Vector]) -> list[Vector]:
    padded = [centres[0], *centres, centres[-1]]
    return [
        unit(plus(after, before, -1)) for before, after in zip(padded, padded[2:], strict=False)
    ]


def _radii(way: Vector, across: float, deep: float) -> tuple[Vector, Vector]:
    side = (1, 0, 0) if abs(way[0]) < 0.95 else (0, 1, 0)
    first = unit(plus(side, way, -dot(side, way)))
    return plus(ORIGIN, first, across), plus(ORIGIN, cross(way, first), deep)


def _cap(ring: Ring) -> float:
    return 0.7 * min(ring.across, ring.deep)


def _rounded_off(end: Section, way: Vector, length: float) -> list[Section]:
    return [
        Section(
            plus(end.centre, way, length * math.sin(angle)),
            plus(ORIGIN, end.across, math.cos(angle)),
            plus(ORIGIN, end.deep, math.cos(angle)),
            end.weights,
        )
        for angle in map(math.radians, _CAP_DEGREES)
    ]
