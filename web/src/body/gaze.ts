import { MathUtils, Vector2, Vector3 } from "three";
import {
  GAZE_SHARES,
  HEADS_PART_OF_THE_REST,
  type Look,
  NO_NEED_TO_ORIENT,
  type Rig,
  TICKS_PER_SECOND,
  USUAL_EYE_RANGE,
} from "../protocol";
import { Fade } from "./fade";
import { about, type Pose, SIDEWAYS, type Skeleton, UP } from "./pose";

const [EYES, HEAD, SPINE] = [0, 1, 2] as const;
/** Seconds in which the eyes, and the rest, close about two thirds of a small gap. */
const [SACCADE, SETTLING] = [0.03, 0.07];
const RETURNING_SPEED = 160;
const NEAREST = 0.3;

/** Turns the spine, head and eyes. Angles are degrees to the left, and up, as x and y. */
export class Gaze {
  /** Where the head is headed for, and where the eyes are, which is sooner. */
  private readonly aims = { slow: new Vector2(), quick: new Vector2() };
  private readonly shares = { eyes: new Vector2(), spine: new Vector2() };
  private distance = 2;
  private readonly presence = new Fade(8);
  private readonly eyesFree = new Fade(4, 1);
  private readonly bones: Record<"eyes" | "head" | "spine", number[]>;

  constructor(
    skeleton: Skeleton,
    private readonly rig: Rig,
  ) {
    const bones = (names: string[]) => names.map((name) => skeleton.bone(name));
    this.bones = { eyes: bones(rig.eyes), head: bones(rig.head), spine: bones(rig.spine) };
  }

  /** `target` is in the body's frame, and `pose` is the clips'. */
  advance(look: Look | null, target: Vector3 | null, pose: Pose, elapsedTicks: number): void {
    const seconds = elapsedTicks / TICKS_PER_SECOND;
    const way = target?.clone().sub(this.eye(pose));
    const wanted = way ? anglesOf(way) : new Vector2();
    const sort = look?.sort ?? "look";
    const [yaws, pitches] = ([0, 1] as const).map((n) =>
      split(
        sort,
        wanted.getComponent(n),
        this.rig.ranges.map((range) => range[n]),
      ),
    );
    const share = (joint: number) => new Vector2(yaws?.[joint], pitches?.[joint]);
    const possible = share(EYES).add(share(HEAD)).add(share(SPINE));
    const gap = possible.distanceTo(this.aims.slow);
    const most = (look?.speed ?? RETURNING_SPEED) * seconds;
    const step = Math.min(1 - Math.exp(-seconds / SETTLING), gap ? most / gap : 1);
    this.aims.slow.lerp(possible, step);
    this.shares.eyes.lerp(share(EYES), step);
    this.shares.spine.lerp(share(SPINE), step);
    this.aims.quick.lerp(possible, 1 - Math.exp(-seconds / SACCADE));
    this.distance = MathUtils.lerp(this.distance, Math.max(NEAREST, way?.length() ?? 2), step);
    this.presence.advance(target !== null, elapsedTicks);
    this.eyesFree.advance(sort !== "stare", elapsedTicks);
  }

  turnSpine(pose: Pose, share: number): void {
    bend(pose, this.bones.spine, this.shares.spine.clone().multiplyScalar(share));
  }

  /** Last, so that they make up for whatever the trunk has done. `from` is the eye in the clips. */
  turnHeadAndEyes(pose: Pose, from: Vector3): void {
    const { bones, aims, rig } = this;
    const [head = -1, { weight }] = [bones.head.at(-1), this.presence];
    const lacking = (aim: Vector2) => {
      const point = directionOf(aim).multiplyScalar(this.distance).add(from);
      return anglesOf(point.applyMatrix4(pose.moved(head).invert()).sub(new Vector3(...rig.eye)));
    };
    const within = (angles: Vector2, joint: 0 | 1) => {
      const most = new Vector2(...rig.ranges[joint]);
      return angles.clamp(most.clone().negate(), most);
    };
    if (!weight || head < 0) return;
    const before = new Vector2();
    // Twice, since the eyes move as the head turns.
    for (const _ of [1, 2]) {
      const whole = within(lacking(aims.slow).sub(this.shares.eyes).add(before), HEAD);
      bend(pose, bones.head, whole.clone().sub(before).multiplyScalar(weight));
      if (weight < 1) break;
      before.copy(whole);
    }
    const turn = within(lacking(aims.quick), EYES).multiplyScalar(weight * this.eyesFree.weight);
    for (const eye of bones.eyes) bend(pose, [eye], turn);
  }

  eye(pose: Pose): Vector3 {
    return new Vector3(...this.rig.eye).applyMatrix4(pose.moved(this.bones.head.at(-1) ?? -1));
  }
}

/** As `_split` in `afford/motion/gaze.py`. */
function split(sort: Look["sort"], angle: number, limits: number[]): number[] {
  const [[ofEyes = 0, , ofSpine = 0], size] = [GAZE_SHARES[sort], Math.abs(angle)];
  const [mostEyes = 0, mostHead = 0, mostSpine = 0] = limits;
  const orienting = Math.max(0, size - (sort === "look" ? NO_NEED_TO_ORIENT : 0));
  const wanted = size - orienting + ofEyes * orienting;
  let eyes = Math.min(wanted, mostEyes);
  const rest = Math.max(0, wanted - (mostEyes || USUAL_EYE_RANGE));
  let spine = Math.min(ofSpine * orienting + (1 - HEADS_PART_OF_THE_REST) * rest, mostSpine);
  const head = Math.min(size - eyes - spine, mostHead);
  spine = Math.min(size - eyes - head, mostSpine);
  eyes = ofEyes ? Math.min(size - head - spine, mostEyes) : 0;
  return [eyes, head, spine].map((part) => Math.sign(angle) * part);
}

/** Shared evenly. Each turns about its parent's upright, and then nods about its own side. */
function bend(pose: Pose, bones: number[], { x, y }: Vector2): void {
  const each = MathUtils.DEG2RAD / bones.length;
  for (const bone of x || y ? bones : []) {
    const above = pose.turned(pose.skeleton.parentOf(bones[0] ?? bone));
    pose.turn(bone, about(UP.clone().applyQuaternion(above), x * each));
  }
  const side = SIDEWAYS.clone().applyQuaternion(pose.turned(bones.at(-1) ?? -1));
  for (const bone of y ? bones : []) pose.turn(bone, about(side, -y * each));
}

function anglesOf({ x, y, z }: Vector3): Vector2 {
  return new Vector2(Math.atan2(x, z), Math.atan2(y, Math.hypot(x, z))).multiplyScalar(
    MathUtils.RAD2DEG,
  );
}

function directionOf({ x, y }: Vector2): Vector3 {
  return new Vector3().setFromSphericalCoords(
    1,
    (90 - y) * MathUtils.DEG2RAD,
    x * MathUtils.DEG2RAD,
  );
}
