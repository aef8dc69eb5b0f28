import { MathUtils, Vector3 } from "three";
import type { Choices } from "../choices";
import type { Mirror } from "../net/mirror";
import type { Item, Update } from "../protocol";
import type { Viewport } from "../scene/viewport";
import { type Source, sourcesOf } from "./sources";
import { type Heard, Speaker } from "./speaker";

/** Metres from where the camera looks. */
const HALF_AS_LOUD = 6;
const FURTHEST_ASIDE = 0.8;

/** Decides what is to be heard, from the point that the camera looks at. */
export class Soundscape {
  private readonly speaker = new Speaker();
  /** Each item that can sound, as it was before the latest update. */
  private readonly before = new Map<string, Item>();
  private welcome: Mirror["welcome"] = null;
  private isAllowed = false;

  constructor(
    private readonly mirror: Mirror,
    private readonly viewport: Viewport,
    private readonly choices: Choices,
  ) {
    mirror.updated.on((update) => this.take(update));
    viewport.framed.on((isDrawn) => isDrawn && this.sustain());
    choices.changed.on(() => this.sustain());
    for (const gesture of ["pointerup", "keydown"]) {
      addEventListener(gesture, () => {
        this.isAllowed = true;
        this.sustain();
      });
    }
  }

  private get isOn(): boolean {
    return this.isAllowed && !this.choices.isMuted && this.viewport.figures.sounders.size > 0;
  }

  private take({ items = [], gone = [] }: Update): void {
    // The first update of a connection tells what was so already.
    const isNews = this.welcome === this.mirror.welcome;
    this.welcome = this.mirror.welcome;
    if (!isNews) this.before.clear();
    this.sustain();
    for (const name of gone) this.before.delete(name);
    for (const item of items) {
      const figure = this.viewport.figures.get(item.name);
      if (!figure?.model.maySound) continue;
      for (const source of isNews && this.isOn ? sourcesOf(figure) : []) {
        if (source.sound.seconds && this.hasJustBegun(item, source)) {
          this.speaker.playOnce(this.heard(source));
        }
      }
      this.before.set(item.name, item);
    }
  }

  private hasJustBegun({ name }: Item, { look }: Source): boolean {
    const old = this.before.get(name);
    // What is new to a player has most likely only come into sight.
    if (!old) return this.mirror.welcome?.role !== "play";
    return look !== null && !old.remembered && !old.looks?.includes(look);
  }

  private sustain(): void {
    const { speaker } = this;
    if (this.isOn) speaker.wake();
    else speaker.silence();
    const figures = this.isOn && !this.mirror.clock.paused ? this.viewport.figures.sounders : [];
    const lasting = [...figures].flatMap(sourcesOf).filter(({ sound }) => !sound.seconds);
    speaker.sustain(lasting.map((source) => this.heard(source)));
  }

  private heard({ key, sound, at }: Source): Heard {
    const { target, camera } = this.viewport.rig;
    const offset = at.clone().sub(target).divideScalar(HALF_AS_LOUD);
    const aside = offset.dot(new Vector3().setFromMatrixColumn(camera.matrixWorld, 0));
    const pan = MathUtils.clamp(aside, -FURTHEST_ASIDE, FURTHEST_ASIDE);
    return { key, sound, loudness: 1 / (1 + offset.lengthSq()), pan };
  }
}
