import type { Scene, Surface } from "../protocol";
import type { Batch } from "./batch";
import type { Batches } from "./batches";
import type { Room } from "./cutaway";
import type { Piece } from "./model";

/** Finds the batches for one kind's meshes. Kinds that draw a mesh alike share its batch. */
export class Surfaces {
  private readonly known = new Map<number, Batch>();

  /** `resting` are the parts before anything moves. */
  constructor(
    private readonly scene: Scene,
    private readonly batches: Batches,
    private readonly resting: Piece[],
  ) {}

  batchOf(index: number, { digest, bounds, paint }: Surface, piece: Piece): Batch {
    const [glows, isMirrored] = [piece.glow !== null, piece.frame.determinant() < 0];
    const key = 4 * index + 2 * Number(glows) + Number(isMirrored);
    const known = this.known.get(key);
    if (known) return known;
    const lettering = paint.lettering && {
      ...paint.lettering,
      lines: piece.lines ?? paint.lettering.lines,
    };
    const batch = this.batches.ofMesh({
      digest,
      bounds,
      paint: { ...paint, color: [1, 1, 1], unlit: paint.unlit || glows, lettering },
      isMirrored,
      room: this.roomAround(index),
    });
    // A batch of lettering is only for one wording, and lasts only while it is in use.
    if (!lettering) this.known.set(key, batch);
    return batch;
  }

  private roomAround(index: number): Room | null {
    const [frame, [low, high]] = [this.resting[index]?.frame, this.scene.bounds];
    return frame && this.scene.sort === "place" ? { frame: frame.toArray(), low, high } : null;
  }
}
