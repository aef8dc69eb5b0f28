"""A tick among 10,000 idle items beside a tick among 100, with the same things going on in both.

The idle items are library things and furniture with triggers, motions, zones and mass, in the same
place as the action. The run fails if any ratio is over the target.
"""

import itertools
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import afford

FEW, MANY, TARGET = 100, 10_000, 1.5
ROUNDS, TICKS = 9, 60
IDLE_KINDS = ("cup", "kettle", "ball", "pressure_plate", "radio", "crate", "table", "stove")
STAGE = """
afford: 1
world: idle
items:
  ada: {kind: human, position: [0, 0, 0]}
  crate: {kind: crate, position: [6, 0, -6]}
  cupboard: {kind: cupboard, position: [-3, 0, -3]}
  button: {kind: button, position: [-2, 0, -3], controls: [cupboard]}
"""


def world_with(count: int, folder: Path) -> afford.World:
    """The first hundred are the same in both worlds, and the rest lie beyond them."""
    lines = [
        f"  idle_{n}: {{kind: {kind}, position: [{3 * (n % 100) - 6}, 0, {3 + 12 * (n // 100)}]}}"
        for n, kind in zip(range(count), itertools.cycle(IDLE_KINDS))
    ]
    path = folder / f"idle_{count}.yaml"
    path.write_text(STAGE + "\n".join(lines), encoding="utf-8")
    world = afford.load(path)
    world.run()
    return world


def nothing(world: afford.World, turn: int) -> None:
    pass


def walking(world: afford.World, turn: int) -> None:
    """Furniture has just come, so the navigation mesh is built anew."""
    world.spawn("chair", position=[turn, 0, -9])
    world.join("ada").start("ada", "walk_to", 3 - 6 * (turn % 2), 0)


def swinging(world: afford.World, turn: int) -> None:
    world.apply("(and (closed cupboard) (pressed button))")


def bouncing(world: afford.World, turn: int) -> None:
    if turn:
        world.remove("thrown")
    world.spawn("ball", "thrown", position=[0, 2, -2], velocity=[1, 0, 0])


def pushing(world: afford.World, turn: int) -> None:
    ada = world.join("ada")
    ada.act("ada", "walk_to", 4.5 + 3 * (turn % 2), -6)
    ada.start("crate", "push")


SCENES: dict[str, Callable[[afford.World, int], None]] = {
    "Nothing happens": nothing,
    "A body walks": walking,
    "Triggers fire and a door swings": swinging,
    "A body pushes a crate": pushing,
    "A ball bounces": bouncing,
}


def seconds_a_tick(world: afford.World) -> float:
    began = time.perf_counter()
    for _ in range(TICKS):
        world.step()
    return (time.perf_counter() - began) / TICKS


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        worlds = [world_with(count, Path(folder)) for count in (FEW, MANY)]
    print(f"| Going on | {FEW} idle items | {MANY:,} | Ratio |\n|---|--:|--:|--:|")
    ratios = []
    for name, begin in SCENES.items():
        rounds = []
        for turn in range(ROUNDS):
            for world in worlds:
                begin(world, turn)
            rounds.append([seconds_a_tick(world) for world in worlds])
        few, many = (statistics.median(column) * 1e6 for column in zip(*rounds, strict=True))
        ratios.append(statistics.median(large / small for small, large in rounds))
        print(f"| {name} | {few:,.1f} µs | {many:,.1f} µs | {ratios[-1]:.2f} |")
        for world in worlds:
            world.run()
    return int(max(ratios) > TARGET)


if __name__ == "__main__":
    sys.exit(main())
