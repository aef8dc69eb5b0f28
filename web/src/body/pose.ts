import { Matrix3, Matrix4, Quaternion, Vector3 } from "three";
import type { Clip, Scene } from "../protocol";
import { matrixOf, type PartStyle } from "../scene/styling";
import { sampled } from "../scene/tracks";

export const [SIDEWAYS, UP] = [new Vector3(1, 0, 0), new Vector3(0, 1, 0)];

/** One kind's parts as bones, at rest. -1 stands for the frame of those at the top. */
export class Skeleton {
  readonly parents: number[];
  readonly top: Matrix4;
  readonly rest: Pose;
  private readonly indices: Map<string, number>;

  constructor(
    scene: Scene,
    readonly parts: PartStyle[],
  ) {
    this.indices = new Map(scene.parts.map(({ name }, index) => [name, index]));
    this.parents = scene.parts.map(({ parent }) => this.bone(parent));
    this.top = matrixOf(scene.top);
    this.rest = new Pose(this);
  }

  bone(name: string | null | undefined): number {
    return this.indices.get(name ?? "") ?? -1;
  }

  parentOf(bone: number): number {
    return this.parents[bone] ?? -1;
  }

  /** The bone and all that hang below it. */
  below(root: number): number[] {
    const found = new Set([root]);
    this.parents.forEach((parent, bone) => {
      if (found.has(parent)) found.add(bone);
    });
    return [...found];
  }
}

/** Each bone's place on its parent. Points and turns that come in or go out are in the item's frame. */
export class Pose {
  private readonly positions: Vector3[];
  private readonly rotations: Quaternion[];

  constructor(readonly skeleton: Skeleton) {
    this.positions = skeleton.parts.map(({ position }) => position.clone());
    this.rotations = skeleton.parts.map(({ rotation }) => rotation.clone());
  }

  static of(skeleton: Skeleton, clip: Clip | undefined, phase: number): Pose {
    const pose = new Pose(skeleton);
    for (const track of clip?.tracks ?? []) {
      const [bone, { numbers = [] }] = [skeleton.bone(track.part), sampled(track, phase)];
      if (track.channel === "rotation") pose.rotation(bone).fromArray(numbers).normalize();
      else pose.position(bone).fromArray(numbers);
    }
    return pose;
  }

  position(bone: number): Vector3 {
    return this.positions[bone] ?? new Vector3();
  }

  rotation(bone: number): Quaternion {
    return this.rotations[bone] ?? new Quaternion();
  }

  blend(other: Pose, share: number, bones: Iterable<number> = this.positions.keys()): void {
    for (const bone of share > 0 ? bones : []) {
      this.position(bone).lerp(other.position(bone), share);
      this.rotation(bone).slerp(other.rotation(bone), share);
    }
  }

  frame(bone: number): Matrix4 {
    const { skeleton } = this;
    const [frame, own] = [new Matrix4(), new Matrix4()];
    for (let each = bone; each >= 0; each = skeleton.parentOf(each)) {
      const { scale } = skeleton.parts[each] as PartStyle;
      frame.premultiply(own.compose(this.position(each), this.rotation(each), scale));
    }
    return frame.premultiply(skeleton.top);
  }

  origin(bone: number): Vector3 {
    return new Vector3().setFromMatrixPosition(this.frame(bone));
  }

  /** Takes a point that moves with the bone from where it rests to where it is. */
  moved(bone: number): Matrix4 {
    return this.frame(bone).multiply(this.skeleton.rest.frame(bone).invert());
  }

  /** The rotation in `moved`. */
  turned(bone: number): Quaternion {
    return rotationOf(this.moved(bone));
  }

  /** About its own origin. */
  turn(bone: number, by: Quaternion): void {
    const above = rotationOf(this.frame(this.skeleton.parentOf(bone)));
    this.rotation(bone)
      .premultiply(above.clone().invert().multiply(by).multiply(above))
      .normalize();
  }

  shift(bone: number, by: Vector3): void {
    const above = new Matrix3().setFromMatrix4(this.frame(this.skeleton.parentOf(bone)));
    this.position(bone).add(by.clone().applyMatrix3(above.invert()));
  }

  /** A part that is at rest here keeps what its looks have done to it. */
  applied(style: PartStyle, bone: number): PartStyle {
    const [position, rotation, { rest }] = [
      this.position(bone),
      this.rotation(bone),
      this.skeleton,
    ];
    const isAtRest = position.equals(rest.position(bone)) && rotation.equals(rest.rotation(bone));
    return isAtRest ? style : { ...style, position, rotation };
  }
}

export function about(axis: Vector3, radians: number): Quaternion {
  return new Quaternion().setFromAxisAngle(axis, radians);
}

function rotationOf(frame: Matrix4): Quaternion {
  return new Quaternion().setFromRotationMatrix(new Matrix4().extractRotation(frame)).normalize();
}
