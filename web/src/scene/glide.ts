import { Vector4 } from "three";
import type { QuantisedPose } from "../net/poses";
import { STEPS_PER_METRE, STEPS_PER_TURN } from "../protocol";

const SHORTEST_MS = 90;
const LONGEST_MS = 1200;
/** A pose after a longer silence starts a new movement, and says nothing of the rate. */
const SILENCE_MS = 1300;

/** x, y and z in metres, and the turn in radians as w. */
export function poseOf([x, y, z, turn]: QuantisedPose): Vector4 {
  const radians = (turn / STEPS_PER_TURN) * 2 * Math.PI;
  return new Vector4(x, y, z).divideScalar(STEPS_PER_METRE).setW(radians);
}

/**
 * A pose on its way to the newest one. It allows a little longer than poses have lately been
 * apart, so it is still under way when the next comes, at whatever rate the server sends them.
 */
export class Glide {
  readonly now = new Vector4();
  private readonly from = new Vector4();
  private readonly to = new Vector4();
  private began = Number.NEGATIVE_INFINITY;
  private lasts = SHORTEST_MS;
  private gap = 0;

  jump(pose: Vector4): void {
    for (const each of [this.now, this.from, this.to]) each.copy(pose);
  }

  aim(pose: Vector4, time: number, lasts?: number): void {
    this.advance(time);
    const sinceLast = time - this.began;
    // One long gap may be a halt and not the rate, so the estimate rises only step by step.
    this.gap = sinceLast > SILENCE_MS ? 0 : Math.min(sinceLast, 2 * this.gap + 50);
    this.lasts = lasts ?? Math.min(LONGEST_MS, Math.max(SHORTEST_MS, 1.3 * this.gap));
    this.began = time;
    this.from.copy(this.now);
    const turn = pose.w - this.from.w;
    this.to.copy(pose).setW(this.from.w + Math.atan2(Math.sin(turn), Math.cos(turn)));
  }

  /** Says whether there is further to go. */
  advance(time: number): boolean {
    const share = Math.max(0, Math.min(1, (time - this.began) / this.lasts));
    this.now.lerpVectors(this.from, this.to, share);
    return share < 1;
  }
}
