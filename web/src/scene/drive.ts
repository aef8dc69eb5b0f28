import type { Servo } from "../protocol";
import { trailing } from "./playhead";

/** Where a joint that follows a value is shown to be. It trails the clock as a playhead does. */
export class Drive {
  position: number;

  constructor(
    public servo: Servo,
    tick: number,
  ) {
    this.position = this.at(tick);
  }

  get isBusy(): boolean {
    return this.position !== this.at(Number.MAX_SAFE_INTEGER);
  }

  /** Says whether it moved. */
  advance(tick: number, elapsedMs: number): boolean {
    const { position } = this;
    this.position = trailing(position, this.at(tick), elapsedMs);
    return this.position !== position;
  }

  private at(tick: number): number {
    const { start, target, rate } = this.servo;
    const travel = rate * Math.max(0, tick - this.servo.tick);
    return travel >= Math.abs(target - start) ? target : start + Math.sign(target - start) * travel;
  }
}
