/** The parts of the picture of a landscape. */

import { theme } from "../state/theme.svelte";
import type { Size, Spot } from "../ui/frame";
import { BANDS, type Relief } from "./relief";

type Pen = CanvasRenderingContext2D;

const DEEPEST_TINT = 62;

/** From 0 for the highest ground to 1 for the lowest. */
export const groundColour = (depth: number) =>
  `color-mix(in oklab, ${theme.read("--accent")} ${DEEPEST_TINT * depth}%, ${theme.read("--paper")})`;

export function paintRelief(pen: Pen, { bands }: Relief, { width, height }: Size) {
  [pen.strokeStyle, pen.lineWidth] = [theme.read("--accent"), 0.7];
  bands.forEach(({ rings }, band) => {
    pen.beginPath();
    for (const ring of rings) {
      ring.forEach(([x, y], at) => pen[at ? "lineTo" : "moveTo"](x * width, (1 - y) * height));
    }
    [pen.fillStyle, pen.globalAlpha] = [groundColour((band + 1) / BANDS), 1];
    pen.fill("evenodd");
    pen.globalAlpha = 0.4;
    pen.stroke();
  });
}

/** Firm as far as `mark`, which may lie between two spots, and faint after it. */
export function paintTrail(pen: Pen, spots: Spot[], mark: number, colour: string, width: number) {
  const paper = theme.read("--paper");
  const passed = spots.slice(0, Math.floor(mark) + 1);
  const [from, to] = [passed.at(-1)!, spots[Math.ceil(mark)]];
  const head = from.map((start, axis) => start + (to[axis] - start) * (mark % 1)) as Spot;

  function line(through: Spot[], ink: string, thickness: number, opacity: number) {
    pen.beginPath();
    for (const spot of through) pen.lineTo(...spot);
    [pen.strokeStyle, pen.lineWidth, pen.globalAlpha] = [ink, thickness, opacity];
    pen.stroke();
    pen.globalAlpha = 1;
  }
  line([head, ...spots.slice(passed.length)], colour, width / 1.5, 0.35);
  line([...passed, head], paper, 2.2 * width, 0.7);
  line([...passed, head], colour, width, 1);
  for (const spot of passed) paintDot(pen, spot, 1.1 * width, colour);
  paintDot(pen, head, 3.8 * width, paper);
  paintDot(pen, head, 2.9 * width, colour);
  return head;
}

export function paintDot(pen: Pen, spot: Spot, radius: number, colour: string) {
  pen.beginPath();
  pen.arc(...spot, radius, 0, 2 * Math.PI);
  pen.fillStyle = colour;
  pen.fill();
}
