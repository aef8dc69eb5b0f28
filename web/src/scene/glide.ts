import type { Matrix4, Vector3 } from "three";
import { Stance } from "./stance";

/** How far a thing that moves steadily is drawn behind the server. */
export const LAG_MS = 90;
const LONGEST_MS = 1200;
const HAND_OVER_MS = 260;
/** A pose after a longer silence starts a new movement, and says nothing of the rate. */
const SILENCE_MS = 1300;

/**
 * A pose on its way to the newest one. It allows a little longer than poses have lately been
 * apart, so it is still under way when the next comes, at whatever rate the server sends them.
 */
export class Glide {
  readonly now: Stance;
  isUnderWay = false;
  private readonly from: Stance;
  private readonly to: Stance;
  private began = Number.NEGATIVE_INFINITY;
  private lasts = LAG_MS;
  private gap = 0;

  constructor(middle: Vector3, pose: number[]) {
    const stance = () => new Stance(middle).read(pose);
    [this.now, this.from, this.to] = [stance(), stance(), stance()];
  }

  aim(pose: number[], time: number): void {
    this.advance(time);
    const sinceLast = time - this.began;
    // One long gap may be a halt and not the rate, so the estimate rises only step by step.
    this.gap = sinceLast > SILENCE_MS ? 0 : Math.min(sinceLast, 2 * this.gap + 50);
    this.lasts = Math.min(LONGEST_MS, Math.max(LAG_MS, 1.3 * this.gap));
    this.began = time;
    this.from.copy(this.now);
    this.to.read(pose);
    this.isUnderWay = true;
  }

  /** As `aim`, in a new parent's frame. What is already moving keeps its pace. */
  handOver(change: Matrix4, pose: number[], time: number): void {
    const wasAtRest = !this.isUnderWay;
    this.aim(pose, time);
    for (const stance of [this.from, this.now]) stance.transform(change);
    if (wasAtRest) this.lasts = HAND_OVER_MS;
  }

  /** Says whether it moved. */
  advance(time: number): boolean {
    if (!this.isUnderWay) return false;
    const share = Math.max(0, Math.min(1, (time - this.began) / this.lasts));
    this.now.between(this.from, this.to, share);
    this.isUnderWay = share < 1;
    return true;
  }
}
