import {
  BackSide,
  Color,
  DoubleSide,
  LineBasicMaterial,
  type Material,
  MeshBasicMaterial,
  MeshLambertMaterial,
  PointsMaterial,
  SRGBColorSpace,
  type Texture,
} from "three";
import type { Paint } from "../protocol";
import type { MeshData } from "./unpacking";

const POINT_PIXELS = 3;
const FAINTEST = 0.02;

export function colorOf([red = 0, green = 0, blue = 0]: number[]): Color {
  return new Color().setRGB(red, green, blue, SRGBColorSpace);
}

export function hashOf(text: string): number {
  const mix = (hash: number, byte: number) => Math.imul(hash ^ byte, 0x01000193) >>> 0;
  return new TextEncoder().encode(text).reduce(mix, 0x811c9dc5) >>> 8;
}

/** Of several, an item takes one by its name, as in `afford/model/scene.py`. */
export function colorFor(color: string, item: string): string {
  const choices = color.split(" ");
  return choices[hashOf(item + color) % choices.length] ?? color;
}

/** It is white, since each copy brings its own colour. A `stencil` says where there is paint. */
export function materialOf(
  { opacity = 1, alpha = "opaque", emissive, unlit }: Paint,
  { geometry, sort, isFlat }: MeshData,
  texture: Texture | null,
  stencil: Texture | null,
): Material {
  const blends = alpha === "blend" || stencil !== null;
  const shared = {
    vertexColors: geometry.hasAttribute("color"),
    opacity: alpha === "opaque" ? 1 : opacity,
    transparent: blends,
    // Copies are not sorted, so what is see-through must not hide what is drawn after it.
    depthWrite: !blends || opacity === 1,
    alphaTest: blends ? FAINTEST : alpha === "mask" ? 0.5 : 0,
  };
  if (sort === "lines") return new LineBasicMaterial(shared);
  if (sort === "points") {
    return new PointsMaterial({ ...shared, size: POINT_PIXELS, sizeAttenuation: false });
  }
  const surface = {
    ...shared,
    map: geometry.hasAttribute("uv") ? texture : null,
    alphaMap: stencil,
    side: DoubleSide,
    shadowSide: BackSide,
    forceSinglePass: true,
  };
  if (unlit) return new MeshBasicMaterial(surface);
  const glow = colorOf(emissive ?? []);
  return new MeshLambertMaterial({ ...surface, flatShading: isFlat, emissive: glow });
}
