import { expect, test } from "vitest";
import type { BatchScores, Point } from "../../src/api/types";
import { addPoints, lastEpoch, nearestPoint, withBatchScores } from "../../src/state/curve";
import { point, range } from "../support";

const epochsOf = (points: { epoch: number }[]) => points.map(({ epoch }) => epoch);
const batch = (epoch: number): BatchScores => ({ epoch, loss: 1, accuracy: null });

test("a run watched epoch by epoch leaves only the grid and its newest epoch", () => {
  const points: Point[] = [];
  for (const epoch of range(1, 8203)) addPoints(points, [point(epoch)]);
  expect(epochsOf(points)).toEqual([
    ...range(1, 2048),
    ...range(2050, 4096, 2),
    ...range(4100, 8192, 4),
    8200,
    8203,
  ]);
});

test("ten hours at full speed leave a small curve", () => {
  const points: Point[] = [];
  const EPOCHS_A_MESSAGE = 851;
  for (let epoch = 1; epoch < 1e9; epoch += EPOCHS_A_MESSAGE) addPoints(points, [point(epoch)]);
  expect(points.length).toBeLessThan(2048 + 19 * 1024);
  expect(lastEpoch(points)).toBeGreaterThan(1e9 - EPOCHS_A_MESSAGE);
});

test.each([
  [0, 1],
  [2, 2],
  [5, 2],
  [6, 2],
  [7, 10],
  [99, 10],
])("the point nearest to epoch %i is that of %i", (epoch, nearest) => {
  expect(nearestPoint([point(1), point(2), point(10)], epoch)).toEqual(point(nearest));
});

test("an empty curve is at epoch 0 and has no nearest point", () => {
  expect([lastEpoch([]), nearestPoint([], 3)]).toEqual([0, undefined]);
});

test("the first batches, and batches that are gone over again, are left out", () => {
  const scores = [0.01, 0.2, 0.6, 0.4, 0.6, 0.7].map(batch).reduce(withBatchScores, []);
  expect(epochsOf(scores)).toEqual([0.2, 0.6, 0.7]);
});

test("hours of batch scores stay few and evenly spread", () => {
  const all = range(100, 50_000).map((n) => batch(n / 1000));
  const epochs = epochsOf(all.reduce(withBatchScores, []));
  expect(epochs.length).toBeLessThanOrEqual(2000);
  expect([epochs[0], epochs.at(-1)]).toEqual([0.1, 50]);
  expect(Math.max(...epochs.slice(1).map((epoch, at) => epoch - epochs[at]))).toBeLessThan(
    50 / 400,
  );
});
