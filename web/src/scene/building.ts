import { CircleGeometry, Color, Matrix4, Mesh, ShadowMaterial, Vector3 } from "three";
import type { Slot } from "./batch";
import type { Batches } from "./batches";
import { type Figures, mayHangOnWall } from "./figures";
import { Wall } from "./wall";
import { Walling } from "./walling";

const GROUND_RADIUS = 300;
const OPEN_FLOOR = { size: new Vector3(600, 0.1, 600), color: new Color("#e2c9a4") };

/** The walls of all rooms, and the ground that they stand on. */
export class Building {
  /** Only its shadows show. */
  readonly group = new Mesh(
    new CircleGeometry(GROUND_RADIUS).rotateX(-Math.PI / 2),
    new ShadowMaterial({ color: "#5a3a22", opacity: 0.22, depthWrite: false }),
  );
  private walls: Wall[] = [];
  private openFloor: Slot | null = null;
  private seenFrom: Vector3 | null = null;

  constructor(
    private readonly figures: Figures,
    private readonly batches: Batches,
  ) {
    this.group.receiveShadow = true;
    figures.buildingChanged.on(() => this.rebuild());
  }

  /** Says whether any wall moved. */
  advance(eye: Vector3, elapsedMs: number): boolean {
    if (!this.seenFrom?.equals(eye)) for (const wall of this.walls) wall.seeFrom(eye);
    this.seenFrom = eye.clone();
    return this.walls.filter((wall) => wall.advance(elapsedMs)).length > 0;
  }

  private rebuild(): void {
    for (const wall of this.walls) wall.dispose();
    const all = [...this.figures.byName.values()];
    for (const figure of all.filter(({ isHidden }) => isHidden)) {
      figure.isHidden = false;
      figure.draw();
    }
    const rooms = all.filter(({ model }) => model.scene.sort === "place");
    const doorways = all.filter(({ model }) => model.scene.sort === "doorway");
    this.walls = rooms.flatMap((room) => {
      const others = rooms.filter((other) => other !== room);
      return room.pieces
        .filter((piece, index) => room.model.roles[index] === "wall" && piece.isShown)
        .map((piece) => new Walling(room, piece))
        .flatMap((walling) =>
          walling
            .spans(others, doorways)
            .map((span) => new Wall(walling, span, rooms, this.batches.walls)),
        );
    });
    for (const figure of all.filter(mayHangOnWall)) {
      this.walls.find(({ walling, span }) => walling.touches(span, figure))?.hangings.push(figure);
    }
    this.seenFrom = null;

    const endless = rooms.find(({ model }) => model.scene.parts.length === 0);
    this.layOpenFloor(endless?.item.name);
    this.group.visible = !endless;
    this.group.position.y = Math.min(0, ...rooms.map(({ model }) => model.bounds.min.y));
  }

  private layOpenFloor(place: string | undefined): void {
    const { size, color } = OPEN_FLOOR;
    this.openFloor?.free();
    this.openFloor = place ? this.batches.floors.take(place) : null;
    this.openFloor?.set(new Matrix4().makeTranslation(0, -size.y, 0).scale(size), color);
  }
}
