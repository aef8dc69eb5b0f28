import { type Matrix4, Quaternion, Vector3 } from "three";
import type { Bearing, Item, Rig, Scene } from "../protocol";
import { hashOf } from "../scene/paints";
import { Arm } from "./arm";
import { Walk } from "./gait";
import { Gaze } from "./gaze";
import { Layers } from "./layers";
import { Leg } from "./legs";
import type { Pose, Skeleton } from "./pose";

/** In lengths of a leg: how far the hips may sink for a foot, or go after a hand. */
const [MOST_SINKING, MOST_FOLLOWING] = [0.15, 0.25];

export interface Cue {
  /** By the page's clock, in milliseconds, and by the world's. */
  time: number;
  tick: number;
  /** Whether there is time to draw what is only breathing and looking about. */
  mayIdle: boolean;
}

/** Poses one figure from the little that the server says: clips' names, and targets. */
export class Puppet {
  pose: Pose;
  bearing: Bearing;
  readonly arms: Arm[];
  /** How far its upper body is from where it would be if it stood. */
  readonly sunk = new Vector3();
  private last: Cue | null = null;
  private isStale = true;
  private readonly layers: Layers;
  private readonly legs: Leg[];
  private readonly walk: Walk | null;
  private readonly gaze: Gaze;
  private readonly hips: number;
  /** Each hand's turn before a gesture began, from which what it holds is tipped. */
  private readonly level = new Map<Arm, Quaternion>();

  constructor(
    skeleton: Skeleton,
    private readonly rig: Rig,
    { parts }: Scene,
    item: Item,
  ) {
    this.bearing = item.bearing ?? {};
    this.pose = skeleton.rest;
    this.layers = new Layers(skeleton, rig, (hashOf(item.name) % 97) / 97, this.bearing);
    this.legs = rig.legs.map((bones) => new Leg(skeleton, bones));
    this.walk = rig.gait && new Walk(this.legs, rig.gait, rig.clips.walk?.seconds ?? 1);
    this.gaze = new Gaze(skeleton, rig);
    this.hips = skeleton.bone(rig.hips);
    const isJointed = (name: string) => Boolean(parts[skeleton.bone(name)]?.joint);
    this.arms = rig.chains.map((chain) => new Arm(skeleton, chain, chain.parts.some(isJointed)));
  }

  /** Whether it moves with no further word from the server. */
  get isAlive(): boolean {
    return this.isStale || this.hips >= 0 || this.rig.head.length > 0 || this.isBusy;
  }

  private get isBusy(): boolean {
    return this.layers.isBusy || this.arms.some(({ isUnderWay }) => isUnderWay);
  }

  follow({ bearing }: Item, tick: number): void {
    this.bearing = bearing ?? {};
    for (const arm of this.arms) {
      const hand = bearing?.hands?.find(({ chain }) => chain === arm.chain.name);
      arm.follow(hand ?? null, tick, this.last === null, this.sunkBy(Number(bearing?.seated ?? 0)));
    }
    this.isStale = true;
  }

  /** `frame` is its own on what it stands on, and `target` finds what it looks at, in that frame. */
  advance(now: Cue, frame: Matrix4, target: () => Vector3 | null): boolean {
    const { walk, last } = this;
    const isStriding = walk && (walk.isStepping || walk.hasMoved(frame));
    const hasTicked = now.tick !== last?.tick && (this.isBusy || now.mayIdle);
    if (!(this.isStale || isStriding || hasTicked)) return false;
    const ticks = last ? Math.max(0, now.tick - last.tick) : Number.MAX_SAFE_INTEGER;
    this.layers.advance(this.bearing, ticks);
    const isOnItsFeet = !this.bearing.seated && !this.layers.seated.weight;
    const seconds =
      Math.min(now.time - (last?.time ?? now.time), walk?.isStepping ? 1000 : 50) / 1000;
    walk?.advance(frame, seconds, isOnItsFeet);
    const pose = this.layers.pose(now.tick, walk);
    const sunk = this.sunk.copy(this.sunkBy(this.layers.seated.weight));
    if (this.layers.seated.isUnderWay) sunk.y += this.keepToFloor(pose, frame);
    if (this.bearing.seated) for (const leg of this.legs) leg.keepAbove(pose, floorOf(frame));
    this.gaze.advance(this.bearing.look ?? null, target(), pose, ticks);
    for (const arm of this.arms) arm.advance(pose, now.tick, sunk);
    this.compose(pose, isOnItsFeet);
    [this.pose, this.last, this.isStale] = [pose, now, false];
    return true;
  }

