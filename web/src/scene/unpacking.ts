import { BufferAttribute, BufferGeometry, Matrix4 } from "three";
import { HAS_COLORS, HAS_NORMALS, HAS_UVS, MOST_FOR_SHORT_INDICES } from "../protocol";

export interface MeshData {
  geometry: BufferGeometry;
  sort: "points" | "lines" | "triangles";
  isFlat: boolean;
  inverseBinds: Matrix4[];
}

interface ArrayType<Numbers> {
  new (buffer: ArrayBuffer, offset: number, length: number): Numbers;
  BYTES_PER_ELEMENT: number;
}

/** The bytes are laid out as docs/protocol.md says. */
export function unpacked(buffer: ArrayBuffer): MeshData {
  let offset = 0;
  const next = <Numbers>(type: ArrayType<Numbers>, length: number) => {
    const numbers = new type(buffer, offset, length);
    offset += length * type.BYTES_PER_ELEMENT;
    return numbers;
  };
  const [vertices = 0, rows = 0, corners = 0, flags = 0, bones = 0] = next(Uint32Array, 5);
  const inverseBinds = Array.from({ length: bones }, () => affine(next(Float32Array, 12)));
  const geometry = new BufferGeometry();
  for (const [name, isPresent, width] of [
    ["position", true, 3],
    ["normal", flags & HAS_NORMALS, 3],
    ["uv", flags & HAS_UVS, 2],
    ["color", flags & HAS_COLORS, 3],
    ["weights", bones, 4],
  ] as const) {
    if (!isPresent) continue;
    geometry.setAttribute(name, new BufferAttribute(next(Float32Array, width * vertices), width));
  }
  if (bones) {
    geometry.setAttribute("joints", new BufferAttribute(next(Uint16Array, 4 * vertices), 4));
  }
  const isLarge = vertices > MOST_FOR_SHORT_INDICES;
  const indices = isLarge ? next(Uint32Array, rows * corners) : next(Uint16Array, rows * corners);
  geometry.setIndex(new BufferAttribute(indices, 1));

  const sort = corners === 3 ? "triangles" : corners === 2 ? "lines" : "points";
  const isFlat = !(flags & HAS_NORMALS);
  // Flat shading needs none, but shadows are looked up a little way along them.
  if (isFlat && sort === "triangles") geometry.computeVertexNormals();
  return { geometry, sort, isFlat, inverseBinds };
}

function affine(numbers: Float32Array): Matrix4 {
  const column = (n: number) => [...numbers.subarray(3 * n, 3 * n + 3), Number(n === 3)];
  return new Matrix4().fromArray([0, 1, 2, 3].flatMap(column));
}
