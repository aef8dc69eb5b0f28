import { MathUtils, Vector3 } from "three";
import type { Chain } from "../protocol";
import type { Context } from "./context";

export type Reach = [right: number, up: number, forward: number];

/** The share of the window's height that stands for the whole box. */
const MOUSE_RANGE = 0.8;
const [RESTING_DEPTH, WHEEL_STEP] = [-0.4, 0.15];

/** Tells the server where the devices want the leading hand. A gamepad in use comes first. */
export class HandControl {
  private readonly wanted: Record<"gamepad" | "mouse", Reach | null> = {
    gamepad: null,
    mouse: null,
  };
  private sent = "null";

  constructor(private readonly context: Context) {
    context.connection.status.on(() => {
      this.sent = "null";
    });
    context.viewport.framed.on(() => this.send());
  }

  get chain(): Chain | undefined {
    const { viewport, mirror } = this.context;
    return viewport.figures.get(mirror.body)?.model.scene.rig?.chains[0];
  }

  get isBlocked(): boolean {
    const { mirror } = this.context;
    return (
      mirror.items.get(mirror.body ?? "")?.bearing?.hands?.some((hand) => hand.blocked) ?? false
    );
  }

  /** The device's right is the screen's, so it is the body's left while that faces the camera. */
  steer(device: "gamepad" | "mouse", reach: Reach | null): void {
    this.wanted[device] = reach;
  }

  private send(): void {
    const { connection, viewport, mirror } = this.context;
    const [reach, me] = [
      this.wanted.gamepad ?? this.wanted.mouse,
      viewport.figures.get(mirror.body),
    ];
    let to: Reach | null = null;
    if (reach && me && this.chain) {
      const { x, z } = viewport.rig.onFloor(1, 0);
      const isMirrored =
        new Vector3(-1, 0, 0).transformDirection(me.upright).dot(new Vector3(x, 0, z)) < -0.2;
      const step = (share: number) => Math.round(100 * MathUtils.clamp(share, -1, 1)) / 100;
      to = [step(isMirrored ? -reach[0] : reach[0]), step(reach[1]), step(reach[2])];
    }
    if (JSON.stringify(to) === this.sent) return;
    if (this.chain) connection.send({ type: "steer_hand", to });
    this.sent = JSON.stringify(to);
    viewport.overlays.showsReach = to !== null;
    viewport.redraw();
  }
}

/** While it is chosen, the mouse moves the hand, the wheel sets its depth, and a press thrusts it. */
export function useMouseForHand({ viewport, choices }: Context, hand: HandControl): void {
  const reach: Reach = [0, 0, RESTING_DEPTH];
  let isThrust = false;
  const steer = () =>
    hand.steer("mouse", choices.steersHand ? [reach[0], reach[1], isThrust ? 1 : reach[2]] : null);
  const listen = <Sort extends "pointerdown" | "pointerup" | "wheel">(
    sort: Sort,
    act: (event: HTMLElementEventMap[Sort]) => void,
  ) => {
    const before = (event: HTMLElementEventMap[Sort]) => {
      if (!choices.steersHand || event.button) return;
      if (event.target === viewport.canvas) event.stopPropagation();
      else if (sort !== "pointerup") return;
      act(event);
      steer();
    };
    document.body.addEventListener(sort, before, { capture: true, passive: true });
  };

  addEventListener("pointermove", ({ clientX, clientY }) => {
    const half = (MOUSE_RANGE * innerHeight) / 2;
    reach[0] = (clientX - innerWidth / 2) / half;
    reach[1] = (innerHeight / 2 - clientY) / half;
    steer();
  });
  listen("pointerdown", () => {
    isThrust = true;
  });
  listen("pointerup", () => {
    isThrust = false;
  });
  listen("wheel", ({ deltaY }) => {
    reach[2] = MathUtils.clamp(reach[2] - Math.sign(deltaY) * WHEEL_STEP, -1, 1);
  });
  choices.changed.on(steer);
}
