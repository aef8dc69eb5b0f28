"""Afford beside ALFWorld's own engine, on the same random walks through ALFWorld's games.

A step is one action, the list of valid actions and the text. ALFWorld is installed into an
environment of its own on first use. The run fails if the two engines offer different actions,
beyond two sorts that only Afford lists.
"""

import argparse
import json
import os
import platform
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import Any, NamedTuple

from peering import PEERS, peer_python

import afford

ROOT = Path(__file__).parent.parent
PEER = "alfworld==0.4.2"
STEP_TARGET, FORK_TARGET = 500, 2_000
REPLAYS, FORKS = 30, 1_000


class Seconds(NamedTuple):
    peer_step: float
    step: float
    first_walk_step: float
    peer_reset: float
    fork: float


def replay(start: afford.World, calls: list[afford.Call]) -> tuple[float, list[list[afford.Call]]]:
    """Seconds a step on a fresh fork, which pays for copying what it changes, and the options."""
    player = start.fork().join()
    offered, texts = [], []
    began = time.perf_counter()
    for call in calls:
        outcome = player.act(call)
        offered.append(player.options())
        texts.append(player.perceive().text)
        if not outcome.ok:
            sys.exit(f"Afford refused {call}, which ALFWorld took: {outcome.reason}")
    return (time.perf_counter() - began) / len(calls), offered


def is_known_extra(function: str, *args: str) -> bool:
    """Two sorts of action that the domain allows and ALFWorld does not offer.

    One is a walk to where one already is. The other is examining a thing that is not held, whose
    condition has a comma in its list of variables.
    """
    return (function == "gotolocation" and args[1] == args[2]) or function == "examineobject"


def measure(domain: Path, problem: Path, peer: dict[str, Any]) -> Seconds:
    start = afford.load(problem, domain=domain)
    calls = [afford.Call("world", name, tuple(args)) for name, *args in peer["taken"]]
    first_walk, offered = replay(start, calls)
    for ours, theirs in zip(offered, peer["offered"], strict=True):
        own, other = {(call.function, *call.args) for call in ours}, set(map(tuple, theirs))
        difference = (other - own) | {
            action for action in own - other if not is_known_extra(*action)
        }
        if difference:
            sys.exit(f"{problem.name}: only one engine offers {sorted(difference)}")
    step = statistics.mean(replay(start, calls)[0] for _ in range(REPLAYS))
    began = time.perf_counter()
    for _ in range(FORKS):
        start.fork()
    fork = (time.perf_counter() - began) / FORKS
    return Seconds(peer["step"], step, first_walk, peer["reset"], fork)


def row(label: str, peer: list[float], ours: list[float], target: int | None) -> bool:
    ratio = sum(peer) / sum(ours)
    each = [theirs / own for theirs, own in zip(peer, ours, strict=True)]
    times = f"{statistics.mean(peer) * 1e3:,.0f} ms | {statistics.mean(ours) * 1e6:,.1f} µs"
    ratios = f"{ratio:,.0f} | {min(each):,.0f} to {max(each):,.0f}"
    print(f"| {label} | {times} | {ratios} | {f'{target:,}' if target else ''} |")
    return ratio >= (target or 0)


def main() -> int:
    data = Path(os.environ.get("AFFORD_TEST_DATA", ROOT.parent / "shared" / "data"))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, help="use only the first so many")
    parser.add_argument("--steps", type=int, default=20, help="in each walk")
    parser.add_argument("--peer", type=Path, default=PEERS / "alfworld")
    args = parser.parse_args()
    folder = data / "pddl" / "alfworld"
    problems = sorted((folder / "problems").glob("*.pddl"))[: args.games]
    if not problems:
        sys.exit(f"No games in {folder}. Set AFFORD_TEST_DATA to the outside test data.")

    python = peer_python(args.peer, "alfworld, fast_downward", PEER)
    command = [python, Path(__file__).parent / "peers" / "alfworld_walk.py"]
    results = []
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as peer:
        assert peer.stdin is not None
        assert peer.stdout is not None
        for seed, problem in enumerate(problems):
            print(json.dumps([str(problem), args.steps, seed]), file=peer.stdin, flush=True)
            walked = json.loads(peer.stdout.readline() or sys.exit("ALFWorld stopped."))
            results.append(measure(folder / "domain.pddl", problem, walked))
            print(f"\r{len(results)} of {len(problems)} games", end="", file=sys.stderr)
    print(file=sys.stderr)

    peer_step, step, first_walk, peer_reset, fork = map(list, zip(*results, strict=True))
    print(f"{len(results)} games, {args.steps} steps each; Afford offered all that ALFWorld did.")
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores.\n")
    print(
        "| Work | ALFWorld | Afford | Ratio | Ratio by game | Target |\n|---|--:|--:|--:|--:|--:|"
    )
    met = [
        row("Step", peer_step, step, STEP_TARGET),
        row("Step, first walk only", peer_step, first_walk, None),
        row("Reset, against `fork()`", peer_reset, fork, FORK_TARGET),
    ]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
