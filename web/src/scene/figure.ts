import { Color, MathUtils, Matrix4, Vector3, Vector4 } from "three";
import type { Item } from "../protocol";
import type { Slot } from "./batches";
import { Glide, poseOf } from "./glide";
import type { Model, Style } from "./model";

const RESTYLE_MS = 450;
const HAND_OVER_MS = 260;
const FADE_MS = 300;
const FADED = new Color("#a9a49e");
const MOST_FADED = 0.45;
const NOTHING = new Vector3();

/** One item as it is drawn now, which lags a little behind what the server last said. */
export class Figure {
  readonly world = new Matrix4();
  readonly children = new Set<Figure>();
  parent: Figure | null = null;
  /** Set while the wall that it hangs on is cut away. */
  isHidden = false;
  style: Style;

  private readonly glide = new Glide();
  private readonly slots: Array<Slot | null>;
  private restyling: { from: Style; to: Style; began: number } | null = null;
  private fade = { from: 0, to: 0, now: 0, began: 0 };

  constructor(
    public item: Item,
    readonly model: Model,
  ) {
    this.style = model.style(item.looks ?? []);
    this.slots = model.batches.map((batch) => batch?.take(item.name) ?? null);
    this.glide.jump(poseOf(item.pose ?? [0, 0, 0, 0]));
  }

  get position(): Vector3 {
    return new Vector3().setFromMatrixPosition(this.world);
  }

  /** The middle of its top, where labels go. */
  get top(): Vector3 {
    const { bounds } = this.model;
    return bounds.getCenter(new Vector3()).setY(bounds.max.y).applyMatrix4(this.world);
  }

  /** With `smoothly`, it sets out for its new pose from where it is shown. */
  attach(parent: Figure | null, smoothly: boolean, time: number): void {
    this.parent?.children.delete(this);
    this.parent = parent;
    parent?.children.add(this);
    if (!smoothly) return;
    const local = (parent?.world.clone().invert() ?? new Matrix4()).multiply(this.world);
    const { x, y, z } = new Vector3().setFromMatrixPosition(local);
    this.glide.jump(new Vector4(x, y, z, Math.atan2(local.elements[8], local.elements[10])));
    this.move(time, HAND_OVER_MS);
  }

  move(time: number, lasts?: number): void {
    this.glide.aim(poseOf(this.item.pose ?? [0, 0, 0, 0]), time, lasts);
  }

  restyle(time: number): void {
    const to = this.model.style(this.item.looks ?? []);
    if (to !== (this.restyling?.to ?? this.style)) {
      this.restyling = { from: this.style, to, began: time };
    }
    const faded = this.item.remembered ? MOST_FADED : 0;
    const { now } = this.fade;
    if (faded !== this.fade.to) this.fade = { from: now, to: faded, now, began: time };
  }

  /** Says whether it is still changing. */
  advance(time: number): boolean {
    if (this.restyling) {
      const { from, to, began } = this.restyling;
      const share = MathUtils.smoothstep(time, began, began + RESTYLE_MS);
      this.style = share < 1 ? this.model.between(from, to, share) : to;
      if (share === 1) this.restyling = null;
    }
    const { fade } = this;
    const share = MathUtils.smoothstep(time, fade.began, fade.began + FADE_MS);
    fade.now = MathUtils.lerp(fade.from, fade.to, share);
    return this.glide.advance(time) || this.restyling !== null || share < 1;
  }

  /** Also draws what rests on it. */
  draw(): void {
    const { x, y, z, w } = this.glide.now;
    this.world.makeRotationY(w).setPosition(x, y, z);
    if (this.parent) this.world.premultiply(this.parent.world);
    const [matrix, color] = [new Matrix4(), new Color()];
    this.style.pieces.forEach((piece, index) => {
      matrix.multiplyMatrices(this.world, piece.matrix);
      if (this.isHidden) matrix.scale(NOTHING);
      this.slots[index]?.set(matrix, color.lerpColors(piece.color, FADED, this.fade.now));
    });
    for (const child of this.children) child.draw();
  }

  dispose(): void {
    this.parent?.children.delete(this);
    for (const slot of this.slots) slot?.free();
  }
}
