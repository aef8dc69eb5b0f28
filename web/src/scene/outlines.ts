import { Box3, type Matrix4, Vector3 } from "three";
import type { Part, Shape } from "../protocol";
import type { Figure } from "./figure";
import { matrixOf } from "./styling";

export type Edge = [Vector3, Vector3];

const SIDES = 24;

export function edgesOfBox({ min, max }: Box3): Edge[] {
  const corner = (bits: number) =>
    new Vector3((bits & 1 ? max : min).x, (bits & 2 ? max : min).y, (bits & 4 ? max : min).z);
  return [...Array(8).keys()].flatMap((bits) =>
    [1, 2, 4]
      .filter((axis) => !(bits & axis))
      .map((axis): Edge => [corner(bits), corner(bits | axis)]),
  );
}

/** A few lines that suggest a box, a cylinder or a sphere. */
export function edgesOfShape({ sort, size: [first = 0, height = 0, depth = 0] }: Shape): Edge[] {
  if (sort === "box") {
    const centre = new Vector3(0, height / 2, 0);
    return edgesOfBox(new Box3().setFromCenterAndSize(centre, new Vector3(first, height, depth)));
  }
  const level = (y: number) => circle(first, (a, b) => new Vector3(a, y, b));
  if (sort === "sphere") {
    return [
      ...level(first),
      ...circle(first, (a, b) => new Vector3(a, first + b, 0)),
      ...circle(first, (a, b) => new Vector3(0, first + b, a)),
    ];
  }
  const posts = level(0).filter((_, side) => side % (SIDES / 4) === 0);
  return [
    ...level(0),
    ...level(height),
    ...posts.map(([foot]): Edge => [foot, foot.clone().setY(height)]),
  ];
}

/** In the world. A zone moves with the part that it belongs to. */
export function frameOfZone({ model: { scene }, pieces, world }: Figure, zone: Part): Matrix4 {
  const part = pieces[scene.parts.findIndex(({ name }) => name === zone.parent)];
  return matrixOf(zone.frame)
    .premultiply(part?.frame ?? matrixOf(scene.top))
    .premultiply(world);
}

function circle(radius: number, place: (a: number, b: number) => Vector3): Edge[] {
  const at = (side: number) => {
    const angle = (2 * Math.PI * side) / SIDES;
    return place(radius * Math.sin(angle), radius * Math.cos(angle));
  };
  return Array.from({ length: SIDES }, (_, side) => [at(side), at(side + 1)]);
}
