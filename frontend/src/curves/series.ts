/** From a run's points to the few that a chart needs. Their epochs rise, but not by even steps. */

import type { BatchScores, Point } from "../api/types";

export type Measure = "loss" | "accuracy";
export type Split = "train" | "val";
export type Series = [x: number[], y: number[]];

const BUCKETS = 400;

/** Where an epoch takes long, the training curve also has what was seen within it. */
export function seriesOf(
  split: Split,
  measure: Measure,
  points: Point[] = [],
  batches: BatchScores[] = [],
): Series {
  const within = split === "train" && batches.length > points.length ? batches : [];
  const whole = points.filter(({ epoch }) => epoch < (within[0]?.epoch ?? Infinity));
  const known = [
    ...whole.map((point) => [point.epoch, point[`${split}_${measure}`]]),
    ...within.map((batch) => [batch.epoch, batch[measure]]),
  ].filter(([, value]) => value !== null) as number[][];
  return [known.map(([epoch]) => epoch), known.map(([, value]) => value)];
}

/** An exponential moving average, corrected so that it starts at the first value, not at zero. */
export function smoothed([x, y]: Series, strength: number): Series {
  if (!strength || !x.length) return [x, y];
  // A step is an epoch, or less where batches are drawn.
  const steps = Math.max(x.length, x.at(-1)!);
  const step = x.at(-1)! / steps;
  // The memory grows with the run, or a long one would look no smoother.
  const keepPerStep = 1 - 1 / (1 + strength * Math.max(10, steps / 20));
  let [sum, weight] = [0, 0];
  const averages = y.map((value, at) => {
    const keep = keepPerStep ** ((x[at] - (x[at - 1] ?? 0)) / step);
    sum = keep * sum + (1 - keep) * value;
    weight = keep * weight + (1 - keep);
    return sum / weight;
  });
  return [x, averages];
}

/**
 * The part from `from` to `to`, with a point beyond each end for the line to run to. Of each small
 * stretch of epochs the lowest and highest stay, so no spike is lost.
 */
export function downsampled([x, y]: Series, from = 0, to = Infinity): Series {
  if (!x.length) return [x, y];
  const first = Math.max(
    0,
    x.findLastIndex((epoch) => epoch <= from),
  );
  const last = Math.min(x.length - 1, x.findLastIndex((epoch) => epoch < to) + 1);
  const stretch = (x[last] - x[first]) / BUCKETS;
  const kept = new Set([first]);
  for (let at = first; at <= last;) {
    let [low, high] = [at, at];
    for (const end = x[at] + stretch; at <= last && x[at] <= end; at++) {
      if (y[at] < y[low]) low = at;
      if (y[at] > y[high]) high = at;
    }
    kept.add(Math.min(low, high)).add(Math.max(low, high));
  }
  kept.add(last);
  return [[...kept].map((at) => x[at]), [...kept].map((at) => y[at])];
}
