import {
  BoxGeometry,
  type BufferGeometry,
  Color,
  Group,
  InstancedMesh,
  type Material,
  type Matrix4,
  type Raycaster,
  type Vector3,
} from "three";
import type { Shape } from "../protocol";
import { geometryOf } from "./geometry";
import { boarded, glowing, matte } from "./materials";

/** One drawn copy of a shape. `owner` is the item that a click on it means. */
export class Slot {
  constructor(
    readonly batch: Batch,
    readonly owner: string,
    public index: number,
  ) {}

  set(matrix: Matrix4, color: Color): void {
    const { mesh } = this.batch;
    mesh.setMatrixAt(this.index, matrix);
    mesh.setColorAt(this.index, color);
    this.batch.touch();
  }

  free(): void {
    this.batch.free(this);
  }
}

/** Every copy of one shape, in one draw call. */
export class Batch {
  mesh: InstancedMesh;
  readonly slots: Slot[] = [];

  constructor(
    private readonly group: Group,
    geometry: BufferGeometry,
    material: Material,
    private readonly castsShadow: boolean,
  ) {
    this.mesh = this.meshFor(geometry, material, 4);
    this.touch();
  }

  take(owner: string): Slot {
    const old = this.mesh;
    if (this.slots.length === old.instanceMatrix.count) {
      this.mesh = this.meshFor(old.geometry, old.material as Material, 2 * this.slots.length);
      this.mesh.instanceMatrix.array.set(old.instanceMatrix.array);
      this.mesh.instanceColor?.array.set(old.instanceColor?.array ?? []);
      old.removeFromParent().dispose();
    }
    const slot = new Slot(this, owner, this.slots.length);
    this.slots.push(slot);
    this.touch();
    return slot;
  }

  /** The last copy fills the gap. */
  free(slot: Slot): void {
    const last = this.slots.pop() as Slot;
    for (const attribute of [this.mesh.instanceMatrix, this.mesh.instanceColor]) {
      attribute?.copyAt(slot.index, attribute, last.index);
    }
    if (last !== slot) this.slots[slot.index] = last;
    last.index = slot.index;
    this.touch();
  }

  touch(): void {
    const { mesh } = this;
    mesh.count = this.slots.length;
    mesh.visible = mesh.count > 0;
    mesh.boundingSphere = null;
    mesh.instanceMatrix.needsUpdate = true;
    if (mesh.instanceColor) mesh.instanceColor.needsUpdate = true;
  }

  private meshFor(geometry: BufferGeometry, material: Material, capacity: number): InstancedMesh {
    const mesh = new InstancedMesh(geometry, material, capacity);
    mesh.setColorAt(0, new Color());
    mesh.castShadow = this.castsShadow;
    mesh.receiveShadow = true;
    // Culling would measure every copy again whenever one of them moved.
    mesh.frustumCulled = false;
    mesh.userData.batch = this;
    this.group.add(mesh);
    return mesh;
  }
}

export class Batches {
  readonly group = new Group();
  private readonly matte = matte();
  private readonly glowing = glowing();
  private readonly byShape = new Map<string, Batch>();
  /** Unit boxes, to be scaled. Walls cast no shadow, or half of each room would lie in it. */
  readonly walls = new Batch(this.group, unitBox(), this.matte, false);
  readonly floors = new Batch(this.group, unitBox(), boarded(), true);
  readonly slats = new Batch(this.group, unitBox(), this.matte, false);

  of(shape: Shape, glows: boolean): Batch {
    const key = JSON.stringify([shape, glows]);
    const material = glows ? this.glowing : this.matte;
    const batch = this.byShape.get(key) ?? new Batch(this.group, geometryOf(shape), material, true);
    this.byShape.set(key, batch);
    return batch;
  }

  pick(ray: Raycaster): { owner: string; point: Vector3 } | null {
    const [hit] = ray.intersectObjects(this.group.children, false);
    const slot = hit && (hit.object.userData.batch as Batch).slots[hit.instanceId ?? 0];
    return hit && slot ? { owner: slot.owner, point: hit.point } : null;
  }
}

function unitBox(): BufferGeometry {
  return new BoxGeometry().translate(0, 0.5, 0);
}
