import { MathUtils } from "three";

/** A weight that goes evenly between 0 and 1, and is eased as it is read. */
export class Fade {
  constructor(
    private readonly ticks: number,
    private share = 0,
  ) {}

  get weight(): number {
    return MathUtils.smoothstep(this.share, 0, 1);
  }

  get isUnderWay(): boolean {
    return this.share > 0 && this.share < 1;
  }

  advance(isOn: boolean, elapsedTicks: number): void {
    this.share = MathUtils.clamp(this.share + (isOn ? 1 : -1) * (elapsedTicks / this.ticks), 0, 1);
  }
}
