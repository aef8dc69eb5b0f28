import { Vector3 } from "three";
import type { Choices } from "../choices";
import type { Mesh } from "../protocol";
import type { Viewport } from "../scene/viewport";
import type { Connection } from "./connection";
import { Watch } from "./watch";

const METRES_WORTH_TELLING = 2;

/** Tells the server where the camera looks, and fetches the mesh while its overlay is on. */
export function keepLookout(connection: Connection, viewport: Viewport, choices: Choices): void {
  const told = new Vector3();
  connection.status.on(() => told.setX(Number.POSITIVE_INFINITY));
  viewport.framed.on(() => {
    const { target } = viewport.rig;
    if (told.distanceTo(target) < METRES_WORTH_TELLING) return;
    told.copy(target);
    connection.send({ type: "viewpoint", x: target.x, z: target.z });
  });

  const mesh = new Watch<Mesh>(connection, (answer) => {
    viewport.overlays.mesh = answer instanceof Error ? [] : answer.triangles;
    viewport.redraw();
  });
  choices.changed.on(() => mesh.ask(choices.overlays.has("mesh") ? { type: "get_mesh" } : null));
}
