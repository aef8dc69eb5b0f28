import { MathUtils, Quaternion } from "three";
import type { Followed, Track } from "../protocol";

/** What a track sets its channel to at this progress. */
export function sampled({ part, channel, keys, values, steps }: Track, progress: number): Followed {
  const width = values.length / keys.length;
  const before = lastKeyUpTo(keys, progress);
  const after = Math.min(before + 1, keys.length - 1);
  const between = MathUtils.inverseLerp(keys[before] ?? 0, keys[after] ?? 0, progress);
  const share = steps ? 0 : MathUtils.clamp(between, 0, 1);
  const numbers = values.slice(before * width, (before + 1) * width);
  if (channel === "rotation") {
    Quaternion.slerpFlat(numbers, 0, values, before * width, values, after * width, share);
    return { part, channel, numbers };
  }
  const blend = (start: number, n: number) =>
    MathUtils.lerp(start, values[after * width + n] ?? start, share);
  return { part, channel, numbers: numbers.map(blend) };
}

function lastKeyUpTo(keys: number[], progress: number): number {
  let [low, high] = [0, keys.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if ((keys[middle] ?? 0) <= progress) low = middle;
    else high = middle - 1;
  }
  return low;
}
