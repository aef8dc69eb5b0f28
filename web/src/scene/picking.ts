import {
  type BufferGeometry,
  DoubleSide,
  type Intersection,
  LineSegments,
  type Material,
  type Matrix4,
  Mesh,
  MeshBasicMaterial,
  type Object3D,
  Points,
  type Raycaster,
  Sphere,
} from "three";
import type { MeshData } from "./unpacking";

/** Metres by which a ray may miss a line or a point. */
const SLACK = 0.03;
type Drawn = new (geometry: BufferGeometry, material: Material) => Object3D;
const CLASSES: Record<MeshData["sort"], Drawn> = {
  triangles: Mesh,
  lines: LineSegments,
  points: Points,
};
const BOTH_SIDES = new MeshBasicMaterial({ side: DoubleSide });

/** Where a ray meets one copy of a mesh. */
export function crossings(
  ray: Raycaster,
  geometry: BufferGeometry,
  sort: MeshData["sort"],
  matrix: Matrix4,
): Intersection[] {
  if (!geometry.boundingSphere) geometry.computeBoundingSphere();
  const around = new Sphere().copy(geometry.boundingSphere as Sphere).applyMatrix4(matrix);
  around.radius += SLACK;
  if (!ray.ray.intersectsSphere(around)) return [];
  const probe = new CLASSES[sort](geometry, BOTH_SIDES);
  probe.matrixWorld = matrix;
  probe.scale.setFromMatrixScale(matrix);
  ray.params.Line.threshold = ray.params.Points.threshold = SLACK;
  return ray.intersectObject(probe, false);
}
