/** Between a plot's own coordinates and a canvas's pixels. */

import { ticks } from "d3-array";
import { along, type Frame } from "../result/scatter";
import { theme } from "../state/theme.svelte";

export type Size = { width: number; height: number };
export type Spot = [number, number];

const PIXELS_BETWEEN_TICKS = 80;
const CORNER = 26;

export const toPixels =
  (frame: Frame, { width, height }: Size) =>
  ([x, y]: number[]): Spot => [width * along(x, frame.x), height * (1 - along(y, frame.y))];

/** The place of the nearest spot within reach, or -1. */
export function nearest(spots: Spot[], [x, y]: Spot, reach: number) {
  const distances = spots.map((spot) => Math.hypot(spot[0] - x, spot[1] - y));
  const least = Math.min(...distances);
  return least <= reach ? distances.indexOf(least) : -1;
}

/** Text with a rim of the paper's colour, so that it can be read on anything. */
export function paintText(pen: CanvasRenderingContext2D, words: string, [x, y]: Spot, ink: string) {
  [pen.fillStyle, pen.strokeStyle, pen.lineWidth] = [ink, theme.read("--paper"), 3];
  pen.strokeText(words, x, y);
  pen.fillText(words, x, y);
}

/** Numbers along the inside of the bottom edge, and with `up` of the left edge too. */
export function paintTicks(pen: CanvasRenderingContext2D, frame: Frame, size: Size, up = true) {
  const [place, ink] = [toPixels(frame, size), theme.read("--soft-ink")];
  pen.font = `10px ${theme.read("--sans")}`;
  [pen.textAlign, pen.textBaseline] = ["center", "middle"];
  for (const value of ticks(...frame.x, size.width / PIXELS_BETWEEN_TICKS)) {
    const [x] = place([value, 0]);
    if (x > CORNER && x < size.width - CORNER)
      paintText(pen, `${value}`, [x, size.height - 9], ink);
  }
  pen.textAlign = "left";
  for (const value of up ? ticks(...frame.y, size.height / PIXELS_BETWEEN_TICKS) : []) {
    const [, y] = place([0, value]);
    if (y > CORNER && y < size.height - CORNER) paintText(pen, `${value}`, [5, y], ink);
  }
}
