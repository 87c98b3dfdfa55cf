import type { Spaces } from "../api/types";
import { classColour, css, type Rgb } from "../result/colours";

const MIDDLE: Rgb = [178, 180, 190];
const SHADES = 8;

/** Orange at -1, through grey, to blue at 1. It has few shades, so that lines can share a stroke. */
export function shade(value: number) {
  const depth = Math.round(Math.min(1, Math.abs(value)) * SHADES) / SHADES;
  const end = classColour(value < 0 ? 0 : 1);
  return css(MIDDLE.map((part, at) => Math.round(part + (end[at] - part) * depth)) as Rgb);
}

/** The values that get the ends of the scale. A few outliers do not take it from the rest. */
export function rangeOf({ labels, lines }: Spaces): [number, number] {
  if (lines) return [-1, 1]; // As in the result's picture of the plane.
  const sorted = labels.map(Number).sort((a, b) => a - b);
  const spared = Math.floor(sorted.length / 20);
  return [sorted[spared], sorted.at(-1 - spared)!];
}

/** Of each row by its label, and of each step of the grid by what is predicted there. */
export function coloursOf(spaces: Spaces) {
  const { classes, labels, lines } = spaces;
  const [low, high] = classes ? [0, 0] : rangeOf(spaces);
  const colour = (value: number) =>
    classes ? css(classColour(value)) : shade((2 * value - low - high) / (high - low || 1));
  return {
    rows: labels.map((label) => colour(classes ? classes.indexOf(label) : Number(label))),
    grid: lines?.predicted.map(colour) ?? [],
  };
}
