import { expect, test } from "vitest";
import { heights, straightOn } from "../../src/network/geometry";

test("a few units stay close to the middle, and ten fill the lane", () => {
  expect([heights(1), heights(3)]).toEqual([[50], [29, 50, 71]]);
  expect(heights(10)).toEqual([5, 15, 25, 35, 45, 55, 65, 75, 85, 95]);
});

test.each([11, 4096])("of %i units eight are drawn, with a gap in the middle", (width) => {
  const eighteenths = [1, 3, 5, 7, 11, 13, 15, 17];
  expect(heights(width)).toEqual(eighteenths.map((n) => expect.closeTo((100 * n) / 18, 10)));
});

test("wires run straight on from each unit", () => {
  expect(straightOn(2)).toBe("M0 39.5H100M0 60.5H100");
});
