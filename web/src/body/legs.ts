import { MathUtils, Quaternion, Vector3 } from "three";
import { about, type Pose, SIDEWAYS, type Skeleton } from "./pose";

const STRAIGHTEST = 0.998;

/** Where an ankle is to be, and how far the foot is to be turned from rest. */
export interface Footing {
  ankle: Vector3;
  turn: Quaternion;
}

export class Leg {
  readonly length: number;
  private readonly thigh: number;
  private readonly shin: number;
  private readonly foot: number;

  constructor(
    private readonly skeleton: Skeleton,
    [thigh, shin, foot]: [string, string, string],
  ) {
    [this.thigh, this.shin, this.foot] = [
      skeleton.bone(thigh),
      skeleton.bone(shin),
      skeleton.bone(foot),
    ];
    const [hip, knee, ankle] = this.joints(skeleton.rest);
    this.length = hip.distanceTo(knee) + knee.distanceTo(ankle);
  }

  footing(pose: Pose): Footing {
    return { ankle: pose.origin(this.foot), turn: pose.turned(this.foot) };
  }

  /** The point of the sole that is so far ahead of the ankle. */
  sole(pose: Pose, ahead: number): Vector3 {
    const { x, z } = this.skeleton.rest.origin(this.foot);
    return new Vector3(x, 0, z + ahead).applyMatrix4(pose.moved(this.foot));
  }

  /** How far the hips must sink for it to get there. */
  shortfall(pose: Pose, { ankle }: Footing): number {
    const { x, y, z } = pose.origin(this.thigh).sub(ankle);
    return y - Math.sqrt(Math.max(0, (STRAIGHTEST * this.length) ** 2 - x * x - z * z));
  }

  /** The knee bends the way that the clip has it, so a foot that is there already changes nothing. */
  plant(pose: Pose, { ankle: wanted, turn }: Footing): void {
    const [hip, knee, ankle] = this.joints(pose);
    if (ankle.distanceTo(wanted) > 1e-4) {
      const [thigh, shin] = [knee.clone().sub(hip), ankle.clone().sub(knee)];
      const [a, b] = [thigh.length(), shin.length()];
      const span = Math.min(hip.distanceTo(wanted), STRAIGHTEST * (a + b));
      const bend = Math.acos(MathUtils.clamp((span * span - a * a - b * b) / (2 * a * b), -1, 1));
      const hinge = SIDEWAYS.clone().applyQuaternion(pose.turned(this.thigh));
      const normal = thigh.clone().cross(shin);
      const now = Math.sign(normal.dot(hinge)) * thigh.angleTo(shin);
      pose.turn(this.shin, about(now > 0.1 ? normal.normalize() : hinge, bend - now));
      const [from, to] = [pose.origin(this.foot).sub(hip), wanted.clone().sub(hip)];
      pose.turn(this.thigh, new Quaternion().setFromUnitVectors(from.normalize(), to.normalize()));
    }
    pose.turn(this.foot, turn.clone().multiply(pose.turned(this.foot).invert()));
  }

  /** On a low seat, the knee rises. */
  keepAbove(pose: Pose, floor: number): void {
    const [footing, depth] = [this.footing(pose), floor - this.sole(pose, 0).y];
    footing.ankle.add(new Vector3(0, depth, depth / 2));
    if (depth > 0) this.plant(pose, footing);
  }

  private joints(pose: Pose): [Vector3, Vector3, Vector3] {
    return [pose.origin(this.thigh), pose.origin(this.shin), pose.origin(this.foot)];
  }
}