  /** What moves a thing, which the server has at `frame`, into the hand that holds it. */
  holding(name: string, frame: Matrix4): Matrix4 | null {
    const arms = this.arms.filter(({ hand }) => hand?.holds === name);
    const [arm] = arms;
    const level = arm && this.level.get(arm);
    if (!arm) return null;
    const tilt = new Quaternion();
    if (level && arms.length === 1) {
      const turned = this.pose.turned(arm.end).multiply(level.clone().invert());
      tilt.slerp(turned, this.layers.gestureWeight);
    }
    return arm.carrying(this.pose, frame, tilt);
  }

  /** How much of a part's joint is the solver's, and so not that of its motions. */
  takenOver(part: string): number {
    return this.arms.find(({ chain }) => chain.path.includes(part))?.weight ?? 0;
  }

  /** Its origin goes to a seat, or from one, sooner than its knees bend or straighten. */
  private keepToFloor(pose: Pose, frame: Matrix4): number {
    const heights = this.legs.map((leg) => leg.sole(pose, 0).y - floorOf(frame));
    const share = heights.length ? 1 - this.layers.seated.weight ** 4 : 0;
    const rise = share && -share * Math.min(...heights);
    pose.shift(this.hips, new Vector3(0, rise, 0));
    return rise;
  }

  private sunkBy(share: number): Vector3 {
    return new Vector3(...this.rig.seat).multiplyScalar(share);
  }

  private compose(pose: Pose, isOnItsFeet: boolean): void {
    const { legs, gaze, hips } = this;
    const footings = this.walk?.footings(pose) ?? legs.map((leg) => leg.footing(pose));
    const standing = isOnItsFeet ? legs.map((leg, n) => ({ leg, footing: footings[n] })) : [];
    const size = legs[0]?.length ?? 1;
    const shortfalls = standing.map(({ leg, footing }) =>
      footing ? leg.shortfall(pose, footing) : 0,
    );
    pose.shift(hips, new Vector3(0, -Math.min(MOST_SINKING * size, Math.max(0, ...shortfalls)), 0));

    const eye = gaze.eye(pose);
    const reaching = this.arms.filter(({ weight }) => weight > 0);
    // As on the server, the lowest hand bends the trunk.
    const [lead] = reaching.filter(({ chain }) => chain.trunk).sort((a, b) => a.at.y - b.at.y);
    gaze.turnSpine(pose, 1 - (lead?.weight ?? 0));
    const bend = lead?.bendTrunk(pose, this.bearing.seated ? this.sunkBy(1) : null);
    if (bend) for (const arm of this.arms) arm.hang(pose, bend);
    lead?.reach(pose);
    if (lead) {
      // The clips have moved the shoulder from where the server took it to be.
      const miss = lead.at
        .clone()
        .sub(lead.tip(pose))
        .clampLength(0, MOST_FOLLOWING * size);
      pose.shift(hips, miss.multiplyScalar(lead.weight ** 8));
    }
    for (const arm of reaching) if (arm !== lead) arm.reach(pose);
    for (const { leg, footing } of standing) if (footing) leg.plant(pose, footing);
    gaze.turnHeadAndEyes(pose, eye);
    if (this.layers.gestureWeight) return;
    for (const arm of reaching) this.level.set(arm, pose.turned(arm.end));
  }
}

/** In the figure's own frame. A seat is taken to stand on the floor. */
function floorOf(frame: Matrix4): number {
  return -new Vector3().setFromMatrixPosition(frame).y;
}
