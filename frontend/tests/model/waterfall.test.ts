import { expect, test } from "vitest";
import { waterfall } from "../../src/model/waterfall";
import { curve } from "../../src/result/effects";

test("each step starts where the last ended, and the smallest are taken together", () => {
  expect(waterfall({ a: 1, b: -4, c: 8, d: -2 }, 3)).toEqual([
    { columns: ["c"], share: 8, left: 0, width: 100 },
    { columns: ["b"], share: -4, left: 50, width: 50 },
    { columns: ["d", "a"], share: -1, left: 37.5, width: 12.5 },
  ]);
});

test("shares of nothing have no width", () => {
  expect(waterfall({ a: 0 }, 3)).toEqual([{ columns: ["a"], share: 0, left: 50, width: 0 }]);
});

test("a curve fills the width, and takes its part of the shared height", () => {
  expect(curve([10, 20, 50], [0, 1, 2], [0, 4])).toBe("0,100 25,75 100,50");
});
