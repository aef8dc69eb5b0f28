import { STEPS_PER_TURN } from "../protocol";

const UPRIGHT_AXES = [0, 1, 2, 3];

/** Adds a frame's differences to the poses that `poseOf` gives for each number in it. */
export function applyPoseFrame(
  frame: Uint8Array,
  poseOf: (number: number) => number[],
): { tick: number; moved: number[] } {
  let at = 0;
  const next = (): number => {
    // Bit operators stop at 32 bits, and a far move in millimetres can need more.
    let value = 0;
    for (let weight = 1; ; weight *= 128) {
      const byte = frame[at++] ?? 0;
      value += (byte & 127) * weight;
      if (byte < 128) return value;
    }
  };

  const tick = next();
  const moved: number[] = [];
  for (let number = 0; at < frame.length; moved.push(number)) {
    const head = next();
    number += head >>> 4;
    const pose = poseOf(number);
    const masked = UPRIGHT_AXES.filter((axis) => (head >> axis) & 1);
    for (const axis of masked.length ? masked : Array(next()).keys()) {
      const step = next();
      pose[axis] = (pose[axis] ?? 0) + (step % 2 ? -(step + 1) / 2 : step / 2);
    }
    pose[3] = ((pose[3] ?? 0) + STEPS_PER_TURN) % STEPS_PER_TURN;
  }
  return { tick, moved };
}
