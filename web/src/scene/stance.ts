import { MathUtils, type Matrix4, Quaternion, Vector3 } from "three";
import { STEPS_PER_DEGREE, STEPS_PER_METRE, STEPS_PER_TURN } from "../protocol";

const UP = new Vector3(0, 1, 0);
const UNSCALED = new Vector3(1, 1, 1);

/**
 * How an item stands on its parent. It is kept as the place of the item's middle and one whole
 * rotation, since those change evenly as a thing rolls, while its turn and tilt leap about.
 */
export class Stance {
  private readonly centre = new Vector3();
  private readonly rotation = new Quaternion();
  /** The turn alone, which is all that a load shares. */
  private readonly heading = new Quaternion();
  /** In the protocol's steps. */
  freeJoints: number[] = [];

  /** `middle` is that of the item's bounds, in its own frame. */
  constructor(private readonly middle: Vector3) {}

  read([x = 0, y = 0, z = 0, turn = 0, aboutX = 0, aboutZ = 0, ...freeJoints]: number[]): this {
    const tilt = new Vector3(aboutX, 0, aboutZ);
    const lean = MathUtils.degToRad(tilt.length() / STEPS_PER_DEGREE);
    this.heading.setFromAxisAngle(UP, (turn / STEPS_PER_TURN) * 2 * Math.PI);
    this.rotation.setFromAxisAngle(tilt.normalize(), lean).premultiply(this.heading);
    const origin = new Vector3(x, y, z).divideScalar(STEPS_PER_METRE);
    this.centre.copy(this.middle).applyQuaternion(this.heading).add(origin);
    this.freeJoints = freeJoints;
    return this;
  }

  between(from: Stance, to: Stance, share: number): void {
    this.centre.lerpVectors(from.centre, to.centre, share);
    this.rotation.slerpQuaternions(from.rotation, to.rotation, share);
    this.heading.slerpQuaternions(from.heading, to.heading, share);
    const length = Math.max(from.freeJoints.length, to.freeJoints.length);
    this.freeJoints = Array.from({ length }, (_, index) =>
      MathUtils.lerp(from.freeJoints[index] ?? 0, to.freeJoints[index] ?? 0, share),
    );
  }

  copy(other: Stance): void {
    this.between(other, other, 0);
  }

  /** Into another parent's frame. */
  transform(change: Matrix4): void {
    const turn = new Quaternion().setFromRotationMatrix(change);
    this.centre.applyMatrix4(change);
    this.rotation.premultiply(turn).normalize();
    this.heading.premultiply(turn).normalize();
  }

  frames(tilted: Matrix4, upright: Matrix4): void {
    this.frame(tilted, this.rotation);
    this.frame(upright, this.heading);
  }

  private frame(target: Matrix4, rotation: Quaternion): void {
    const origin = this.middle.clone().applyQuaternion(rotation).negate().add(this.centre);
    target.compose(origin, rotation, UNSCALED);
  }
}
