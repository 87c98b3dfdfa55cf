import { expect, test } from "vitest";
import { downsampled, seriesOf, smoothed, type Series } from "../../src/curves/series";
import { point, range } from "../support";

const along = (x: number[], f: (epoch: number) => number): Series => [x, x.map(f)];
/** The epochs that the server sends of a run of 2 ** 20. */
const THIN = range(1, 9).reduce(
  (epochs, n) => [...epochs, ...range(1025 * 2 ** n, 2048 * 2 ** n, 2 ** n)],
  range(1, 2048),
);

test("a series pairs each epoch with its score, and a regression has no accuracy", () => {
  const points = [point(1), point(4)];
  expect(seriesOf("val", "loss", points)).toEqual([
    [1, 4],
    [2, 0.5],
  ]);
  expect(seriesOf("val", "accuracy", points)).toEqual([[], []]);
});

test("batches take the place of the epochs that they were seen in, for training only", () => {
  const points = [point(1), point(2)];
  const batches = [1.25, 1.5, 2.25].map((epoch) => ({ epoch, loss: 7, accuracy: null }));
  expect(seriesOf("train", "loss", points, batches)).toEqual([
    [1, 1.25, 1.5, 2.25],
    [1, 7, 7, 7],
  ]);
  expect(seriesOf("val", "loss", points, batches)[0]).toEqual([1, 2]);
  expect(seriesOf("train", "loss", points, batches.slice(1))[0]).toEqual([1, 2]);
});

test("smoothing is a mean in which each earlier epoch counts less", () => {
  // At a tenth of full strength, an epoch counts half as much as the next.
  const [, y] = smoothed([range(1, 3), [8, 2, 4]], 0.1);
  const means = [8, (8 / 2 + 2) / 1.5, (8 / 4 + 2 / 2 + 4) / 1.75];
  expect(y).toEqual(means.map((mean) => expect.closeTo(mean, 10)));
});

test("batches are smoothed as strongly as epochs", () => {
  const [, y] = smoothed(
    [
      [0.25, 0.5, 0.75],
      [8, 2, 4],
    ],
    0.1,
  );
  expect(y).toEqual([8, 4, 4].map((mean) => expect.closeTo(mean, 10)));
});

test("no smoothing changes nothing", () => {
  expect(smoothed(along([1, 2], Math.sin), 0)).toEqual(along([1, 2], Math.sin));
  expect(smoothed([[], []], 1)).toEqual([[], []]);
});

test("a thin curve is smoothed as the whole curve would be", () => {
  const wave = (epoch: number) => Math.sin(epoch / 50_000);
  const [, whole] = smoothed(along(range(1, 2 ** 20), wave), 1);
  const [, thin] = smoothed(along(THIN, wave), 1);
  const errors = THIN.map((epoch, at) => Math.abs(thin[at] - whole[epoch - 1]));
  expect(Math.max(...errors)).toBeLessThan(0.01);
});

test("a short curve is drawn whole", () => {
  for (const length of [0, 1, 2, 400]) {
    const series = along(range(1, length), Math.cos);
    expect(downsampled(series)).toEqual(series);
  }
});

test("a long curve keeps its ends and its spikes", () => {
  const spikes: Record<number, number> = { 777: 9, 54_321: -9 };
  const [x, y] = downsampled(along(range(1, 100_000), (n) => spikes[n] ?? Math.sin(n)));
  expect(x.length).toBeLessThanOrEqual(802);
  expect(x).toEqual(x.toSorted((a, b) => a - b));
  expect([x[0], x[y.indexOf(9)], x[y.indexOf(-9)], x.at(-1)]).toEqual([1, 777, 54_321, 100_000]);
});

test("the sparse end of a thin curve is drawn as finely as its start", () => {
  const [x] = downsampled(along(THIN, Math.sin));
  expect(x.length).toBeLessThanOrEqual(802);
  expect(x.filter((epoch) => epoch > 2 ** 19).length).toBeGreaterThan(0.4 * x.length);
});

test("a zoom keeps the points that its line runs to", () => {
  const series = along([8, 16, 24, 32, 40], Math.cos);
  expect(downsampled(series, 17, 30)[0]).toEqual([16, 24, 32]);
  expect(downsampled(series, 17, 19)[0]).toEqual([16, 24]);
  expect(downsampled(series, 16, 24)[0]).toEqual([16, 24]);
});
