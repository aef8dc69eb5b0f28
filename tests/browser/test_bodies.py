"""Figures as the page draws them, frame by frame, against what the server says."""

import itertools
import math
import random

import pytest

from figures import MARK, hands, hero, rig_of, robot
from filming import Film

pytestmark = pytest.mark.unpainted

FIGURES = ["human", "kaykit", "quaternius"]


@pytest.fixture
def film(build, serve, visit):
    def film(items="", figure="human"):
        kinds, uses = robot() if figure == "robot" else hero(figure)
        ada = f"  ada: {{kind: {'human' if figure == 'robot' else 'hero'}, position: [0, 0, 0]}}\n"
        world = build(f"kinds:\n{kinds}{MARK}items:\n{ada}{items}", instant=False, uses=uses)
        return Film(serve(world, paused=True), visit), world

    return film


def gap_at_the_hand(film, world, item="ada"):
    chain = rig_of(world, item).hands[0]
    on_server = film.served.inside(hands, world, item).get(chain.name)
    return on_server and math.dist(film.spots(item, (chain.end, chain.tip))[0], on_server)


def slides(film, world, ticks):
    """How far, from one frame to the next, the point of a sole that is on the floor moves."""
    skeleton = rig_of(world, "ada").skeleton
    soles = [
        (leg.foot, (skeleton.at(leg.foot)[0], 0, skeleton.at(leg.foot)[2] + ahead))
        for leg in skeleton.legs
        for ahead in (skeleton.heel, skeleton.toe)
    ]
    frames = [film.run(1) or film.spots("ada", *soles) for _ in range(ticks)]
    stillest = []
    for before, after in itertools.pairwise(frames):
        moves = [(math.dist(a[::2], b[::2]), a[1]) for a, b in zip(before, after, strict=True)]
        stillest.append(min(move for move, y in moves if y < min(y for _, y in moves) + 0.03))
    return stillest


@pytest.mark.parametrize("figure", FIGURES)
def test_a_figure_walks_reaches_and_looks(film, figure):
    marks = "  it: {kind: mark, position: [0, 0, 5], parameters: {height: 0.3}}\n"
    film, world = film(marks + "  far: {kind: mark, position: [4, 0, 9.4]}", figure)
    rig, doing = rig_of(world, "ada"), film.start("ada", "it", "seize")
    film.run(15)
    moves = slides(film, world, 45)
    print(f"{figure}: a planted foot moves {1000 * sum(moves) / len(moves):.1f} mm a frame")
    assert sum(moves) / len(moves) < 0.005, "the body covers 47 mm"

    gaps = []
    while not doing.done:
        gaps.append(film.run(1) or gap_at_the_hand(film, world))
    assert [gap for gap in gaps if gap is not None][-1] < 0.01

    film.ask("ada", "gaze", "far", "stare", dwell=9, priority=20)
    film.run(30)
    head, (x, y, z) = rig.skeleton.head[-1], rig.eye
    eye, ahead = film.spots("ada", (head, (x, y, z)), (head, (x, y, z + 1)))
    facing = math.atan2(ahead[0] - eye[0], ahead[2] - eye[2])
    assert facing == pytest.approx(math.atan2(4 - eye[0], 9.4 - eye[2]), abs=0.05)


@pytest.mark.parametrize("figure", FIGURES)
def test_the_page_and_the_server_agree_on_a_steered_hand(film, figure):
    film, world = film(figure=figure)
    between, gaps = random.Random(5).uniform, []
    for _ in range(10):
        film.ask("ada", "steer_hand", [between(-1, 1) for _ in range(3)])
        film.served.ticks(45)
        film.run(5)
        gaps.append(gap_at_the_hand(film, world))
    print(f"{figure}: at most {1000 * max(gaps):.1f} mm apart")
    assert max(gaps) < 0.01


def test_and_on_a_robots(film):
    film, world = film("  arm: {kind: robot, position: [2, 0, 0]}", "robot")
    for target in [(2.4, 0.5, 0.3), (1.6, 0.9, 0.2), (2, 0.3, -0.6)]:
        film.start("ada", "arm", "reach", *target)
        film.run(45)
        assert gap_at_the_hand(film, world, "arm") < 0.01


def test_feet_stay_down_as_it_turns_and_come_to_rest(film):
    film, world = film()
    film.start("ada", "ada", "turn", 170)
    assert sum(slides(film, world, 75)) / 75 < 0.002
    feet = film.spots("ada", "left_foot", "right_foot")
    film.run(10)
    for now, before in zip(film.spots("ada", "left_foot", "right_foot"), feet, strict=True):
        assert now == pytest.approx(before, abs=0.002)


def test_the_three_gazes_are_drawn_as_the_server_shares_them(film):
    film, world = film("  it: {kind: mark, position: [5, 0, 5]}")

    def yaw(bone):
        x, y, z = rig_of(world, "ada").skeleton.at(bone)
        here, ahead = film.spots("ada", (bone, (x, y, z)), (bone, (x, y, z + 1)))
        return math.degrees(math.atan2(ahead[0] - here[0], ahead[2] - here[2]))

    for priority, sort in enumerate(("glance", "look", "stare"), 1):
        film.ask("ada", "gaze", "it", sort, dwell=9, priority=priority)
        film.run(25)
        rows = film.served.inside(world.query, "(gaze_turn ada ?joint ?yaw ?pitch)")
        wanted = itertools.accumulate(row["yaw"] for row in sorted(rows, key=_from_the_hips))
        drawn = [yaw(bone) for bone in ("chest", "head", "left_eye")]
        assert drawn == pytest.approx(list(wanted), abs=2.5)


def _from_the_hips(row):
    return ["spine", "head", "eyes"].index(row["joint"])
