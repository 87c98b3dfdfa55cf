/** What the page holds of a run's scores. It stays small however long the run is watched. */

import type { BatchScores, Point } from "../api/types";

const EVERY_EPOCH_UP_TO = 2048;
const MOST_BATCH_SCORES = 2000;
/** The very first batches know nothing yet, and would set the scale of the whole chart. */
const FIRST_TELLING_EPOCH = 0.05;

/** The epochs of the server's thin curve: all at first, then half as many each time they double. */
function isOnGrid(epoch: number) {
  let step = 1;
  while (epoch > step * EVERY_EPOCH_UP_TO) step *= 2;
  return epoch % step === 0;
}

export const lastEpoch = (points: { epoch: number }[] = []) => points.at(-1)?.epoch ?? 0;

/** A point off the grid stays only while it is the newest. */
export function addPoints(points: Point[], newer: Point[]) {
  for (const point of newer) {
    if (!isOnGrid(lastEpoch(points))) points.pop();
    points.push(point);
  }
}

/** Of two that are equally near, the earlier. */
export function nearestPoint(points: Point[], epoch: number): Point | undefined {
  const at = points.findLastIndex((point) => point.epoch <= epoch);
  const [before, after] = [points[at], points[at + 1]];
  if (!before || !after) return before ?? after;
  return epoch - before.epoch <= after.epoch - epoch ? before : after;
}

/** Once there are too many, at most half stay, evenly spread. */
export function withBatchScores(scores: BatchScores[], newest: BatchScores) {
  // A run that has lost its worker goes over some batches again.
  if (newest.epoch <= Math.max(FIRST_TELLING_EPOCH, lastEpoch(scores))) return scores;
  if (scores.length < MOST_BATCH_SCORES) return [...scores, newest];
  // With a power of two, those that stayed the last time still lie evenly.
  const span = newest.epoch - scores[0].epoch;
  const gap = 2 ** Math.ceil(Math.log2((2 * span) / MOST_BATCH_SCORES));
  const slot = (at: number) => Math.floor(scores[at].epoch / gap);
  return [...scores.filter((_, at) => at === 0 || slot(at) !== slot(at - 1)), newest];
}
