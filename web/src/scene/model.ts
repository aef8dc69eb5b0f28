import { Box3, type Color, Matrix4, Vector3 } from "three";
import { type Pose, Skeleton } from "../body/pose";
import type { Followed, Part, Scene } from "../protocol";
import type { Batch } from "./batch";
import type { Batches } from "./batches";
import { colorFor } from "./paints";
import {
  blended,
  type Glow,
  jointed,
  matrixOf,
  type PartStyle,
  styled,
  withChannel,
} from "./styling";
import { Surfaces } from "./surfaces";

/** A part in the item's own frame. `matrix` is what draws it, and has no size if it is hidden. */
export interface Piece {
  frame: Matrix4;
  matrix: Matrix4;
  color: Color;
  isShown: boolean;
  glow: Glow | null;
  lines?: string[];
}

export interface Style {
  parts: PartStyle[];
  pieces: Piece[];
}

const NOTHING = new Vector3();

/** What the items of one kind share: where each part is under each set of looks. */
export class Model {
  readonly bounds: Box3;
  readonly roles: Array<"wall" | "floor" | "part">;
  readonly skeleton: Skeleton | null;
  readonly hasJoints: boolean;
  readonly mayShine: boolean;
  readonly maySound: boolean;
  private readonly plainBatches: Array<Batch | null>;
  private readonly indices: Map<string, number>;
  private readonly surfaces: Surfaces;
  private readonly parents: number[];
  private readonly styles = new Map<string, Style>();

  constructor(
    readonly scene: Scene,
    readonly batches: Batches,
  ) {
    this.indices = new Map(scene.parts.map(({ name }, index) => [name, index]));
    this.parents = scene.parts.map((part) => this.indices.get(part.parent ?? "") ?? -1);
    this.bounds = new Box3(new Vector3(...scene.bounds[0]), new Vector3(...scene.bounds[1]));
    this.roles = scene.parts.map((part) => (scene.sort === "place" ? roleInRoom(part) : "part"));
    this.plainBatches = scene.parts.map(({ shape }, index) => {
      if (this.roles[index] === "floor") return batches.floors;
      return shape && this.roles[index] === "part" ? batches.of(shape, false) : null;
    });
    this.surfaces = new Surfaces(scene, batches, this.style([]).pieces);
    this.skeleton = scene.rig ? new Skeleton(scene, this.style([]).parts) : null;
    this.hasJoints = scene.parts.some(({ joint }) => joint);
    this.mayShine = [...scene.parts, ...scene.restylings].some(({ light }) => light);
    this.maySound = [...scene.parts, ...scene.restylings].some(({ sound }) => sound);
  }

  /** Groups have none, and nor have walls, which are cut and drawn apart. */
  batchOf(index: number, piece: Piece): Batch | null {
    const mesh = this.scene.parts[index]?.mesh;
    if (mesh) return this.surfaces.batchOf(index, mesh, piece);
    const shape = piece.glow && this.roles[index] === "part" && this.scene.parts[index]?.shape;
    return shape ? this.batches.of(shape, true) : (this.plainBatches[index] ?? null);
  }

  /** The frames of a skinned part's bones, within its own. */
  bonesOf(index: number, pieces: Piece[]): Matrix4[] {
    const [names, own] = [this.scene.parts[index]?.mesh?.bones, pieces[index]?.frame];
    if (!names || !own) return [];
    const inverse = own.clone().invert();
    const frames = names.map((name) => pieces[this.indices.get(name) ?? -1]?.frame ?? own);
    return frames.map((frame) => inverse.clone().multiply(frame));
  }

  /** In the part's own frame. */
  middleOf(index: number): Vector3 {
    const ends = this.scene.parts[index]?.mesh?.bounds;
    if (ends) return new Vector3(...ends[0]).lerp(new Vector3(...ends[1]), 0.5);
    const { size = [], points = [] } = this.scene.parts[index]?.shape ?? {};
    const height = size[1] ?? size[0] ?? Math.max(0, ...points.map(([, y]) => y));
    return new Vector3(0, height / 2, 0);
  }

  /** The item's name picks from several colours. */
  style(looks: string[], item = ""): Style {
    const { scene } = this;
    const colors = [...scene.parts, ...scene.restylings].map(({ color }) => color ?? "");
    const choices = colors.filter((color) => color.includes(" "));
    const key = [...looks, ...choices.map((color) => colorFor(color, item))].join();
    const style =
      this.styles.get(key) ??
      this.laidOut(scene.parts.map((part) => styled(part, scene, looks, item)));
    this.styles.set(key, style);
    return style;
  }

  between(from: Style, to: Style, share: number): Style {
    return this.laidOut(to.parts.map((end, n) => blended(from.parts[n] ?? end, end, share)));
  }

  /** In that pose, with those channels set, and then each part's joint at its position. */
  posed(style: Style, pose: Pose | undefined, channels: Followed[], positions: number[]): Piece[] {
    if (!pose && !channels.length && !positions.some(Boolean)) return style.pieces;
    const parts = style.parts.map((part, index) => pose?.applied(part, index) ?? part);
    for (const setting of channels) {
      const index = this.indices.get(setting.part) ?? -1;
      if (parts[index]) parts[index] = withChannel(parts[index], setting);
    }
    const moved = parts.map((part, index) => {
      const joint = this.scene.parts[index]?.joint;
      return joint ? jointed(part, joint, positions[index] ?? 0) : part;
    });
    return this.laidOut(moved).pieces;
  }

  private laidOut(parts: PartStyle[]): Style {
    const top = { frame: matrixOf(this.scene.top), isShown: true };
    const pieces: Piece[] = [];
    parts.forEach(({ position, rotation, scale, color, visible, glow, lines }, index) => {
      const above = pieces[this.parents[index] ?? -1] ?? top;
      const frame = new Matrix4().compose(position, rotation, scale).premultiply(above.frame);
      const size = this.roles[index] === "part" ? null : this.scene.parts[index]?.shape?.size;
      const isShown = visible && above.isShown;
      const stretch = isShown ? size && new Vector3(...size) : NOTHING;
      const matrix = stretch ? frame.clone().scale(stretch) : frame;
      pieces.push({ frame, matrix, color, isShown, glow: isShown ? glow : null, lines });
    });
    return { parts, pieces };
  }
}

/** A room's walls and floor are known by their proportions, so anyone's room is cut away too. */
function roleInRoom({ shape, frame }: Part): "wall" | "floor" | "part" {
  if (shape?.sort !== "box" || frame[1][0] !== 0 || frame[1][2] !== 0) return "part";
  const [width = 0, height = 0, depth = 0] = shape.size.map(
    (size, axis) => size * Math.hypot(...(frame[axis] ?? [1])),
  );
  const [narrow, wide] = [Math.min(width, depth), Math.max(width, depth)];
  if (height > 1 && narrow < wide / 4) return "wall";
  return height < narrow / 4 && frame[3][1] < 1 ? "floor" : "part";
}
