import { Box3, Color, Matrix4, Quaternion, Vector3 } from "three";
import type { Part, Scene } from "../protocol";
import type { Batch, Batches } from "./batches";

/** How one part is drawn, relative to its parent. */
interface PartStyle {
  position: Vector3;
  rotation: Quaternion;
  scale: Vector3;
  color: Color;
  visible: boolean;
}

/** A part in the item's own frame. One that is hidden has no size. */
export interface Piece {
  matrix: Matrix4;
  color: Color;
}

export interface Style {
  parts: PartStyle[];
  pieces: Piece[];
}

const PLAIN_COLOR = "#b9b2a6";
const NOTHING = new Vector3();

/** What the items of one kind share: where each part is under each set of looks. */
export class Model {
  readonly bounds: Box3;
  /** For each part. Groups have none, and nor have walls, which are cut and drawn apart. */
  readonly batches: Array<Batch | null>;
  readonly roles: Array<"wall" | "floor" | "part">;
  private readonly parents: number[];
  private readonly styles = new Map<string, Style>();

  constructor(
    readonly scene: Scene,
    batches: Batches,
  ) {
    const names = scene.parts.map((part) => part.name);
    this.parents = scene.parts.map((part) => names.indexOf(part.parent ?? ""));
    this.bounds = new Box3(new Vector3(...scene.bounds[0]), new Vector3(...scene.bounds[1]));
    this.roles = scene.parts.map((part) => (scene.sort === "place" ? roleInRoom(part) : "part"));
    this.batches = scene.parts.map(({ shape }, index) => {
      if (this.roles[index] === "floor") return batches.floors;
      return shape && this.roles[index] === "part" ? batches.of(shape) : null;
    });
  }

  style(looks: string[]): Style {
    const style = this.styles.get(looks.join()) ?? this.laidOut(this.restyled(looks));
    this.styles.set(looks.join(), style);
    return style;
  }

  between(from: Style, to: Style, share: number): Style {
    return this.laidOut(
      to.parts.map((end, index) => {
        const start = from.parts[index] ?? end;
        return {
          position: start.position.clone().lerp(end.position, share),
          rotation: start.rotation.clone().slerp(end.rotation, share),
          scale: start.scale.clone().lerp(end.scale, share),
          color: start.color.clone().lerp(end.color, share),
          visible: end.visible,
        };
      }),
    );
  }

  private restyled(looks: string[]): PartStyle[] {
    return this.scene.parts.map((part) => {
      let { frame, color, visible } = part;
      for (const change of this.scene.restylings) {
        if (change.part !== part.name || !looks.includes(change.look)) continue;
        frame = change.frame ?? frame;
        color = change.color ?? color;
        visible = change.visible ?? visible;
      }
      const placed = { position: new Vector3(), rotation: new Quaternion(), scale: new Vector3() };
      matrixOf(frame).decompose(placed.position, placed.rotation, placed.scale);
      return { ...placed, color: new Color(color ?? PLAIN_COLOR), visible };
    });
  }

  private laidOut(parts: PartStyle[]): Style {
    const top = matrixOf(this.scene.top);
    const frames: Matrix4[] = [];
    const pieces = parts.map(({ position, rotation, scale, color, visible }, index) => {
      const frame = new Matrix4().compose(position, rotation, visible ? scale : NOTHING);
      frames.push(frame.premultiply(frames[this.parents[index] ?? -1] ?? top));
      const size = this.roles[index] === "part" ? null : this.scene.parts[index]?.shape?.size;
      return { matrix: size ? frame.clone().scale(new Vector3(...size)) : frame, color };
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

function matrixOf([x, y, z, position]: Part["frame"]): Matrix4 {
  return new Matrix4().fromArray([...x, 0, ...y, 0, ...z, 0, ...position, 1]);
}
