import {
  BufferGeometry,
  Color,
  DoubleSide,
  Float32BufferAttribute,
  Group,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshBasicMaterial,
  type Vector3,
} from "three";

export type Ink = [color: string, opacity: number];

const RING_SIDES = 32;
const ABOVE_FLOOR = 0.025;
const LOOK = { vertexColors: true, transparent: true, depthWrite: false, toneMapped: false };

class Layer {
  private positions: number[] = [];
  private colors: number[] = [];

  constructor(readonly object: Mesh | LineSegments) {
    object.frustumCulled = false;
  }

  add(coordinates: number[], [color, opacity]: Ink): void {
    const { r, g, b } = new Color(color);
    this.positions.push(...coordinates);
    for (let n = 0; n < coordinates.length; n += 3) this.colors.push(r, g, b, opacity);
  }

  show(): void {
    this.object.geometry.dispose();
    this.object.geometry = new BufferGeometry()
      .setAttribute("position", new Float32BufferAttribute(this.positions, 3))
      .setAttribute("color", new Float32BufferAttribute(this.colors, 4));
    this.object.visible = this.positions.length > 0;
    [this.positions, this.colors] = [[], []];
  }
}

/** Lines in space and marks on the floor, drawn afresh for each frame in two draw calls. */
export class Sketch {
  private readonly lines = new Layer(new LineSegments(undefined, new LineBasicMaterial(LOOK)));
  private readonly marks = new Layer(
    new Mesh(
      undefined,
      new MeshBasicMaterial({ ...LOOK, side: DoubleSide, forceSinglePass: true }),
    ),
  );
  readonly group = new Group().add(this.marks.object, this.lines.object);

  line(from: Vector3, to: Vector3, ink: Ink): void {
    this.lines.add([...from, ...to], ink);
  }

  triangle(corners: Array<[number, number]>, ink: Ink, edge: Ink): void {
    const points = corners.map(([x, z]) => [x, ABOVE_FLOOR, z]);
    this.marks.add(points.flat(), ink);
    this.lines.add(
      points.flatMap((point, n) => [...point, ...(points[(n + 1) % 3] ?? [])]),
      edge,
    );
  }

  /** With a width as large as its radius, a disc. */
  ring({ x, y, z }: Vector3, radius: number, width: number, ink: Ink): void {
    const at = (side: number, distance: number): number[] => {
      const angle = (2 * Math.PI * side) / RING_SIDES;
      return [x + distance * Math.sin(angle), y + ABOVE_FLOOR, z + distance * Math.cos(angle)];
    };
    for (let side = 0; side < RING_SIDES; side++) {
      const [outer, inner] = [at(side, radius), at(side + 1, radius - width)];
      const others = [at(side + 1, radius), at(side, radius - width)];
      this.marks.add(
        others.flatMap((other) => [...outer, ...inner, ...other]),
        ink,
      );
    }
  }

  show(): void {
    this.lines.show();
    this.marks.show();
  }
}
