import { expect, test } from "vitest";
import type { Problem } from "../../src/api/types";
import { classColour, outputColour } from "../../src/result/colours";

test("a painted class keeps its brush's colour, and any other has that of its place", () => {
  const sources = [{ name: "size" }] as Problem["sources"];
  expect(outputColour({ labels: [0, 2, 5], sources: [] }, 2)).toBe(classColour(5));
  expect(outputColour({ labels: [0.5, 2019], sources }, 1)).toBe(classColour(1));
  expect(outputColour({ labels: ["setosa", "virginica"] }, 1)).toBe(classColour(1));
});
