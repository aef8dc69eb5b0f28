import type { Context } from "./context";
import type { ItemMenu } from "./menu";

/** By the key's place on the keyboard, so that it works in any layout: right, and ahead. */
const DIRECTIONS: Record<string, [number, number]> = {
  KeyW: [0, 1],
  KeyA: [-1, 0],
  KeyS: [0, -1],
  KeyD: [1, 0],
  ArrowUp: [0, 1],
  ArrowLeft: [-1, 0],
  ArrowDown: [0, -1],
  ArrowRight: [1, 0],
};

/** Held keys walk, relative to the camera. Escape backs out of one thing at a time. */
export function useKeys(context: Context, menu: ItemMenu): void {
  const { connection, mirror, choices, viewport } = context;
  const held = new Map<string, [number, number]>();
  let sent = "0,0";

  const steer = (): void => {
    const sum = (axis: 0 | 1) => [...held.values()].reduce((total, each) => total + each[axis], 0);
    const direction = viewport.rig.onFloor(sum(0), sum(1));
    const [x = 0, z = 0] = [direction.x, direction.z].map((n) => Math.round(20 * n) / 20);
    if (`${x},${z}` !== sent && mirror.body) connection.send({ type: "steer", x, z });
    sent = `${x},${z}`;
  };

  addEventListener("keydown", (event) => {
    const isTyping = event.target instanceof Element && event.target.matches("input, select");
    const direction = DIRECTIONS[event.code];
    if (event.key === "Escape") {
      if (menu.isOpen) menu.close();
      else if (isTyping) (event.target as HTMLElement).blur();
      else if (mirror.busy.has(mirror.body ?? "")) connection.send({ type: "cancel" });
      else choices.select(null);
    } else if (direction && !isTyping && !event.ctrlKey && !event.metaKey && !event.altKey) {
      event.preventDefault();
      menu.close();
      held.set(event.code, direction);
      steer();
    }
  });
  addEventListener("keyup", ({ code }) => {
    held.delete(code);
    steer();
  });
  // A key that is let go while another window has the focus sends no event.
  addEventListener("blur", () => {
    held.clear();
    steer();
  });
  connection.status.on(() => {
    sent = "0,0";
  });
  viewport.framed.on(() => held.size && steer());
}
