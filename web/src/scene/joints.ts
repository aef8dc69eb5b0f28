import { MathUtils } from "three";
import { type Item, type Scene, STEPS_PER_DEGREE, STEPS_PER_METRE } from "../protocol";
import { Playhead } from "./playhead";

/** Where one item's joints are: as its motions drive them, or as the server says of free ones. */
export class Joints {
  private readonly playheads: Playhead[];

  constructor(
    private readonly scene: Scene,
    item: Item,
    tick: number,
  ) {
    this.playheads = scene.motions.map(
      (motion) => new Playhead(motion, runOf(item, motion.name), tick),
    );
  }

  get isBusy(): boolean {
    return this.playheads.some(({ isBusy }) => isBusy);
  }

  follow(item: Item, tick: number): void {
    for (const each of this.playheads) each.follow(runOf(item, each.motion.name), tick);
  }

  /** Says whether any moved. */
  advance(tick: number, elapsedMs: number): boolean {
    return this.playheads.filter((each) => each.advance(tick, elapsedMs)).length > 0;
  }

  /** For each part, in degrees or metres. `free` is in the protocol's steps. */
  positions(free: number[]): number[] {
    return this.scene.parts.map(({ name, joint }) => {
      if (!joint) return 0;
      const steps = free[this.scene.free_joints.indexOf(name)];
      if (steps) return steps / (joint.sort === "hinge" ? STEPS_PER_DEGREE : STEPS_PER_METRE);
      let sum = 0;
      for (const { motion, progress } of this.playheads) {
        if (Object.hasOwn(motion.joints, name)) sum += (motion.joints[name] ?? 0) * progress;
      }
      return joint.limits ? MathUtils.clamp(sum, ...joint.limits) : sum;
    });
  }
}

function runOf({ runs }: Item, name: string) {
  return runs?.find(({ motion }) => motion === name);
}
