"""Runs in ALFWorld's environment: for each request on standard input, walks one game at random."""

import importlib
import importlib.resources
import json
import os
import random
import sys
import time
from pathlib import Path
from typing import Any


def walk(problem: Path, steps: int, seed: int) -> dict[str, Any]:
    textworld = importlib.import_module("textworld")
    data = importlib.resources.files("alfworld") / "data"
    infos = textworld.EnvInfos(admissible_commands=True)
    env = importlib.import_module("textworld.envs.pddl").PddlEnv(infos)
    env.load(
        {
            "pddl_domain": (data / "alfred.pddl").read_text(),
            "grammar": (data / "alfred.twl2").read_text(),
            "pddl_problem": problem.read_text(),
        }
    )
    began = time.perf_counter()
    state = env.reset()
    reset_seconds, step_seconds = time.perf_counter() - began, 0.0

    rng, taken, offered = random.Random(seed), [], []
    for _ in range(steps):
        command = rng.choice(state["admissible_commands"])
        taken.append(_spelled(state["_valid_actions"][state["_valid_commands"].index(command)]))
        began = time.perf_counter()
        state, _, _ = env.step(command)
        step_seconds += time.perf_counter() - began
        offered.append([_spelled(action) for action in state["_valid_actions"]])
    return {
        "reset": reset_seconds,
        "step": step_seconds / steps,
        "taken": taken,
        "offered": offered,
    }


def _spelled(action: Any) -> list[str]:
    return [action.name.lower(), *(variable.name.lower() for variable in action.mapping.values())]


def main() -> None:
    # Its planner prints from C, so the answers get a stream of their own.
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    for line in sys.stdin:
        problem, steps, seed = json.loads(line)
        print(json.dumps(walk(Path(problem), steps, seed)), file=answers, flush=True)


if __name__ == "__main__":
    main()
