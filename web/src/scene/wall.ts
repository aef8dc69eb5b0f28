import { Box3, Color, Matrix4, Vector3 } from "three";
import type { Batch, Slot } from "./batch";
import type { Figure } from "./figure";
import type { Span, Walling } from "./walling";

const STUB = 0.22;
const SKIN = 0.1;
const INSET = 0.01;
const METRES_PER_MS = 0.009;
const COLORS = { skin: "#f3ebdd", cap: "#9c8068", skirting: "#faf5ea" };
/** Where to look for floor that a wall hides: shares of its length, and of how far it hides. */
const ALONG = [0.2, 0.5, 0.8];
const BEYOND = [0.35, 0.9];
const FURTHEST_HIDDEN = 3.5;
const ROOM_MARGIN = 0.06;

/** A span of wall as it is drawn. It sinks while it would hide the floor of a room. */
export class Wall {
  readonly hangings: Figure[] = [];
  private readonly feet: Vector3[];
  private readonly floors: Array<{ area: Box3; inverse: Matrix4 }>;
  private slots: Slot[] = [];
  private height = Number.NaN;
  private wanted = STUB;

  constructor(
    readonly walling: Walling,
    readonly span: Span,
    rooms: Figure[],
    private readonly batch: Batch,
  ) {
    const { start, end } = span;
    this.feet = ALONG.map((share) =>
      new Vector3(start + share * (end - start), 0, 0).applyMatrix4(walling.frame),
    );
    this.floors = rooms
      .map(({ model, world }) => ({
        area: model.bounds.clone().expandByVector(new Vector3(-ROOM_MARGIN, 9, -ROOM_MARGIN)),
        inverse: world.clone().invert(),
      }))
      .filter(({ area, inverse }) =>
        this.feet.some(
          (foot) => area.distanceToPoint(foot.clone().applyMatrix4(inverse)) < FURTHEST_HIDDEN,
        ),
      );
  }

  seeFrom(eye: Vector3): void {
    const { y: full } = this.walling.size;
    // To hide a corner of the next room is no reason to sink.
    const hiding = this.feet.filter((foot) => this.hidesFloor(foot, eye, full));
    this.wanted = !this.span.isOuter || hiding.length > 1 ? STUB : full;
  }

  /** Says whether it moved. */
  advance(elapsedMs: number): boolean {
    if (this.wanted === this.height) return false;
    const [gap, most] = [this.wanted - this.height, METRES_PER_MS * elapsedMs];
    this.height = Math.abs(gap) > most ? this.height + Math.sign(gap) * most : this.wanted;
    this.draw();
    for (const figure of this.hangings) {
      figure.isHidden = this.height < this.walling.size.y;
      figure.draw();
    }
    return true;
  }

  dispose(): void {
    for (const slot of this.slots) slot.free();
    this.slots = [];
  }

  private hidesFloor(foot: Vector3, eye: Vector3, height: number): boolean {
    const hidden = foot.clone().sub(eye).setY(0);
    hidden.multiplyScalar(height / Math.max(0.1, eye.y - height)).clampLength(0, FURTHEST_HIDDEN);
    const point = new Vector3();
    return BEYOND.some((share) =>
      this.floors.some(({ area, inverse }) =>
        area.containsPoint(point.copy(foot).addScaledVector(hidden, share).applyMatrix4(inverse)),
      ),
    );
  }

  /** An outer wall gets a skin, so that it looks as thick as the two that rooms share. */
  private draw(): void {
    this.dispose();
    const { size, color } = this.walling;
    const [top, half] = [this.height, size.z / 2];
    const skin = this.span.isOuter ? SKIN : 0;
    for (const { start, end, low } of this.span.stretches.filter(({ low }) => low < top)) {
      const from = start === -size.x / 2 ? start - skin : start;
      const to = end === size.x / 2 ? end + skin : end;
      this.block([start, low, -half], [end, top, half], color);
      this.block([from, top, -half], [to, top + 0.02, half + skin], COLORS.cap);
      if (skin) this.block([from, low || -0.1, INSET - half], [to, top, half + skin], COLORS.skin);
      if (!low) this.block([start, 0, -half - 0.015], [end, 0.1, -half], COLORS.skirting);
    }
  }

  private block(low: number[], high: number[], color: Color | string): void {
    const box = new Box3(new Vector3(...low), new Vector3(...high));
    const base = box.getCenter(new Vector3()).setY(box.min.y);
    const matrix = new Matrix4().makeTranslation(base).scale(box.getSize(new Vector3()));
    const slot = this.batch.take(this.walling.room.item.name);
    slot.set(matrix.premultiply(this.walling.frame), new Color(color));
    this.slots.push(slot);
  }
}
