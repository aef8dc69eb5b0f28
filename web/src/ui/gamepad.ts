import type { Context } from "./context";
import type { HandControl } from "./hand";
import type { Walking } from "./keys";

const DEAD_ZONE = 0.15;
/** In the standard mapping. */
const [RIGHT_BUMPER, RIGHT_TRIGGER] = [5, 7];
const [WITHDRAWN, RUMBLE_MS] = [-0.6, 150];

/** The left stick walks, the right moves the hand, and the right trigger sends it forward. */
export function useGamepad({ viewport }: Context, hand: HandControl, walking: Walking): void {
  let rumbledAt = Number.NEGATIVE_INFINITY;

  viewport.framed.on(() => {
    const pad = (navigator.getGamepads?.() ?? []).find((each) => each?.connected);
    const [walkX = 0, walkY = 0, handX = 0, handY = 0] = pad?.axes ?? [];
    walking.hold("gamepad", Math.hypot(walkX, walkY) > 2 * DEAD_ZONE ? [walkX, -walkY] : null);
    const thrust = pad?.buttons[RIGHT_TRIGGER]?.value ?? 0;
    const isInUse =
      Math.max(Math.hypot(handX, handY), thrust) > DEAD_ZONE || pad?.buttons[RIGHT_BUMPER]?.pressed;
    hand.steer("gamepad", isInUse ? [handX, -handY, WITHDRAWN + (1 - WITHDRAWN) * thrust] : null);

    if (!hand.isBlocked || performance.now() < rumbledAt + RUMBLE_MS) return;
    rumbledAt = performance.now();
    const rumble = { duration: RUMBLE_MS + 50, strongMagnitude: 0.6, weakMagnitude: 0.3 };
    pad?.vibrationActuator?.playEffect("dual-rumble", rumble).catch(() => null);
  });
}
