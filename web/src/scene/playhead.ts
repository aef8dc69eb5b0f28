import { MathUtils } from "three";
import type { Motion, Run } from "../protocol";
import { LAG_MS } from "./glide";

const CLOSE_ENOUGH = 0.001;
/** How late a player may first see a run, which then counts from there. */
const LATEST_TICKS = 3;

/** One step after a number that may itself be moving. */
export function trailing(shown: number, wanted: number, elapsedMs: number): number {
  const behind = (wanted - shown) * Math.exp(-elapsedMs / LAG_MS);
  return wanted - (Math.abs(behind) < CLOSE_ENOUGH ? 0 : behind);
}

/**
 * How far one motion is shown to have got. It trails the clock by as much as poses do, which keeps
 * a load on its platform and smooths over a late message or a corrected clock.
 */
export class Playhead {
  private shown: number;
  private wanted: number;

  constructor(
    readonly motion: Motion,
    private run: Run | undefined,
    tick: number,
  ) {
    this.shown = this.wanted = this.at(tick);
  }

  get progress(): number {
    return this.motion.repeats ? MathUtils.euclideanModulo(this.shown, 1) : this.shown;
  }

  get isBusy(): boolean {
    const rate = this.run?.rate ?? 0;
    const isOver = !rate || (!this.motion.repeats && this.wanted === Number(rate > 0));
    return !isOver || this.shown !== this.wanted;
  }

  follow(run: Run | undefined, tick: number): void {
    const [before, isRewound] = [this.at(tick), this.isRewoundBy(run, tick)];
    this.run = run;
    this.wanted = this.at(tick);
    if (isRewound) this.shown = this.wanted;
    // Each run counts its laps from nought.
    else if (this.motion.repeats) this.shown += Math.round(this.wanted - before);
  }

  /** Says whether it moved. */
  advance(tick: number, elapsedMs: number): boolean {
    const { shown } = this;
    this.wanted = this.at(tick);
    this.shown = trailing(shown, this.wanted, elapsedMs);
    return this.shown !== shown;
  }

  /** Whether the new run sets out from the start, where the old one could not have been. */
  private isRewoundBy(run: Run | undefined, tick: number): boolean {
    const slack = (each?: Run) => LATEST_TICKS * Math.abs(each?.rate ?? 0);
    const expected = this.at(run?.tick || tick);
    const progress = run?.progress ?? 0;
    return progress <= slack(run) && expected - progress > slack(this.run) + CLOSE_ENOUGH;
  }

  private at(tick: number): number {
    const { run } = this;
    const progress = run ? run.progress + run.rate * Math.max(0, tick - run.tick) : 0;
    return this.motion.repeats ? progress : MathUtils.clamp(progress, 0, 1);
  }
}
