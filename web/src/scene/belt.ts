import { Color, MathUtils, Matrix3, Matrix4, Vector3 } from "three";
import { type Part, TICKS_PER_SECOND } from "../protocol";
import type { Batch, Slot } from "./batch";

const SPACING = 0.3;
const MOST_SLATS = 40;
const SLAT = { length: 0.04, height: 0.003, shareOfWidth: 0.92 };
const [LIGHT, DARK] = [new Color("#ffffff"), new Color("#000000")];

/** Slats across the top of a box with a belt, which travel while it runs. */
export class Belt {
  isRunning = false;
  private readonly size: Vector3;
  private readonly along: "x" | "z";
  private readonly speed: number;
  private readonly slots: Slot[];
  private travelled = 0;

  /** `frame` is the part's within the item, and `index` its place among the parts. */
  constructor(
    readonly part: Part,
    readonly index: number,
    frame: Matrix4,
    batch: Batch,
    owner: string,
  ) {
    const velocity = new Vector3(...(part.belt ?? []));
    velocity.applyMatrix3(new Matrix3().setFromMatrix4(frame).invert());
    this.size = new Vector3(...(part.shape?.size ?? []));
    this.along = Math.abs(velocity.x) > Math.abs(velocity.z) ? "x" : "z";
    this.speed = velocity[this.along];
    const length = MathUtils.clamp(Math.round(this.size[this.along] / SPACING), 1, MOST_SLATS);
    this.slots = Array.from({ length }, () => batch.take(owner));
  }

  /** Says whether it moved. */
  advance(elapsedTicks: number): boolean {
    if (!this.isRunning || !elapsedTicks) return false;
    this.travelled += (this.speed * elapsedTicks) / TICKS_PER_SECOND;
    return true;
  }

  /** `matrix` and `color` are the part's, as it is drawn. */
  draw(matrix: Matrix4, color: Color): void {
    const { size, along, slots } = this;
    const scale = size.clone().multiplyScalar(SLAT.shareOfWidth).setY(SLAT.height);
    const tint = color.g < 0.3 ? color.clone().lerp(LIGHT, 0.15) : color.clone().lerp(DARK, 0.4);
    const [position, slat] = [new Vector3(0, size.y, 0), new Matrix4()];
    slots.forEach((slot, index) => {
      const share = MathUtils.euclideanModulo(
        this.travelled / size[along] + index / slots.length,
        1,
      );
      position[along] = (share - 0.5) * size[along];
      // It narrows to nothing at each end, so that it never overhangs.
      scale[along] = Math.min(SLAT.length, size[along] - 2 * Math.abs(position[along]));
      slot.set(slat.makeTranslation(position).scale(scale).premultiply(matrix), tint);
    });
  }

  dispose(): void {
    for (const slot of this.slots) slot.free();
  }
}
