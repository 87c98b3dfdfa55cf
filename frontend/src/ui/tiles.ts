/** Paints one of a scene's small pictures. Blue is positive and orange negative, as everywhere. */

import type { Tiles } from "../api/types";
import { css, signColour } from "../result/colours";

const DEEPEST = 0.85;
/** Below 1, so that the small values near the middle of the plane show beside those at its edge. */
const SHADE_CURVE = 0.6;

export const unpack = (base64: string) => {
  const letters = atob(base64);
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < letters.length; at++) bytes[at] = letters.charCodeAt(at);
  return bytes;
};

const unpacked = new WeakMap<Tiles, Int8Array>();

/** From -127 to 127, where 127 is the tile's scale. */
export function cellsOf(tiles: Tiles, index: number) {
  if (!unpacked.has(tiles)) unpacked.set(tiles, new Int8Array(unpack(tiles.cells).buffer));
  const area = tiles.rows * tiles.columns;
  return unpacked.get(tiles)!.subarray(index * area, (index + 1) * area);
}

export function rangeOf(tiles: Tiles, index: number) {
  const cells = cellsOf(tiles, index);
  return [Math.min(...cells), Math.max(...cells)].map((cell) => (cell / 127) * tiles.scales[index]);
}

const painted = new WeakMap<HTMLCanvasElement, Int8Array>();

export function paintTile(canvas: HTMLCanvasElement, tiles: Tiles, index: number, side: number) {
  const cells = cellsOf(tiles, index);
  // A weight that is dragged leaves most units as they were, and each canvas that changes costs.
  const before = painted.get(canvas);
  if (before?.length === cells.length && before.every((cell, at) => cell === cells[at])) return;
  painted.set(canvas, cells);
  const isCurve = tiles.kind === "curve";
  const [width, height] = isCurve ? [side, side] : [tiles.columns, tiles.rows];
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const pen = canvas.getContext("2d")!;
  if (isCurve) paintCurve(pen, cells);
  else paintMap(pen, cells, tiles.kind === "plane" ? SHADE_CURVE : 1);
}

export function paintMap(pen: CanvasRenderingContext2D, cells: Int8Array, shadeCurve: number) {
  const image = new ImageData(pen.canvas.width, pen.canvas.height);
  cells.forEach((cell, at) => {
    image.data.set(signColour(cell), 4 * at);
    image.data[4 * at + 3] = 255 * DEEPEST * (Math.abs(cell) / 127) ** shadeCurve;
  });
  pen.putImageData(image, 0, 0);
}

/** A line, over a pale fill that reaches to zero. */
function paintCurve(pen: CanvasRenderingContext2D, cells: Int8Array) {
  const side = pen.canvas.width;
  const hasNegatives = cells.some((cell) => cell < 0);
  const [zero, reach] = hasNegatives ? [side / 2, side * 0.42] : [side * 0.9, side * 0.8];
  const pitch = side / cells.length;
  const level = (cell: number) => zero - (cell / 127) * reach;

  pen.clearRect(0, 0, side, side);
  pen.globalAlpha = 0.3;
  cells.forEach((cell, at) => {
    pen.fillStyle = css(signColour(cell));
    const [from, to] = [at, at + 1].map((x) => Math.round(x * pitch));
    pen.fillRect(from, zero, to - from, level(cell) - zero);
  });
  pen.globalAlpha = 1;
  pen.lineWidth = Math.min(side / 16, 5);
  pen.lineCap = "round";
  for (let at = 1; at < cells.length; at++) {
    pen.strokeStyle = css(signColour(cells[at - 1] + cells[at]));
    pen.beginPath();
    pen.moveTo((at - 0.5) * pitch, level(cells[at - 1]));
    pen.lineTo((at + 0.5) * pitch, level(cells[at]));
    pen.stroke();
  }
}
