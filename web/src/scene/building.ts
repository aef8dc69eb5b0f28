import { CircleGeometry, GridHelper, Group, Mesh, ShadowMaterial, type Vector3 } from "three";
import type { Batches } from "./batches";
import { type Figures, mayHangOnWall } from "./figures";
import { Wall } from "./wall";

const GROUND_RADIUS = 2000;
const GRID_METRES = 200;

/** The walls of all rooms, and the ground that they stand on. */
export class Building {
  readonly group = new Group();
  private readonly ground = new Mesh(
    new CircleGeometry(GROUND_RADIUS).rotateX(-Math.PI / 2),
    new ShadowMaterial({ color: "#5a3a22", opacity: 0.22, depthWrite: false }),
  );
  private readonly grid = new GridHelper(GRID_METRES, GRID_METRES, "#cdb69a", "#dcc8ae");
  private walls: Wall[] = [];

  constructor(
    private readonly figures: Figures,
    private readonly batches: Batches,
  ) {
    this.ground.receiveShadow = true;
    this.grid.visible = false;
    this.group.add(this.ground, this.grid);
    figures.buildingChanged.on(() => this.rebuild());
  }

  /** Says whether any wall moved. */
  advance(eye: Vector3, elapsedMs: number): boolean {
    return this.walls.filter((wall) => wall.advance(eye, elapsedMs)).length > 0;
  }

  private rebuild(): void {
    for (const wall of this.walls) wall.dispose();
    const all = [...this.figures.byName.values()];
    const rooms = all.filter(({ model }) => model.scene.sort === "place");
    const doorways = all.filter(({ model }) => model.scene.sort === "doorway");
    this.walls = rooms.flatMap((room) => {
      const others = rooms.filter((other) => other !== room);
      return room.style.pieces
        .filter((piece, index) => room.model.roles[index] === "wall" && piece.matrix.determinant())
        .map((piece) => new Wall(room, piece, others, doorways, this.batches.walls));
    });
    for (const figure of all.filter(mayHangOnWall)) {
      this.walls.find((wall) => wall.touches(figure))?.hangings.push(figure);
    }
    this.grid.visible = rooms.some(({ model }) => model.scene.parts.length === 0);
    this.ground.position.y = Math.min(0, ...rooms.map(({ model }) => model.bounds.min.y));
  }
}
