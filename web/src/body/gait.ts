import { MathUtils, type Matrix4, Vector3 } from "three";
import type { Gait } from "../protocol";
import type { Footing, Leg } from "./legs";
import { about, type Pose, UP } from "./pose";

const SMOOTHING_SECONDS = 0.1;
/** Metres a second below which it stands, and metres in a frame beyond which it has been put there. */
const [STANDING, LEAP] = [0.05, 1.5];
/** In lengths of a leg, or radians: how far a planted foot may be left, and what calls for a step. */
const [FURTHEST, MOST_TWIST, UNEASY, UNEASY_TWIST] = [0.45, 0.9, 0.05, 0.2];
const [SLOWEST_CADENCE, SHUFFLING_CADENCE, SHUFFLING_LIFT] = [0.7, 1.35, 0.06];

/** How far a foot is from where the clip has it, in the body's frame. */
class Foot {
  readonly offset = new Vector3();
  twist = 0;
  /** Of its swing; 0 on the ground. */
  share = 0;
  last: { ankle: Vector3; sole: Vector3[] } | null = null;

  constructor(
    readonly leg: Leg,
    readonly contact: [number, number],
  ) {}

  get isUneasy(): boolean {
    return this.offset.length() > UNEASY * this.leg.length || Math.abs(this.twist) > UNEASY_TWIST;
  }
}

/**
 * Turns the ground that a body covers into the phase and size of its walk. A foot that is down
 * stays where it is, whatever the body does, and catches up as it swings.
 */
export class Walk {
  phase = 0;
  /** How much of the pose is the walk's. */
  size = 0;
  isStepping = false;
  private speed = 0;
  private frame: Matrix4 | null = null;
  /** Takes what stood still from the body's last frame to this one. */
  private carried: Matrix4 | null = null;
  private readonly feet: Foot[];

  constructor(
    legs: Leg[],
    private readonly gait: Gait,
    private readonly seconds: number,
  ) {
    this.feet = legs.map((leg, n) => new Foot(leg, gait.contacts[n] ?? [0, 0.5]));
  }

  hasMoved(frame: Matrix4): boolean {
    return !this.frame?.equals(frame);
  }

  advance(frame: Matrix4, elapsedSeconds: number, isOnItsFeet: boolean): void {
    const carried = frame
      .clone()
      .invert()
      .multiply(this.frame ?? frame);
    const covered = new Vector3().setFromMatrixPosition(carried).setY(0).length();
    const isWalked = isOnItsFeet && covered < LEAP;
    [this.frame, this.carried] = [frame.clone(), isWalked ? carried : null];
    const seconds = Math.max(1e-3, elapsedSeconds);
    const pace = isWalked ? covered / seconds : 0;
    this.speed = MathUtils.damp(this.speed, pace, 1 / SMOOTHING_SECONDS, seconds);
    if (this.speed < STANDING / 10) this.speed = 0;
    const { stride } = this.gait;
    this.size = Math.min(1, Math.sqrt((this.speed * this.seconds) / stride));
    const isUneasy = this.feet.some((foot) => foot.isUneasy);
    const isMidStep = this.feet.some(({ share }) => share > 0.15);
    this.isStepping = isWalked && (this.speed > 0 || isUneasy || isMidStep);
    if (!this.isStepping) return;
    const cadence = MathUtils.lerp(SHUFFLING_CADENCE, SLOWEST_CADENCE, Math.min(1, 3 * this.size));
    const least = (cadence * Math.min(seconds, 0.1)) / this.seconds;
    this.phase = (this.phase + Math.max(least, covered / (stride * Math.max(this.size, 0.5)))) % 1;
  }

  /** Call it once after each `advance`, with the clips' pose. */
  footings(pose: Pose): Footing[] {
    const { carried, gait } = this;
    return this.feet.map((foot) => {
      const { leg, offset, last } = foot;
      const { ankle, turn } = leg.footing(pose);
      const sole = [gait.heel, gait.toe].map((ahead) => leg.sole(pose, ahead));
      const [before, share] = [foot.share, this.isStepping ? this.swingOf(foot) : 0];
      if (!carried || !last) [foot.twist] = [0, offset.setScalar(0)];
      else if (!share && !before) this.holdDown(foot, carried, last, sole);
      else {
        const left =
          share > before || !before ? (1 - share) / (1 - before) : Number(share === before);
        offset.multiplyScalar(left);
        foot.twist *= left;
      }
      [foot.share, foot.last] = [share, { ankle: ankle.clone(), sole }];
      ankle.add(offset).y +=
        (1 - this.size) * SHUFFLING_LIFT * leg.length * Math.sin(Math.PI * share);
      return { ankle, turn: turn.premultiply(about(UP, foot.twist)) };
    });
  }

  private holdDown(
    foot: Foot,
    carried: Matrix4,
    last: NonNullable<Foot["last"]>,
    sole: Vector3[],
  ): void {
    const [heel, toe] = sole as [Vector3, Vector3];
    const lower = Number(toe.y < heel.y);
    const rolled = (sole[lower] as Vector3).clone().sub(last.sole[lower] as Vector3);
    foot.offset.add(last.ankle).applyMatrix4(carried).sub(last.ankle).sub(rolled).setY(0);
    foot.offset.clampLength(0, FURTHEST * foot.leg.length);
    const ahead = new Vector3(0, 0, 1).transformDirection(carried);
    foot.twist = MathUtils.clamp(
      foot.twist + Math.atan2(ahead.x, ahead.z),
      -MOST_TWIST,
      MOST_TWIST,
    );
  }

  private swingOf({ contact: [lands, lifts] }: Foot): number {
    const since = MathUtils.euclideanModulo(this.phase - lands, 1);
    return Math.max(0, (since - (lifts - lands)) / (1 - (lifts - lands)));
  }
}
