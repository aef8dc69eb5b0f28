"""Tracks targets with mink. Each line of input is a job, and each of output its result."""

import json
import sys
import time
from typing import Any

import mink
import mujoco
import numpy as np

MOST_STEPS = 60


def track(job: dict[str, Any]) -> dict[str, Any]:
    model = mujoco.MjModel.from_xml_string(job["mjcf"])
    configuration = mink.Configuration(model, np.array(job["start"]))
    task = mink.FrameTask("tip", "site", position_cost=1.0, orientation_cost=0.0)
    limits, tip = [mink.ConfigurationLimit(model)], configuration.data.site("tip")
    targets = [(np.array(at), mink.SE3.from_translation(np.array(at))) for at in job["targets"]]
    solutions, steps = [], 0
    began = time.perf_counter()
    for point, pose in targets:
        task.set_target(pose)
        for _ in range(MOST_STEPS):
            if np.linalg.norm(tip.xpos - point) < job["tolerance"]:
                break
            velocity = mink.solve_ik(configuration, [task], 1.0, "daqp", 1e-5, limits=limits)
            configuration.integrate_inplace(velocity, 1.0)
            steps += 1
        solutions.append(configuration.q)
    seconds = time.perf_counter() - began

    def tip_at(positions: Any) -> list[float]:
        configuration.update(np.array(positions))
        return [float(number) for number in tip.xpos]

    tips = {"mink": list(map(tip_at, solutions)), "ours": list(map(tip_at, job["ours"]))}
    return {"seconds": seconds, "steps": steps, "tips": tips}


if __name__ == "__main__":
    for line in sys.stdin:
        print(json.dumps(track(json.loads(line))), flush=True)
