import { expect, test } from "vitest";
import { decades, epochRange, tickLabel, valueRange, type Look } from "../../src/curves/scales";

const LOSS: Look = { measure: "loss", isLogarithmic: false };
const LOG: Look = { measure: "loss", isLogarithmic: true };
const ACCURACY: Look = { measure: "accuracy", isLogarithmic: false };

test.each([
  [0, 300, 300],
  [0, 1, 1],
  [1, 1, 1],
  [0, 0, 1],
  [500, 300, 500],
  [10, 1e6, 2000],
  [40_000, 1e6, 80_000],
  [10, null, 100],
  [1_600_000, null, 2_000_000],
])("%i epochs drawn of %s planned have an axis up to %i", (length, planned, end) => {
  expect(epochRange(length, planned)).toEqual([0, end]);
});

test("loss starts at zero, and a ghost that exploded does not flatten the run", () => {
  expect(valueRange(LOSS, 0.1, 0.7, 0.5)).toEqual([0, 0.7]);
  expect(valueRange(LOSS, 0.1, 1e9, 0.5)).toEqual([0, 1.5]);
  expect(valueRange(LOSS, 0.1, 8, 0)).toEqual([0, 8]);
  expect(valueRange(LOSS, null, null)).toEqual([0, 1]);
});

test("a logarithmic axis spans whole decades, at least one", () => {
  expect(valueRange(LOG, 0.03, 2)).toEqual([expect.closeTo(0.01, 12), 10]);
  expect(valueRange(LOG, 1, 1)).toEqual([1, 10]);
  expect(valueRange(LOG, null, null)).toEqual([expect.closeTo(0.1, 12), 1]);
});

test("accuracy runs from the 5% below its lowest up to 100%", () => {
  const lows = [null, 0.52, 0.949, 1].map((low) => valueRange(ACCURACY, low, 1));
  expect(lows).toEqual([0, 0.5, 0.9, 0.95].map((low) => [low, 1]));
});

test("at most four decades are labelled", () => {
  expect(decades(1, 1000)).toEqual([1000, 100, 10, 1]);
  expect(decades(1e-7, 10).map((value) => tickLabel("loss", value))).toEqual([
    "10",
    "0.01",
    "1e-5",
  ]);
});

test("labels have no needless zeros", () => {
  const losses = [0, 0.5, 1, 1.25, 10, 200, 0.00025, 2e6, null];
  expect(losses.map((value) => tickLabel("loss", value)).join("|")).toBe(
    "0|0.5|1|1.25|10|200|2.5e-4|2e6|",
  );
  expect([0.55, 0.975, 1].map((value) => tickLabel("accuracy", value))).toEqual([
    "55%",
    "97.5%",
    "100%",
  ]);
});
