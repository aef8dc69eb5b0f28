import heapq
import itertools
import math
import random

import shapely

from afford.space.frames import sin_cos
from afford.space.navmesh import NavMesh
from afford.space.plane import Rectangle

FLOOR = Rectangle(0, 0, 10, 10)


def length(corners):
    return sum(itertools.starmap(math.dist, itertools.pairwise(corners)))


def shortest(area, start, goal):
    """By Dijkstra over the graph of corners that see each other."""
    corners = [goal, *map(tuple, shapely.get_coordinates(area).tolist())]
    roomy = area.buffer(1e-7)
    shapely.prepare(roomy)
    queue, done = [(0, start)], set()
    while queue:
        walked, point = heapq.heappop(queue)
        if point == goal:
            return walked
        if point not in done:
            done.add(point)
            others = [corner for corner in corners if corner not in done]
            clear = shapely.covers(roomy, shapely.linestrings([[point, c] for c in others]))
            for corner in itertools.compress(others, clear):
                heapq.heappush(queue, (walked + math.dist(point, corner), corner))
    return None


def test_paths_keep_to_the_floor_and_are_nearly_the_shortest():
    rng, ratios, blocked = random.Random(1), [], 0
    for _ in range(25):
        obstacles = [
            Rectangle(
                rng.uniform(-9, 9),
                rng.uniform(-9, 9),
                rng.uniform(0.3, 6),
                rng.uniform(0.3, 1),
                *sin_cos(rng.choice([0, 90, rng.uniform(0, 180)])),
            )
            for _ in range(12)
        ]
        solid = shapely.union_all([shapely.Polygon(each.corners()) for each in obstacles])
        area, mesh = shapely.Polygon(FLOOR.corners()) - solid, NavMesh([FLOOR], obstacles)
        points = [(rng.uniform(-10, 10), rng.uniform(-10, 10)) for _ in range(10)]
        for start, goal in itertools.pairwise(p for p in points if area.covers(shapely.Point(p))):
            path, best = mesh.path(start, goal), shortest(area, start, goal)
            assert (path is None) == (best is None)
            blocked += path is None
            if path is not None:
                assert path[-1] == goal
                assert area.buffer(1e-5).covers(shapely.LineString([start, *path]))
                ratios.append(length([start, *path]) / best)
    assert blocked > 0
    assert sum(ratios) / len(ratios) < 1.01
    assert max(ratios) < 1.2


def test_a_walker_inside_an_obstacle_first_steps_out_of_it():
    mesh = NavMesh([FLOOR], [Rectangle(0, 0, 1, 1)])
    assert mesh.path((0.9, 0), (5, 0)) == [(1, 0), (5, 0)]
    assert mesh.path((5, 0), (0.9, 0)) is None
