import { CanvasTexture, MathUtils, type Texture } from "three";
import type { Lettering, Surface } from "../protocol";

const LINE_PIXELS = 96;
const MOST_PIXELS = 2048;
const MOST_LINES = 200;

/** White on black, in the proportions of the mesh. A line that is too long is squeezed. */
export function stencilOf({ lines, align }: Lettering, [low, high]: Surface["bounds"]): Texture {
  const rows = MathUtils.clamp(lines.length, 1, MOST_LINES);
  const aspect = (high[0] - low[0]) / (high[1] - low[1]) || 1;
  const canvas = document.createElement("canvas");
  canvas.height = Math.max(16, Math.min(rows * LINE_PIXELS, MOST_PIXELS, MOST_PIXELS / aspect));
  canvas.width = MathUtils.clamp(canvas.height * aspect, 16, MOST_PIXELS);
  const { width, height } = canvas;
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  pen.fillRect(0, 0, width, height);
  pen.fillStyle = "#ffffff";
  pen.font = `${(0.85 * height) / rows}px sans-serif`;
  pen.textAlign = align;
  pen.textBaseline = "middle";
  const x = { left: 0, center: width / 2, right: width }[align];
  lines.slice(0, rows).forEach((line, row) => {
    pen.fillText(line, x, ((row + 0.5) * height) / rows, width);
  });
  const texture = new CanvasTexture(canvas);
  texture.flipY = false;
  texture.anisotropy = 4;
  return texture;
}
