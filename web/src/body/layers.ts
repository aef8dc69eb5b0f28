import { MathUtils } from "three";
import { type Bearing, type Rig, TICKS_PER_SECOND } from "../protocol";
import { Fade } from "./fade";
import type { Walk } from "./gait";
import { Pose, type Skeleton } from "./pose";

const [SITTING_DOWN, BLENDING] = [10, 7];

/** Blends the clips: idle, walk and sit for the whole body, and any others over the upper body. */
export class Layers {
  readonly seated: Fade;
  private readonly over = new Map<string, { fade: Fade; until: number }>();
  private readonly upper: number[];

  /** `offset` keeps figures from breathing in step. */
  constructor(
    private readonly skeleton: Skeleton,
    private readonly rig: Rig,
    private readonly offset: number,
    { seated }: Bearing,
  ) {
    this.seated = new Fade(SITTING_DOWN, Number(seated ?? false));
    const root = skeleton.bone(rig.spine[0]);
    this.upper = skeleton.below(root);
  }

  get isBusy(): boolean {
    return this.seated.isUnderWay || this.over.size > 0;
  }

  /** Of the clips that play once, as a pour does. */
  get gestureWeight(): number {
    const weights = [...this.over.values()].map(({ fade, until }) => (until ? fade.weight : 0));
    return Math.max(0, ...weights);
  }

  advance({ seated = false, clip, until = 0 }: Bearing, elapsedTicks: number): void {
    this.seated.advance(seated, elapsedTicks);
    if (clip && Object.hasOwn(this.rig.clips, clip)) {
      this.over.set(clip, { fade: this.over.get(clip)?.fade ?? new Fade(BLENDING), until });
    }
    for (const [name, { fade }] of this.over) {
      fade.advance(name === clip, elapsedTicks);
      if (name !== clip && !fade.weight) this.over.delete(name);
    }
  }

  pose(tick: number, walk: Walk | null): Pose {
    const pose = this.at("idle", tick);
    if (walk?.size) pose.blend(Pose.of(this.skeleton, this.rig.clips.walk, walk.phase), walk.size);
    if (this.seated.weight) pose.blend(this.at("sit", tick), this.seated.weight);
    for (const [name, { fade, until }] of this.over) {
      pose.blend(this.at(name, tick, until), fade.weight, this.upper);
    }
    return pose;
  }

  private at(name: string, tick: number, until = 0): Pose {
    const clip = this.rig.clips[name];
    const ticks = (clip?.seconds ?? 1) * TICKS_PER_SECOND;
    const once = MathUtils.clamp(1 - (until - tick) / ticks, 0, 1);
    return Pose.of(this.skeleton, clip, until ? once : (tick / ticks + this.offset) % 1);
  }
}
