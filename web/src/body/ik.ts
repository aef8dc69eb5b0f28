import { Quaternion, Vector3 } from "three";
import { type Chain, KERNEL, WARM_PULL } from "../protocol";

const { LOW, HIGH, UPRIGHT, STOOPED, MOBILITY, SLIDES, COLUMNS, CLOSE_ENOUGH } = KERNEL;

export interface Freedom {
  part: string;
  pivot: Vector3;
  axis: Vector3;
  low: number;
  high: number;
  upright: number;
  stooped: number;
  mobility: number;
  slides: boolean;
}

/** Damped least squares, step for step as in `afford/motion/kernel.py`. All is at rest. */
export class Solver {
  readonly freedoms: Freedom[];
  /** Where the tip is with all positions at 0. The shape of a hand moves it. */
  readonly tip: Vector3;
  private readonly effects: Vector3[];
  private readonly pivots: Vector3[];

  constructor(private readonly chain: Chain) {
    const { table, parts } = chain;
    this.freedoms = parts.map((part, n) => {
      const at = (column: number) => table[n * COLUMNS + column] ?? 0;
      return {
        part,
        pivot: new Vector3(at(0), at(1), at(2)),
        axis: new Vector3(at(3), at(4), at(5)),
        low: at(LOW),
        high: at(HIGH),
        upright: at(UPRIGHT),
        stooped: at(STOOPED),
        mobility: at(MOBILITY),
        slides: at(SLIDES) > 0,
      };
    });
    this.tip = new Vector3().fromArray(table, parts.length * COLUMNS);
    this.effects = parts.map(() => new Vector3());
    this.pivots = parts.map(() => new Vector3());
  }

  /** Radians or metres. The `first` freedoms stay at 0. With positions from `before` it is warm. */
  solve(target: Vector3, first: number, before: number[] | null = null): number[] {
    const { freedoms, chain } = this;
    const low = chain.stoops_below ? 1 - target.y / chain.stoops_below : 0;
    const stoop = Math.max(0, Math.min(1, low));
    let positions = freedoms.map(({ upright, stooped }, n) => {
      const [posture, was] = [upright + stoop * (stooped - upright), before?.[n] ?? 0];
      return n < first ? 0 : was + (before ? WARM_PULL : 1) * (posture - was);
    });
    const isBeyond = target.distanceTo(freedoms[0]?.pivot ?? target) > chain.furthest;
    let [kept, least] = [positions, Number.POSITIVE_INFINITY];
    for (let start = 0; start < (before || isBeyond ? 1 : KERNEL.MOST_STARTS); start++) {
      const [found, miss] = this.descend(positions, target, first);
      if (miss < Math.max(least - KERNEL.WORTH_A_LEAP, 4 * CLOSE_ENOUGH))
        [kept, least] = [found, miss];
      if (least < 4 * CLOSE_ENOUGH) break;
      positions = freedoms.map(({ low, high }, n) =>
        n < first ? 0 : low + (((start + 1) * Math.sqrt(n + 2.5)) % 1) * (high - low),
      );
    }
    return kept;
  }

  /** The tip. It also notes how each freedom moves that. */
  place(positions: number[]): Vector3 {
    const [turn, shift, more] = [new Quaternion(), new Vector3(), new Quaternion()];
    const { freedoms, effects, pivots } = this;
    freedoms.forEach(({ pivot, axis, slides }, n) => {
      const here = (pivots[n] as Vector3).copy(pivot).applyQuaternion(turn).add(shift);
      const along = (effects[n] as Vector3).copy(axis).applyQuaternion(turn);
      if (slides) shift.addScaledVector(along, positions[n] ?? 0);
      else {
        turn.premultiply(more.setFromAxisAngle(along, positions[n] ?? 0));
        shift.copy(pivot).applyQuaternion(turn).negate().add(here);
      }
    });
    const tip = this.tip.clone().applyQuaternion(turn).add(shift);
    freedoms.forEach(({ slides }, n) => {
      if (!slides) effects[n]?.cross(shift.subVectors(tip, pivots[n] as Vector3));
    });
    return tip;
  }

  private descend(start: number[], target: Vector3, first: number): [number[], number] {
    let [positions, best, least, caution] = [start, start, Number.POSITIVE_INFINITY, 0.5];
    for (let step = 0; step < KERNEL.MOST_STEPS; step++) {
      let tip = this.place(positions);
      const miss = tip.distanceTo(target);
      if (miss < least) {
        const gain = least - miss;
        [best, least, caution] = [positions, miss, Math.max(0.05, 0.6 * caution)];
        if (miss < CLOSE_ENOUGH || gain < 0.002 * miss) break;
      } else {
        caution *= 6;
        if (caution > 1e4) break;
        tip = this.place(best);
      }
      positions = this.step(best, tip.negate().add(target), first, caution * (least ** 2 + 1e-5));
    }
    return [best, least];
  }

  private step(
    positions: number[],
    { x, y, z }: Vector3,
    first: number,
    damping: number,
  ): number[] {
    const { freedoms, effects } = this;
    const weights = freedoms.map(({ mobility }, n) => (n < first ? 0 : mobility));
    let changes: number[] = [];
    for (let pass = 0, isFree = false; pass < 3 && !isFree; pass++) {
      let [xx, yy, zz, xy, xz, yz] = [damping, damping, damping, 0, 0, 0];
      effects.forEach(({ x: a, y: b, z: c }, n) => {
        const weight = weights[n] ?? 0;
        [xx, yy, zz] = [xx + weight * a * a, yy + weight * b * b, zz + weight * c * c];
        [xy, xz, yz] = [xy + weight * a * b, xz + weight * a * c, yz + weight * b * c];
      });
      const [p, q, r, s] = [
        yy * zz - yz * yz,
        xz * yz - xy * zz,
        xy * yz - xz * yy,
        xy * xz - xx * yz,
      ];
      const pull = new Vector3(
        p * x + q * y + r * z,
        q * x + (xx * zz - xz * xz) * y + s * z,
        r * x + s * y + (xx * yy - xy * xy) * z,
      ).divideScalar(Math.max(xx * p + xy * q + xz * r, 1e-300));
      changes = effects.map((effect, n) => (weights[n] ?? 0) * effect.dot(pull));
      isFree = true;
      freedoms.forEach(({ low, high }, n) => {
        const [at = 0, change = 0] = [positions[n], changes[n]];
        if ((at <= low && change < 0) || (at >= high && change > 0))
          [weights[n], isFree] = [0, false];
      });
    }
    return freedoms.map(({ low, high }, n) =>
      n < first ? 0 : Math.min(high, Math.max(low, (positions[n] ?? 0) + (changes[n] ?? 0))),
    );
  }
}
