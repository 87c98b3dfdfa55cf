import { expect, test } from "vitest";
import type { Spec } from "../../src/api/types";
import { isSameTask } from "../../src/state/same-task";

const TABLE = { name: "t", target: "price", task: null, kinds: {}, drop: [], version: 2 };
const BLOBS = { name: "blobs", classes: 3, noise: 0 };
const RANDOM = { name: "random", inputs: 10, task: "classification", classes: 2 };
const painted = (...labels: number[]) => ({ points: labels.map((label) => [0, 0, label]) });
const DRAWN = { name: "drawn", ...painted(0, 2) };

test.each([
  [TABLE, { target: "size" }, false],
  [TABLE, { task: "classification" }, false],
  [TABLE, { kinds: { price: "category" } }, false],
  [TABLE, { kinds: { size: "category" }, drop: ["town"] }, true],
  [BLOBS, { name: "xor" }, false],
  [BLOBS, { classes: 4 }, false],
  [BLOBS, { noise: 0.5 }, true],
  [RANDOM, { task: "regression" }, false],
  [RANDOM, { inputs: 3 }, false],
  [DRAWN, painted(0, 2, 5), false],
  [DRAWN, painted(2, 0, 0), true],
])("%j with %j is the same task: %s", (data, changes, expected) => {
  const [a, b] = [data, { ...data, ...changes }].map((data) => ({ data }) as unknown as Spec);
  expect(isSameTask(a, b)).toBe(expected);
});
