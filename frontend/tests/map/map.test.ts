import { expect, test } from "vitest";
import type { Cell } from "../../src/api/types";
import { valuesIn } from "../../src/map/ranges";
import { cellText, heightScale, scaleOf, standIn } from "../../src/map/scores";
import { range } from "../support";

const cell = (loss: number | null, more = {}) =>
  ({ loss: loss === null ? null : { mean: loss }, finished: 1, diverged: 0, ...more }) as Cell;

test.each([
  [{ from: 0.001, to: 1, isLogarithmic: true }, 4, [0.001, 0.01, 0.1, 1]],
  [{ from: 0.5, to: 0 }, 3, [0, 0.25, 0.5]],
  [{ from: 1, to: 4, whole: true }, 20, [1, 2, 3, 4]],
  [{ from: 1, to: 12, whole: true, isLogarithmic: true }, 7, [1, 2, 3, 4, 6, 8, 12]],
  [{ from: 3, to: 3 }, 5, [3]],
])("the values in %o", (ends, count, values) => expect(valuesIn(ends, count)).toEqual(values));

test("one huge loss does not make the other shades alike", () => {
  const cells = [...range(0, 18).map((n) => cell(2 ** n)), cell(1e30), cell(null), undefined];
  const { best, worst, strength } = scaleOf(cells, "loss")!;
  expect([best, worst, strength(1), strength(1e30)]).toEqual([1, 2 ** 18, 1, 0]);
  expect(strength(2 ** 9)).toBeCloseTo(0.5);
  expect(scaleOf([cell(null)], "loss")).toBeNull();
});

test("a cell to come looks like the nearest of a coarser grid", () => {
  const cells = Object.assign([], { 0: cell(1), 12: cell(2) });
  expect([18, 24, 1].map((at) => standIn(cells, 5, at)?.loss?.mean)).toEqual([2, 1, 1]);
});

test("a plot holds every mean", () => {
  const { share } = heightScale([cell(0.01), cell(1)], "loss");
  expect([0, 0.01, 1, 50].map(share)).toEqual([0, 0, 1, 1]);
});

test("divergence is counted, and has no loss", () => {
  expect(cellText(cell(null, { finished: 0, diverged: 1 }))).toBe("diverged");
  expect(cellText(cell(0.5, { diverged: 4 }))).toBe("loss 0.500, 4 of 5 diverged");
});
