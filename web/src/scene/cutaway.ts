import { Matrix4, Vector3, type WebGLProgramParametersWithUniforms } from "three";
import type { Amendment } from "./materials";

/** Metres: how far in from a room's bounds its walls and ceiling reach, and what is left of a wall. */
const [THICKNESS, STUB] = [0.6, 0.25];
const LOWEST_CEILING = 1.8;

/** `frame` takes a mesh to its place's own frame, in which `low` and `high` are the bounds. */
export interface Room {
  frame: number[];
  low: number[];
  high: number[];
}

/** A model does not say what its walls are, so the sides that face the eye are sliced off. */
export class Cutaway implements Amendment {
  readonly name = "cutaway";
  private readonly frame: Matrix4;
  private readonly low: Vector3;
  private readonly high: Vector3;

  constructor({ frame, low, high }: Room) {
    this.frame = new Matrix4().fromArray(frame);
    this.low = new Vector3().fromArray(low).addScalar(THICKNESS).setY(Number.MIN_SAFE_INTEGER);
    this.high = new Vector3().fromArray(high).subScalar(THICKNESS);
    this.high.y = Math.max(this.high.y, LOWEST_CEILING);
  }

  apply(shader: WebGLProgramParametersWithUniforms): void {
    const { frame, low, high } = this;
    const values = { toRoom: { value: frame }, low: { value: low }, high: { value: high } };
    Object.assign(shader.uniforms, values);
    const shared = "varying vec3 inRoom, eye; uniform vec3 low, high;";
    shader.vertexShader = `${shared} uniform mat4 toRoom;\n${shader.vertexShader}`.replace(
      "#include <project_vertex>",
      `$&
      inRoom = (toRoom * vec4(transformed, 1.0)).xyz;
      eye = (toRoom * inverse(modelViewMatrix * instanceMatrix))[3].xyz;`,
    );
    shader.fragmentShader = `${shared}\n${shader.fragmentShader}`.replace(
      "#include <clipping_planes_fragment>",
      `$&
      bool isNear = any(greaterThan(min(inRoom, eye), high)) || any(lessThan(max(inRoom, eye), low));
      if (isNear && inRoom.y > ${STUB}) discard;`,
    );
  }

  /** As the shader decides it, for points of the world and the copy that `matrix` draws. */
  hides(point: Vector3, eye: Vector3, matrix: Matrix4): boolean {
    const toRoom = matrix.clone().invert().premultiply(this.frame);
    const [a, b] = [point.clone().applyMatrix4(toRoom), eye.clone().applyMatrix4(toRoom)];
    const isNear = (["x", "y", "z"] as const).some(
      (axis) =>
        Math.min(a[axis], b[axis]) > this.high[axis] || Math.max(a[axis], b[axis]) < this.low[axis],
    );
    return isNear && a.y > STUB;
  }
}
