import itertools
import math
import random

import pytest

from afford.space.frames import Frame, Pose, plus, unit
from afford.space.shapes import Box, Sphere
from afford.space.solids import Solid
from afford.space.tilts import tilted, untilted


def vector(chance, most):
    return tuple(chance.uniform(-most, most) for _ in range(3))


def some_solid(chance, round_too=True):
    size = tuple(chance.uniform(0.3, 1.2) for _ in range(3))
    shape = Sphere(size[0] / 2) if round_too and chance.random() < 0.3 else Box(size)
    return Solid.of(shape, Frame.of(vector(chance, 0.8), vector(chance, 180)))


def distance_to(solid, point):
    local = Frame(*solid.axes, solid.centre).undo(point)
    beyond = (max(0, abs(at) - half) for at, half in zip(local, solid.half, strict=True))
    return max(0, math.hypot(*beyond) - solid.radius)


def sampled_distance(first, second):
    frame, shares = Frame(*first.axes, first.centre), [n / 6 for n in range(-6, 7)]
    grid = itertools.product(*({half * share for share in shares} for half in first.half))
    return min(distance_to(second, frame.apply(point)) for point in grid) - first.radius


def test_touching_agrees_with_sampling():
    chance, verdicts = random.Random(1), []
    for _ in range(120):
        first, second = some_solid(chance), some_solid(chance)
        apart = sampled_distance(first, second)
        if not 0 < apart < 0.1:
            verdicts.append(apart <= 0)
            assert first.touches(second, 0.001) == verdicts[-1] == second.touches(first, 0.001)
    assert 20 < sum(verdicts) < len(verdicts) - 20


def test_the_gap_ends_where_touching_begins():
    chance, met = random.Random(2), 0
    for _ in range(200):
        first, second = some_solid(chance, False), some_solid(chance, False).shifted((3, 0, 0))
        way = unit(plus((3, 0, 0), vector(chance, 1)))
        gap = first.gap(second, way)
        stops = (n / 20 for n in range(120))
        assert not any(
            first.shifted(plus((0, 0, 0), way, s)).touches(second) for s in stops if s < gap
        )
        if 0 < gap < math.inf:
            met += 1
            assert first.shifted(plus((0, 0, 0), way, gap)).touches(second, 1e-6)
    assert met > 40


def test_any_rigid_frame_is_a_pose_and_a_tilt():
    chance = random.Random(3)
    for rotation in [
        (180, 0, 0),
        (0, 180, 0),
        (0, 0, 0),
        *(vector(chance, 180) for _ in range(200)),
    ]:
        frame, middle = Frame.of(vector(chance, 5), rotation), vector(chance, 1)
        again = tilted(*untilted(frame, middle), middle)
        assert sum(again, ()) == pytest.approx(sum(frame, ()), abs=1e-7)
    assert untilted(Pose(1, 2, 3, 40).frame, (0, 1, 0))[0] == pytest.approx((1, 2, 3, 40))
