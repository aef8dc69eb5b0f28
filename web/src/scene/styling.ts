import { Color, MathUtils, Matrix4, Quaternion, Vector3 } from "three";
import type { Followed, Joint, Part, Scene } from "../protocol";
import { colorFor, colorOf } from "./paints";

const PLAIN_COLOR = "#b9b2a6";
/** What shines must be brighter than a white wall in the sun. */
const GLARE = 1.5;
const WHITE = new Color("#ffffff");

export interface Glow {
  color: Color;
  range: number;
  strength: number;
}

/** How one part is drawn, relative to its parent. */
export interface PartStyle {
  position: Vector3;
  rotation: Quaternion;
  scale: Vector3;
  color: Color;
  visible: boolean;
  glow: Glow | null;
  /** In place of its mesh's own lettering. */
  lines?: string[];
}

export function styled(
  part: Part,
  { restylings }: Scene,
  looks: string[],
  item: string,
): PartStyle {
  let { frame, color, visible, light } = part;
  for (const change of restylings) {
    if (change.part !== part.name || !looks.includes(change.look)) continue;
    frame = change.frame ?? frame;
    color = change.color ?? color;
    visible = change.visible ?? visible;
    light = typeof change.light === "boolean" ? null : (change.light ?? light);
  }
  const glow = light?.strength && light.range ? { ...light, color: new Color(light.color) } : null;
  const paint =
    !color && part.mesh
      ? colorOf(part.mesh.paint.color)
      : new Color(colorFor(color ?? PLAIN_COLOR, item));
  if (glow) paint.lerp(glow.color, 0.85).lerp(WHITE, 0.15).multiplyScalar(GLARE);
  return { ...decomposed(frame), color: paint, visible, glow };
}

export function blended(start: PartStyle, end: PartStyle, share: number): PartStyle {
  const glow = end.glow ?? start.glow;
  const strength = MathUtils.lerp(start.glow?.strength ?? 0, end.glow?.strength ?? 0, share);
  return {
    position: start.position.clone().lerp(end.position, share),
    rotation: start.rotation.clone().slerp(end.rotation, share),
    scale: start.scale.clone().lerp(end.scale, share),
    color: start.color.clone().lerp(end.color, share),
    visible: end.visible,
    glow: glow && { ...glow, strength },
  };
}

export function withChannel(style: PartStyle, setting: Followed): PartStyle {
  const { numbers = [], lines = [] } = setting;
  switch (setting.channel) {
    case "translation":
      return { ...style, position: new Vector3().fromArray(numbers) };
    case "rotation":
      return { ...style, rotation: new Quaternion().fromArray(numbers).normalize() };
    case "scale":
      return { ...style, scale: new Vector3().fromArray(numbers) };
    case "color":
      return { ...style, color: colorOf(numbers) };
    case "text":
      return { ...style, lines };
  }
}

/** `amount` is in degrees or metres. */
export function jointed(style: PartStyle, { sort, axis }: Joint, amount: number): PartStyle {
  const direction = new Vector3(...axis);
  if (sort === "slider") {
    return { ...style, position: direction.multiplyScalar(amount).add(style.position) };
  }
  const turn = new Quaternion().setFromAxisAngle(direction, MathUtils.degToRad(amount));
  return { ...style, rotation: turn.multiply(style.rotation) };
}

function decomposed(frame: Part["frame"]): Pick<PartStyle, "position" | "rotation" | "scale"> {
  const [matrix, position, rotation, scale] = [
    matrixOf(frame),
    new Vector3(),
    new Quaternion(),
    new Vector3(),
  ];
  matrix.decompose(position, rotation, scale);
  // three.js gives full size to what has none, and models hide parts that way.
  if (!matrix.determinant()) scale.setFromMatrixScale(matrix);
  return { position, rotation, scale };
}

export function matrixOf([x, y, z, position]: Part["frame"]): Matrix4 {
  return new Matrix4().fromArray([...x, 0, ...y, 0, ...z, 0, ...position, 1]);
}
