import { Box3, type Color, Matrix4, Quaternion, Vector3 } from "three";
import type { Figure } from "./figure";
import type { Piece } from "./model";

/** How near a room, doorway or hanging must be to count as at a wall. */
const NEAR = 0.35;
const SHORTEST_SPAN = 0.3;

/** From `start` to `end` along a wall, beginning at the height `low`. */
export interface Stretch {
  start: number;
  end: number;
  low: number;
}

/** As much of a wall as has the same behind it: one room, or the outside. */
export interface Span {
  stretches: Stretch[];
  start: number;
  end: number;
  isOuter: boolean;
}

/** One wall of a room, measured. In its own frame it runs along x, and the room is towards -z. */
export class Walling {
  readonly frame: Matrix4;
  readonly size = new Vector3();
  readonly color: Color;
  private readonly inverse: Matrix4;

  constructor(
    readonly room: Figure,
    piece: Piece,
  ) {
    const [position, rotation, size] = [new Vector3(), new Quaternion(), this.size];
    room.world.clone().multiply(piece.matrix).decompose(position, rotation, size);
    this.frame = new Matrix4().makeRotationFromQuaternion(rotation).setPosition(position);
    if (size.z > size.x) {
      this.frame.multiply(new Matrix4().makeRotationY(Math.PI / 2));
      size.set(size.z, size.y, size.x);
    }
    if (room.top.applyMatrix4(this.frame.clone().invert()).z > 0) {
      this.frame.multiply(new Matrix4().makeRotationY(Math.PI));
    }
    this.inverse = this.frame.clone().invert();
    this.color = piece.color;
  }

  touches({ start, end }: { start: number; end: number }, figure: Figure): boolean {
    const [low, high] = [new Vector3(start, 0, -NEAR / 2), new Vector3(end, this.size.y, NEAR / 2)];
    return new Box3(low, high).intersectsBox(this.boundsOf(figure));
  }

  spans(rooms: Figure[], doorways: Figure[]): Span[] {
    const half = this.size.x / 2;
    const behind = rooms
      .map((room) => this.boundsOf(room))
      .filter(({ min, max }) => min.z < 2 * NEAR && max.z > NEAR);
    const openings = doorways
      .filter((doorway) => this.touches({ start: -half, end: half }, doorway))
      .map((doorway) => this.boundsOf(doorway))
      .filter(({ min, max }) => max.x - min.x > max.z - min.z)
      .sort((a, b) => a.min.x - b.min.x);

    const edges = behind.flatMap(({ min, max }) => [min.x, max.x]).sort((a, b) => a - b);
    const spans: Span[] = [];
    let start = -half;
    for (const end of [...edges.filter((x) => x < half - SHORTEST_SPAN), half]) {
      if (end - start < SHORTEST_SPAN && end !== half) continue;
      const middle = (start + end) / 2;
      const isOuter = !behind.some(({ min, max }) => min.x < middle && middle < max.x);
      spans.push({ start, end, isOuter, stretches: cut(start, end, openings) });
      start = end;
    }
    return spans;
  }

  private boundsOf({ model, world }: Figure): Box3 {
    return model.bounds.clone().applyMatrix4(this.inverse.clone().multiply(world));
  }
}

function cut(from: number, to: number, openings: Box3[]): Stretch[] {
  const stretches: Stretch[] = [];
  let start = from;
  for (const { min, max } of openings.filter(({ min, max }) => max.x > from && min.x < to)) {
    const [left, right] = [Math.max(min.x, start), Math.min(max.x, to)];
    stretches.push({ start, end: left, low: 0 }, { start: left, end: right, low: max.y });
    start = right;
  }
  return [...stretches, { start, end: to, low: 0 }].filter(({ start, end }) => end > start);
}
