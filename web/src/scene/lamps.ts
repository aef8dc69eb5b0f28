import { Group, PointLight, type Vector3 } from "three";
import type { Figure } from "./figure";

const POOL = 6;
const CANDELAS = 1.8;

/** Real lights for the shining parts nearest to where the camera looks. The rest only glow. */
export class Lamps {
  readonly group = new Group();
  /** Always as many, since three.js compiles its shaders anew for each number of lights. */
  private readonly pool = Array.from({ length: POOL }, () => new PointLight(0, 0, 1, 0));

  constructor() {
    this.group.add(...this.pool);
    // Each costs something for every pixel, which a world without lamps is spared.
    this.group.visible = false;
  }

  shine(figures: ReadonlySet<Figure>, centre: Vector3): void {
    this.group.visible ||= figures.size > 0;
    const nearest = [...figures]
      .flatMap(({ pieces, model, world }) =>
        pieces.flatMap(({ glow, frame }, index) => {
          if (!glow) return [];
          const at = model.middleOf(index).applyMatrix4(frame);
          return [{ glow, at: at.applyMatrix4(world) }];
        }),
      )
      .sort((a, b) => a.at.distanceToSquared(centre) - b.at.distanceToSquared(centre));
    this.pool.forEach((light, index) => {
      const source = nearest[index];
      light.intensity = CANDELAS * (source?.glow.strength ?? 0);
      if (!source) return;
      light.position.copy(source.at);
      light.color.copy(source.glow.color);
      light.distance = source.glow.range;
    });
  }
}
