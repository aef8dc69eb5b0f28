import {
  type BufferGeometry,
  ExtrudeGeometry,
  LatheGeometry,
  Shape as Outline,
  Vector2,
  Vector3,
} from "three";
import { ConvexGeometry } from "three/addons/geometries/ConvexGeometry.js";
import type { Shape } from "../protocol";

const SIDES = 12;
const WIDEST_CHAMFER = 0.012;

/** Few faces, with the origin at the centre of the base. */
export function geometryOf({ sort, size, points }: Shape): BufferGeometry {
  const [first = 0, second = 0, third = 0] = size;
  switch (sort) {
    case "box":
      return chamferedBox(first, second, third);
    case "cylinder":
      return spun([
        [0, 0],
        [first, 0],
        [first, second],
        [0, second],
      ]);
    case "sphere":
    case "capsule":
      return spun(capsuleProfile(first, second));
    case "lathe":
      return spun(points);
    case "extrusion": {
      const outline = new Outline(points.map(([x, z]) => new Vector2(x, -z)));
      const upright = new ExtrudeGeometry(outline, { depth: first, bevelEnabled: false });
      return upright.rotateX(-Math.PI / 2);
    }
  }
}

/** The cut edges catch the light, which keeps neighbouring boxes of one colour apart. */
function chamferedBox(width: number, height: number, depth: number): BufferGeometry {
  const cut = Math.min(WIDEST_CHAMFER, 0.22 * Math.min(width, height, depth));
  const corners: Vector3[] = [];
  for (let corner = 0; corner < 8; corner++) {
    const signs = new Vector3(corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1);
    for (let axis = 0; axis < 3; axis++) {
      const half = new Vector3(width, height, depth).multiplyScalar(0.5).subScalar(cut);
      corners.push(half.setComponent(axis, half.getComponent(axis) + cut).multiply(signs));
    }
  }
  return new ConvexGeometry(corners).translate(0, height / 2, 0);
}

function spun(profile: Array<[number, number]>): BufferGeometry {
  return new LatheGeometry(
    profile.map(([radius, y]) => new Vector2(radius, y)),
    SIDES,
  );
}

function capsuleProfile(radius: number, height: number): Array<[number, number]> {
  const cap = [0, 1, 2, 3].map((step): [number, number] => {
    const angle = (step * Math.PI) / 6;
    return [radius * Math.sin(angle), radius - radius * Math.cos(angle)];
  });
  return [...cap, ...cap.toReversed().map(([r, y]): [number, number] => [r, height - y])];
}
