"""The solver, judged by the scene's own frames and by limits as the rig file has them."""

import math

import pytest

from afford.motion import ik
from afford.space.frames import Frame, plus

from figures import hero, reachable, rig_of, robot


@pytest.fixture(params=["human", "kaykit", "quaternius", "robot"])
def chain(request, build):
    is_robot = request.param == "robot"
    kinds, uses = robot() if is_robot else hero(request.param)
    kind = "robot" if is_robot else "hero"
    world = build(f"kinds:\n{kinds}items:\n  it: {{kind: {kind}}}", uses=uses)
    return rig_of(world, "it").hands[0]


def tip_by_frames(chain, positions):
    tip = chain.tip
    for freedom, position in reversed(list(zip(chain.freedoms, positions, strict=True))):
        turned = Frame.about(freedom.pivot, freedom.axis, math.degrees(position))
        tip = plus(tip, freedom.axis, position) if freedom.slides else turned.apply(tip)
    return tip


def is_within_limits(chain, positions):
    return all(f.low <= at <= f.high for f, at in zip(chain.freedoms, positions, strict=True))


def test_of_1000_reachable_targets_99_percent_are_met_within_a_centimetre(chain):
    met = 0
    for target in reachable(chain, 1000):
        found = ik.solve(chain, target, is_compiled=True)
        assert is_within_limits(chain, found.positions)
        met += math.dist(tip_by_frames(chain, found.positions), target) < 0.01
    print(f"{met} of 1,000 met")
    assert met >= 990


def test_plain_python_and_the_compiled_kernel_agree(chain):
    for target in reachable(chain, 30, seed=1):
        plain, compiled = (ik.solve(chain, target, is_compiled=way) for way in (False, True))
        assert plain.positions == pytest.approx(compiled.positions, abs=1e-6)


@pytest.mark.parametrize("target", [(0, 0, 0), (40, 1, 0), (0, -9, 0), (0, 1e9, 1e9), (0, 1, -3)])
def test_no_limit_is_broken_for_a_target_out_of_reach(chain, target):
    found = ik.solve(chain, target)
    assert is_within_limits(chain, found.positions)
    assert found.miss == pytest.approx(math.dist(tip_by_frames(chain, found.positions), target))


def test_a_warm_solve_follows_a_moving_target_without_leaps(chain):
    middle = plus(chain.root, (0, -0.1, 0.6), chain.length)
    before = ik.solve(chain, middle).positions
    for step in range(120):
        circling = (math.sin(step / 10), 1 - math.cos(step / 10), 0)
        found = ik.solve(chain, plus(middle, circling, 0.15 * chain.length), before)
        assert found.miss < 0.002
        assert max(abs(a - b) for a, b in zip(before, found.positions, strict=True)) < 0.3
        before = found.positions


def test_a_rigs_limits_hold_in_degrees(build):
    limits = "{right_forearm: {x: [-40, -30]}, right_upper_arm: {x: [-20, 0]}}"
    world = build(
        f"items:\n  it: {{kind: human, physical: {{rig: {{is: human, limits: {limits}}}}}}}"
    )
    chain = rig_of(world, "it").hands[0]
    found = ik.solve(chain, (-0.2, 2, 0.2))
    turned = {
        freedom.part: math.degrees(at)
        for freedom, at in zip(chain.freedoms, found.positions, strict=True)
        if freedom.low < freedom.high
    }
    assert (turned["right_upper_arm"], turned["right_forearm"]) == pytest.approx((-20, -40))
