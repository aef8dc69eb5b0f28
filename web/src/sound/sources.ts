import { Vector3 } from "three";
import type { Sound } from "../protocol";
import type { Figure } from "../scene/figure";

/** A part that sounds. `look` is the one that makes it, or null if it always does. */
export interface Source {
  key: string;
  look: string | null;
  sound: Sound;
  at: Vector3;
}

/** What is only remembered is silent, since it may have stopped long ago. */
export function sourcesOf({ item, model, pieces, world }: Figure): Source[] {
  if (item.remembered) return [];
  const changes = model.scene.restylings.filter(({ look }) => item.looks?.includes(look));
  return model.scene.parts.flatMap((part, index) => {
    const change = changes.findLast((each) => each.part === part.name && each.sound !== undefined);
    const [sound, look] = [change ? change.sound : part.sound, change?.look ?? null];
    const frame = pieces[index]?.frame;
    if (!sound || sound === true || !frame) return [];
    const at = new Vector3().setFromMatrixPosition(frame).applyMatrix4(world);
    return [{ key: JSON.stringify([item.name, item.kind, part.name, look]), look, sound, at }];
  });
}
