/** From a grid of losses to bands of equal height, on a scale of logarithms. */

import { quantile, range, transpose } from "d3-array";
import { contours } from "d3-contour";

export const BANDS = 16;
const SMOOTH_SIDE = 120;
const LEAST_LOSS = 1e-9;
/** The top band is so many times the first loss at most, or cliffs would take all the bands. */
const HIGHEST = 30;

export interface Relief {
  low: number;
  high: number;
  /** From the widest to the lowest: the outlines of where the loss is below each level. */
  bands: { rings: number[][][] }[];
}

/** Outlines are in shares of the grid, from 0 at its first row or column to 1 at its last. */
export function reliefOf(loss: number[][], firstLoss: number): Relief {
  const depths = loss.map((row) => row.map((each) => -Math.log(Math.max(each, LEAST_LOSS))));
  const deepest = Math.max(...depths.flat());
  const cliff = -Math.log(HIGHEST * firstLoss);
  const top = Math.max(quantile(depths.flat(), 0.02)!, cliff < deepest ? cliff : -Infinity);
  const [low, high] = [Math.exp(-deepest), Math.exp(-top)];
  if (deepest - top < 1e-5) return { low, high, bands: [] };

  const floor = top - (deepest - top) / 4;
  const bounded = depths.map((row) => row.map((depth) => Math.max(depth, floor)));
  const smooth = transpose<number>(transpose<number>(bounded.map(resample)).map(resample));
  const levels = range(BANDS).map((band) => top + ((deepest - top) * band) / BANDS);
  const outlines = contours().size([SMOOTH_SIDE, SMOOTH_SIDE]).thresholds(levels)(smooth.flat());
  // A value lies in the middle of its cell.
  const asShares = (point: number[]) => point.map((cells) => (cells - 0.5) / (SMOOTH_SIDE - 1));
  const bands = outlines.map(({ coordinates }) => ({
    rings: coordinates.flat().map((ring) => ring.map(asShares)),
  }));
  return { low, high, bands };
}

const resample = (values: number[]) =>
  range(SMOOTH_SIDE).map((at) => curveThrough(values, at / (SMOOTH_SIDE - 1)));

/** A Catmull-Rom spline through evenly spaced values, at a share of the way along them. */
function curveThrough(values: number[], share: number) {
  const place = share * (values.length - 1);
  const at = Math.min(Math.floor(place), values.length - 2);
  const [b, c, t] = [values[at], values[at + 1], place - at];
  const [a, d] = [values[at - 1] ?? 2 * b - c, values[at + 2] ?? 2 * c - b];
  return b + (t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)))) / 2;
}
