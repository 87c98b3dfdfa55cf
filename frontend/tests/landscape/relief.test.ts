import { range } from "d3-array";
import { expect, test } from "vitest";
import { BANDS, reliefOf } from "../../src/landscape/relief";

const grid = (loss: (x: number, y: number) => number) =>
  range(11).map((row) => range(11).map((column) => loss(column / 10, row / 10)));

test("the outlines lie where the loss has their level", () => {
  const bowl = (x: number, y: number) => Math.exp(4 * (x - 0.7) ** 2 + (y - 0.4) ** 2);
  const { low, high, bands } = reliefOf(grid(bowl), 1);
  expect([low, bands.length]).toEqual([1, BANDS]);
  const inner = bands[12].rings.flat().filter((point) => point.every((at) => at > 0.1 && at < 0.9));
  expect(inner.length).toBeGreaterThan(50);
  for (const [x, y] of inner) expect(bowl(x, y)).toBeCloseTo(high ** (4 / BANDS), 2);
});

test("a cliff does not take all the bands, and flat ground has none", () => {
  const { low, high } = reliefOf(
    grid((x) => (x > 0.5 ? 3.4e38 : 1 + x)),
    2,
  );
  expect([low, Math.round(high)]).toEqual([1, 60]);
  expect(
    reliefOf(
      grid(() => 0),
      0,
    ).bands,
  ).toEqual([]);
});
