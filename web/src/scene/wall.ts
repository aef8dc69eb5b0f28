import { Box3, Color, Matrix4, Quaternion, Vector3 } from "three";
import type { Batch, Slot } from "./batches";
import type { Figure } from "./figure";
import type { Piece } from "./model";

const STUB = 0.22;
const SKIN = 0.1;
const INSET = 0.01;
const NEAR = 0.35;
const METRES_PER_MS = 0.009;
const COLORS = { skin: "#f3ebdd", cap: "#9c8068", skirting: "#faf5ea" };

/** A stretch of wall from `start` to `end` along it, that begins at the height `low`. */
interface Stretch {
  start: number;
  end: number;
  low: number;
}

/** One wall of a room. In its own frame it runs along x, and the room is towards -z. */
export class Wall {
  readonly hangings: Figure[] = [];
  private readonly frame: Matrix4;
  private readonly inverse: Matrix4;
  private readonly size: Vector3;
  private readonly color: Color;
  private readonly isOuter: boolean;
  private readonly stretches: Stretch[];
  private slots: Slot[] = [];
  private height = Number.NaN;

  constructor(
    private readonly room: Figure,
    piece: Piece,
    rooms: Figure[],
    doorways: Figure[],
    private readonly batch: Batch,
  ) {
    const [position, rotation, size] = [new Vector3(), new Quaternion(), new Vector3()];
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
    this.size = size;
    this.color = piece.color;
    this.isOuter = !rooms.some((other) => this.hasBehindIt(other));
    this.stretches = this.cutBy(doorways);
  }

  touches(figure: Figure): boolean {
    return this.box(-NEAR / 2, NEAR / 2).intersectsBox(this.boundsOf(figure));
  }

  /** Sinks while it would hide a room from the eye. Says whether it moved. */
  advance(eye: Vector3, elapsedMs: number): boolean {
    const stands = this.isOuter && eye.clone().applyMatrix4(this.inverse).z < 0;
    const wanted = stands ? this.size.y : STUB;
    if (wanted === this.height) return false;
    const [gap, most] = [wanted - this.height, METRES_PER_MS * elapsedMs];
    this.height = Math.abs(gap) > most ? this.height + Math.sign(gap) * most : wanted;
    this.draw();
    for (const figure of this.hangings) {
      figure.isHidden = this.height < this.size.y;
      figure.draw();
    }
    return true;
  }

  dispose(): void {
    for (const slot of this.slots) slot.free();
    this.slots = [];
  }

  private box(near: number, far: number, inset = 0): Box3 {
    const half = this.size.x / 2 - inset;
    return new Box3(new Vector3(-half, 0, near), new Vector3(half, this.size.y, far));
  }

  private boundsOf({ model, world }: Figure): Box3 {
    return model.bounds.clone().applyMatrix4(this.inverse.clone().multiply(world));
  }

  private hasBehindIt(room: Figure): boolean {
    return this.box(NEAR, 2 * NEAR, NEAR).intersectsBox(this.boundsOf(room));
  }

  private cutBy(doorways: Figure[]): Stretch[] {
    const openings = doorways
      .filter((doorway) => this.touches(doorway))
      .map((doorway) => this.boundsOf(doorway))
      .filter(({ min, max }) => max.x - min.x > max.z - min.z)
      .sort((a, b) => a.min.x - b.min.x);
    const stretches: Stretch[] = [];
    let start = -this.size.x / 2;
    for (const { min, max } of openings) {
      stretches.push({ start, end: min.x, low: 0 }, { start: min.x, end: max.x, low: max.y });
      start = max.x;
    }
    stretches.push({ start, end: this.size.x / 2, low: 0 });
    return stretches.filter(({ start, end }) => end > start);
  }

  /** An outer wall gets a skin, so that it looks as thick as the two that rooms share. */
  private draw(): void {
    this.dispose();
    const [top, half] = [this.height, this.size.z / 2];
    const skin = this.isOuter ? SKIN : 0;
    for (const { start, end, low } of this.stretches.filter(({ low }) => low < top)) {
      const from = start === -this.size.x / 2 ? start - skin : start;
      const to = end === this.size.x / 2 ? end + skin : end;
      this.block([start, low, -half], [end, top, half], this.color);
      this.block([from, top, -half], [to, top + 0.02, half + skin], COLORS.cap);
      if (skin) this.block([from, low || -0.1, INSET - half], [to, top, half + skin], COLORS.skin);
      if (!low) this.block([start, 0, -half - 0.015], [end, 0.1, -half], COLORS.skirting);
    }
  }

  private block(low: number[], high: number[], color: Color | string): void {
    const box = new Box3(new Vector3(...low), new Vector3(...high));
    const base = box.getCenter(new Vector3()).setY(box.min.y);
    const matrix = new Matrix4().makeTranslation(base).scale(box.getSize(new Vector3()));
    const slot = this.batch.take(this.room.item.name);
    slot.set(matrix.premultiply(this.frame), new Color(color));
    this.slots.push(slot);
  }
}
