import { expect, test } from "vitest";
import { along, among, cloudOf, frameOf, padded } from "../../src/result/scatter";

test("painted dots become inputs and targets", () => {
  expect(
    cloudOf([
      [1, -2, 0],
      [3, 4, 2],
    ]),
  ).toEqual({
    inputs: [
      [1, -2],
      [3, 4],
    ],
    targets: [0, 2],
  });
});

test("rows are picked by their numbers, and those that are not on show are passed over", () => {
  const cloud = { inputs: [[1], [2], [3]], targets: [4, 5, 6], rows: [7, 0, 2] };
  expect(among(cloud, [2, 7, 1500])).toEqual({ inputs: [[1], [3]], targets: [4, 6] });
});

test("the plane is always from -6 to 6, also while it is empty", () => {
  for (const train of [cloudOf([[1, 1, 0]]), cloudOf([])]) {
    expect(frameOf({ train, val: cloudOf([]) })).toEqual({ x: [-6, 6], y: [-6, 6] });
  }
});

test("one input is drawn against the target, with room for the validation rows", () => {
  const train = { inputs: [[0], [10]], targets: [0, 5] };
  const val = { inputs: [[20]], targets: [-15] };
  expect(frameOf({ train, val })).toEqual({ x: [-1, 21], y: [-18, 8] });
});

test("equal values still get a range", () => {
  expect(padded([3, 3], 0.5)).toEqual([2.5, 3.5]);
});

test("a value's place along a range", () => {
  expect([-6, 0, 3, 12].map((value) => along(value, [-6, 6]))).toEqual([0, 0.5, 0.75, 1.5]);
});
