import {
  BufferAttribute,
  BufferGeometry,
  DataTexture,
  FloatType,
  Matrix4,
  type Ray,
  RGBAFormat,
  Sphere,
  Vector3,
  type WebGLProgramParametersWithUniforms,
} from "three";
import type { Amendment } from "./materials";
import type { MeshData } from "./unpacking";

/** A texel is one column of a matrix. */
const BONES_PER_ROW = 256;
const FUNCTIONS = `
  attribute vec4 joints;
  attribute vec4 weights;
  uniform highp sampler2D bones;
  uniform int bonesPerCopy;
  mat4 bone(float joint) {
    int index = gl_InstanceID * bonesPerCopy + int(joint);
    int x = 4 * (index % ${BONES_PER_ROW}), y = index / ${BONES_PER_ROW};
    return mat4(
      texelFetch(bones, ivec2(x, y), 0), texelFetch(bones, ivec2(x + 1, y), 0),
      texelFetch(bones, ivec2(x + 2, y), 0), texelFetch(bones, ivec2(x + 3, y), 0));
  }`;
const BLEND = `mat4 bent = weights.x * bone(joints.x) + weights.y * bone(joints.y)
  + weights.z * bone(joints.z) + weights.w * bone(joints.w);`;

/** The bones of every copy of a skinned mesh, in one texture, so that one draw call bends all. */
export class Skeletons implements Amendment {
  readonly name = "skeletons";
  private readonly texture = { value: textureFor(1) };

  constructor(private readonly data: MeshData) {}

  apply(shader: WebGLProgramParametersWithUniforms): void {
    shader.uniforms.bones = this.texture;
    shader.uniforms.bonesPerCopy = { value: this.data.inverseBinds.length };
    shader.vertexShader = shader.vertexShader
      .replace("void main() {", `${FUNCTIONS}\n$&\n${BLEND}`)
      .replace("#include <beginnormal_vertex>", "$&\nobjectNormal = mat3(bent) * objectNormal;")
      .replace("#include <begin_vertex>", "$&\ntransformed = (bent * vec4(position, 1.0)).xyz;");
  }

  /** The frames of each copy's bones. */
  upload(copies: Matrix4[][]): void {
    const { texture, data } = this;
    const count = data.inverseBinds.length;
    const rows = Math.ceil((copies.length * count) / BONES_PER_ROW);
    if (rows > texture.value.image.height) {
      texture.value.dispose();
      texture.value = textureFor(2 ** Math.ceil(Math.log2(rows)));
    }
    const [numbers, matrix] = [texture.value.image.data as Float32Array, new Matrix4()];
    copies.forEach((bones, copy) => {
      data.inverseBinds.forEach((bind, n) => {
        matrix.multiplyMatrices(bones[n] ?? bind, bind).toArray(numbers, 16 * (copy * count + n));
      });
    });
    texture.value.needsUpdate = true;
  }

  /** A quick test, which spares most copies from being `posed`. */
  misses(ray: Ray, matrix: Matrix4, bones: Matrix4[]): boolean {
    const { geometry } = this.data;
    if (!geometry.boundingSphere) geometry.computeBoundingSphere();
    const around = new Sphere();
    for (const bend of this.bends(bones)) {
      around.union(new Sphere().copy(geometry.boundingSphere as Sphere).applyMatrix4(bend));
    }
    return !ray.intersectsSphere(around.applyMatrix4(matrix));
  }

  /** One copy as the shader bends it. */
  posed(bones: Matrix4[]): BufferGeometry {
    const { geometry } = this.data;
    const [positions, joints, weights] = ["position", "joints", "weights"].map((name) =>
      geometry.getAttribute(name),
    ) as [BufferAttribute, BufferAttribute, BufferAttribute];
    const moved = new Float32Array(3 * positions.count);
    const [bends, sum, share] = [this.bends(bones), new Vector3(), new Vector3()];
    for (let vertex = 0; vertex < positions.count; vertex++) {
      sum.setScalar(0);
      for (let n = 0; n < 4; n++) {
        const [weight, bend] = [weights.getComponent(vertex, n), joints.getComponent(vertex, n)];
        if (!weight || !bends[bend]) continue;
        share.fromBufferAttribute(positions, vertex).applyMatrix4(bends[bend]);
        sum.addScaledVector(share, weight);
      }
      sum.toArray(moved, 3 * vertex);
    }
    const posed = new BufferGeometry().setIndex(geometry.index);
    return posed.setAttribute("position", new BufferAttribute(moved, 3));
  }

  dispose(): void {
    this.texture.value.dispose();
  }

  private bends(bones: Matrix4[]): Matrix4[] {
    return this.data.inverseBinds.map((bind, n) => bind.clone().premultiply(bones[n] ?? bind));
  }
}

function textureFor(rows: number): DataTexture {
  const numbers = new Float32Array(16 * BONES_PER_ROW * rows);
  return new DataTexture(numbers, 4 * BONES_PER_ROW, rows, RGBAFormat, FloatType);
}
