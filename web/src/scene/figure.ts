import { MathUtils, Matrix4, Vector3 } from "three";
import { type Cue, Puppet } from "../body/puppet";
import type { Item } from "../protocol";
import { Glide } from "./glide";
import { Joints } from "./joints";
import type { Model, Piece, Style } from "./model";
import { Skin } from "./skin";

const RESTYLE_MS = 450;
const FADE_MS = 300;

/** One item as it is drawn now, which lags a little behind what the server last said. */
export class Figure {
  readonly world = new Matrix4();
  /** As `world`, without the tilt. Its load's poses are relative to this. */
  readonly upright = new Matrix4();
  readonly children = new Set<Figure>();
  parent: Figure | null = null;
  /** Set while the wall that it hangs on is cut away. */
  isHidden = false;
  /** Its parts, with their looks and joints as they are now. */
  pieces: Piece[];
  readonly puppet: Puppet | null;

  private readonly glide: Glide;
  private readonly joints: Joints;
  private readonly skin: Skin;
  private style: Style;
  private restyling: { from: Style; to: Style; began: number } | null = null;
  private fade = { from: 0, to: 0, now: 0, began: 0 };
  private isStale = true;
  /** What takes it from its pose on its holder into the hand. */
  private inHand: Matrix4 | null = null;

  constructor(
    public item: Item,
    readonly model: Model,
    private last: Cue,
    private readonly find: (name: string) => Figure | undefined,
  ) {
    this.style = model.style(item.looks ?? [], item.name);
    this.pieces = this.style.pieces;
    this.skin = new Skin(model, item.name);
    this.glide = new Glide(model.bounds.getCenter(new Vector3()), item.pose ?? []);
    this.joints = new Joints(model.scene, item, last.tick);
    const { skeleton, scene } = model;
    this.puppet = skeleton && scene.rig ? new Puppet(skeleton, scene.rig, scene, item) : null;
  }

  get position(): Vector3 {
    return new Vector3().setFromMatrixPosition(this.upright);
  }

  /** The middle of its top, where labels go. */
  get top(): Vector3 {
    const { bounds } = this.model;
    const isUpright = this.model.scene.rig?.legs.length;
    const middle = isUpright ? new Vector3() : bounds.getCenter(new Vector3());
    return middle.setY(bounds.max.y + (this.puppet?.sunk.y ?? 0)).applyMatrix4(this.upright);
  }

  /** Whether it may look different later, with no further word from the server. */
  get isBusy(): boolean {
    const isTurning = this.restyling !== null || this.fade.now !== this.fade.to;
    const isMoving = this.glide.isUnderWay || this.joints.isBusy || this.skin.isBusy;
    return isTurning || isMoving || (this.puppet?.isAlive ?? false);
  }

  attach(parent: Figure | null): void {
    this.parent?.children.delete(this);
    this.parent = parent;
    parent?.children.add(this);
    this.locate();
  }

  /** As `attach`, but it sets out for its new pose from where it is shown. */
  handTo(parent: Figure | null, time: number): void {
    const change = parent?.upright.clone().invert() ?? new Matrix4();
    if (this.parent) change.multiply(this.parent.upright);
    if (this.inHand) change.multiply(this.inHand);
    this.glide.handOver(change, this.item.pose ?? [], time);
    this.attach(parent);
  }

  move(time: number): void {
    this.glide.aim(this.item.pose ?? [], time);
  }

  /** Takes in all that its item says, apart from where it is. */
  follow(now: Cue): void {
    const { item, fade } = this;
    if (!this.joints.isBusy && !this.skin.isBusy) this.last = now;
    const to = this.model.style(item.looks ?? [], item.name);
    if (to !== (this.restyling?.to ?? this.style)) {
      this.restyling = { from: this.style, to, began: now.time };
    }
    const faded = item.remembered ? 1 : 0;
    if (faded !== fade.to) this.fade = { ...fade, from: fade.now, to: faded, began: now.time };
    this.joints.follow(item, now.tick);
    this.puppet?.follow(item, now.tick);
    this.skin.runBelts(item.belts ?? []);
    this.isStale = true;
  }

  /** Says whether it looks different. */
  advance(now: Cue): boolean {
    const { last, model } = this;
    const changes = [
      this.isStale,
      this.advanceLooks(now.time),
      this.glide.advance(now.time),
      this.joints.advance(now.tick, now.time - last.time),
      this.skin.advance(now.tick - last.tick),
      this.advancePuppet(now),
    ];
    [this.last, this.isStale] = [now, false];
    if (!changes.includes(true)) return false;
    const positions = model.hasJoints ? this.joints.positions(this.glide.now.freeJoints) : [];
    const { puppet } = this;
    const left = positions.map(
      (at, n) => at * (1 - (puppet?.takenOver(model.scene.parts[n]?.name ?? "") ?? 0)),
    );
    this.pieces = model.posed(this.style, puppet?.pose, this.joints.channels(), left);
    return true;
  }

  /** Also draws what rests on it. */
  draw(): void {
    this.locate();
    this.skin.draw(this.pieces, this.isHidden ? null : this.world, this.fade.now);
    for (const child of this.children) child.draw();
  }

  dispose(): void {
    this.parent?.children.delete(this);
    this.skin.dispose();
  }

  private advancePuppet(now: Cue): boolean {
    if (!this.puppet) return false;
    const frame = new Matrix4();
    this.glide.now.frames(new Matrix4(), frame);
    return this.puppet.advance(now, frame, () => {
      const look = this.item.bearing?.look;
      const [point, thing] = [
        look && new Vector3(...look.point),
        look?.item && this.find(look.item),
      ];
      if (!point || !look?.item) return point ?? null;
      this.locate();
      return thing
        ? point.applyMatrix4(thing.world).applyMatrix4(this.upright.clone().invert())
        : null;
    });
  }

  private advanceLooks(time: number): boolean {
    const { fade, restyling } = this;
    const wasChanging = restyling !== null || fade.now !== fade.to;
    if (restyling) {
      const { from, to, began } = restyling;
      const share = MathUtils.smoothstep(time, began, began + RESTYLE_MS);
      this.style = share < 1 ? this.model.between(from, to, share) : to;
      if (share === 1) this.restyling = null;
    }
    const share = MathUtils.smoothstep(time, fade.began, fade.began + FADE_MS);
    fade.now = MathUtils.lerp(fade.from, fade.to, share);
    return wasChanging;
  }

  private locate(): void {
    this.glide.now.frames(this.world, this.upright);
    this.inHand = this.parent?.puppet?.holding(this.item.name, this.upright) ?? null;
    for (const frame of [this.inHand, this.parent?.upright]) {
      if (frame) for (const each of [this.world, this.upright]) each.premultiply(frame);
    }
  }
}
