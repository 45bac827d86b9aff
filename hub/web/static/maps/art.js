// The stamps, whose drawings the hub's SVG shares.
import { html } from "../lib/ui.js";
import drawings from "./drawings.js";

export const ART = drawings;

/** @type {(typeof ART.stamps)[string]["marks"]} */
const CROSS = [{ d: "M-24-24L24 24M24-24L-24 24", stroke: "#2b2620", width: 10 }];
const SPRITE_PX = 192;
/** @type {Map<string, HTMLCanvasElement>} */
const sprites = new Map();

/** @param {number} width @param {number} height */
export function blankCanvas(width, height) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  return { canvas, pen: /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d")) };
}

/** A stamp drawn once, at the first of a few sizes that has `wanted` pixels. @param {string} terrain @param {number} wanted */
export function sprite(terrain, wanted) {
  const pixels = [SPRITE_PX / 8, SPRITE_PX / 4, SPRITE_PX / 2].find((side) => side >= wanted) ?? SPRITE_PX;
  const known = sprites.get(terrain + pixels);
  if (known) return known;
  const { canvas, pen } = blankCanvas(pixels, pixels);
  pen.setTransform(pixels / 100, 0, 0, pixels / 100, pixels / 2, pixels / 2);
  pen.lineCap = pen.lineJoin = "round";
  for (const { d, fill, stroke, width = 1 } of ART.stamps[terrain].marks) {
    Object.assign(pen, { fillStyle: fill, strokeStyle: stroke, lineWidth: width });
    if (fill) pen.fill(new Path2D(d));
    if (stroke) pen.stroke(new Path2D(d));
  }
  sprites.set(terrain + pixels, canvas);
  return canvas;
}

/** @param {{ terrain: string }} props */
export function Swatch({ terrain }) {
  const { colour = "#a59e8e", marks = CROSS } = ART.stamps[terrain] ?? {};
  return html`<svg class="map-swatch" viewBox="-50 -50 100 100" aria-hidden="true" stroke-linecap="round" stroke-linejoin="round">
    <rect x="-50" y="-50" width="100" height="100" fill=${colour} />
    ${marks.map(({ d, fill = "none", stroke, width }) => html`<path d=${d} fill=${fill} stroke=${stroke} stroke-width=${width} />`)}
  </svg>`;
}
