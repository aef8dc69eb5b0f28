"""A navigation mesh: the walkable floor as triangles, and short paths across them."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterable, Sequence
from heapq import heappop, heappush

import shapely

from afford.space.frames import Point
from afford.space.plane import Rectangle

Portal = tuple[Point, Point]
"""An edge between two triangles: its left and right ends for one who crosses it."""

_TOLERANCE = 1e-6


class NavMesh:
    """The floors less the obstacles. Both already allow for the walker's radius."""

    def __init__(
        self,
        floors: Iterable[Rectangle],
        obstacles: Iterable[Rectangle],
        window: Rectangle | None = None,
    ) -> None:
        area = _union(floors).intersection(_union([window])) if window else _union(floors)
        area = area.difference(_union(obstacles))
        self._area = area.buffer(_TOLERANCE, join_style="mitre")
        shapely.prepare(self._area)
        pieces = shapely.get_parts(shapely.constrained_delaunay_triangles(area))
        self._tree = shapely.STRtree(pieces)
        self.triangles = [_wound(shapely.get_coordinates(piece).tolist()) for piece in pieces]
        owners = {edge: n for n, corners in enumerate(self.triangles) for edge in _edges(corners)}
        self._exits = [
            [(owners[b, a], (b, a)) for a, b in _edges(corners) if (b, a) in owners]
            for corners in self.triangles
        ]

    def path(self, start: Point, goal: Point, slack: float = 0.0) -> list[Point] | None:
        """The corners to walk to after `start`, or None if there is no way.

        The start may be off the mesh, as when furniture was put down beside the walker. The goal
        may be off it by `slack`.
        """
        if not self.triangles:
            return None
        (first, entry), (last, end) = self._locate(start), self._locate(goal)
        if math.dist(end, goal) > slack + _TOLERANCE:
            return None
        if self._is_clear(entry, end):
            corners = [entry, end]
        elif (portals := self._corridor(first, entry, last, end)) is not None:
            corners = self._cut_corners(_pull_tight(entry, portals, end))
        else:
            return None
        return corners[1:] if entry == start else corners

    def nearest(self, point: Point) -> Point:
        return self._locate(point)[1] if self.triangles else point

    def slide(self, start: Point, goal: Point) -> Point | None:
        """The point of the mesh nearest to the goal, unless the way there is a long one round."""
        end = self.nearest(goal)
        corners = self.path(start, end)
        if corners is None:
            return None
        length = sum(itertools.starmap(math.dist, itertools.pairwise([start, *corners])))
        return end if length <= 1.5 * math.dist(start, goal) else None

    def _locate(self, point: Point) -> tuple[int, Point]:
        probe = shapely.Point(point)
        number = int(min(self._tree.query_nearest(probe)))
        piece = self._tree.geometries[number]
        if piece.distance(probe) > 0:
            point = tuple(shapely.get_coordinates(shapely.shortest_line(piece, probe))[0].tolist())
        return number, point

    def _is_clear(self, start: Point, end: Point) -> bool:
        return start == end or bool(self._area.covers(shapely.LineString([start, end])))

    def _corridor(self, first: int, start: Point, last: int, goal: Point) -> list[Portal] | None:
        """A* over portals, each entered where the straightest way to the goal would cross it."""
        order = itertools.count()
        queue: list[tuple[float, int, float, int, Point, Portal | None, Portal | None]]
        queue = [(0, 0, 0, first, start, None, None)]
        came_by: dict[Portal | None, Portal | None] = {}
        while queue:
            _, _, walked, triangle, point, portal, before = heappop(queue)
            if portal in came_by:
                continue
            came_by[portal] = before
            if triangle == last:
                portals = []
                while portal is not None:
                    portals.append(portal)
                    portal = came_by[portal]
                return portals[::-1]
            for neighbour, edge in self._exits[triangle]:
                if edge not in came_by and edge[::-1] != portal:
                    crossing = _crossing(point, edge, goal)
                    so_far = walked + math.dist(point, crossing)
                    rank = so_far + math.dist(crossing, goal)
                    heappush(queue, (rank, next(order), so_far, neighbour, crossing, edge, portal))
        return None

    def _cut_corners(self, corners: list[Point]) -> list[Point]:
        kept = corners[:1]
        for corner, following in itertools.pairwise(corners[1:]):
            if not self._is_clear(kept[-1], following):
                kept.append(corner)
        return [*kept, corners[-1]]


def _union(rectangles: Iterable[Rectangle]) -> shapely.geometry.base.BaseGeometry:
    solid = (r for r in rectangles if r.half_width > 0 and r.half_depth > 0)
    return shapely.union_all([shapely.Polygon(rectangle.corners()) for rectangle in solid])


def _side(a: Point, b: Point, c: Point) -> float:
    """Positive when `c` is to the left of the line from `a` to `b`."""
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def _wound(ring: Sequence[Sequence[float]]) -> tuple[Point, Point, Point]:
    a, b, c = ((corner[0], corner[1]) for corner in ring[:3])
    return (a, b, c) if _side(a, b, c) > 0 else (a, c, b)


def _edges(corners: tuple[Point, Point, Point]) -> list[tuple[Point, Point]]:
    a, b, c = corners
    return [(a, b), (b, c), (c, a)]


def _crossing(start: Point, edge: Portal, goal: Point) -> Point:
    """The point of the edge through which the way from `start` to `goal` is shortest."""
    a, b = edge
    dx, dz = b[0] - a[0], b[1] - a[1]
    along = [((p[0] - a[0]) * dx + (p[1] - a[1]) * dz) / (dx * dx + dz * dz) for p in (start, goal)]
    near, far = abs(_side(a, b, start)), abs(_side(a, b, goal))
    share = along[0] + (along[1] - along[0]) * near / (near + far) if near + far else along[0]
    share = max(0.0, min(1.0, share))
    return a[0] + dx * share, a[1] + dz * share


def _pull_tight(start: Point, portals: list[Portal], goal: Point) -> list[Point]:
    """The shortest line through the portals, by narrowing a funnel from each corner."""
    gates = [*portals, (goal, goal)]
    corners, index = [start], 0
    while index < len(gates):
        apex = left = right = corners[-1]
        left_index = right_index = index
        for number in range(index, len(gates)):
            new_left, new_right = gates[number]
            if _side(apex, right, new_right) >= 0:
                if _side(apex, left, new_right) > 0:
                    corner, index = left, left_index + 1
                    break
                right, right_index = new_right, number
            if _side(apex, left, new_left) <= 0:
                if _side(apex, right, new_left) < 0:
                    corner, index = right, right_index + 1
                    break
                left, left_index = new_left, number
        else:
            break
        corners.append(corner)
    return corners if corners[-1] == goal else [*corners, goal]
