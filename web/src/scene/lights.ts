import { DirectionalLight, Group, HemisphereLight, Vector3 } from "three";

const TOWARDS_SUN = new Vector3(-0.5, 1, 0.62).normalize();
const SHADOW_PIXELS = 2048;

/** A warm sun, whose shadows cover as much as the camera takes in, and a soft sky. */
export class Lights {
  readonly group = new Group();
  private readonly sun = new DirectionalLight("#ffe9cc", 1.45);

  constructor() {
    const { sun } = this;
    sun.castShadow = true;
    sun.shadow.mapSize.set(SHADOW_PIXELS, SHADOW_PIXELS);
    sun.shadow.radius = 4;
    sun.shadow.bias = -0.0002;
    const fill = new DirectionalLight("#eef0ff", 0.6);
    fill.position.set(1, 0.3, 0.2);
    this.group.add(sun, sun.target, fill, new HemisphereLight("#fff8ee", "#ead2b6", 2.2));
  }

  cover(centre: Vector3, cameraDistance: number): void {
    // In steps, or the shadows' edges would crawl with every move of the camera.
    const radius = Math.min(128, 2 ** Math.ceil(Math.log2(Math.max(4, 0.34 * cameraDistance))));
    const { sun } = this;
    sun.target.position
      .copy(centre)
      .divideScalar(radius / 4)
      .round()
      .multiplyScalar(radius / 4);
    sun.position.copy(sun.target.position).addScaledVector(TOWARDS_SUN, 2 * radius);
    sun.shadow.normalBias = (2 * radius) / SHADOW_PIXELS;
    const sides = { left: -radius, right: radius, bottom: -radius, top: radius };
    Object.assign(sun.shadow.camera, { ...sides, far: 4 * radius }).updateProjectionMatrix();
  }
}
