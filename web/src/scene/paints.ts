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
