import { expect, test } from "vitest";
import { groupColour, readValues } from "../../src/compare/values";
import { range } from "../support";

test.each([
  ["0.1, .01;1e-3", [0.1, 0.01, 0.001]],
  ["-.5 -0.25", [-0.5, -0.25]],
  ["８，１６、３２", [8, 16, 32]],
  ["relu  leaky_relu", ["relu", "leaky_relu"]],
  ["true null", [true, null]],
  ["1e999", ["1e999"]],
  [" , ", []],
])("%j is read as %j", (typed, values) => expect(readValues(typed)).toEqual(values));

test("a choice can be typed as the page shows it", () => {
  const names = { relu: "ReLU", leaky_relu: "Leaky ReLU", he: "He（Kaiming）", none: "无" };
  expect(readValues("leaky relu ReLU，He (Kaiming)", { ...names, he: "He (Kaiming)" })).toEqual([
    "leaky_relu",
    "relu",
    "he",
  ]);
  expect(readValues("无、He（Kaiming）、无关", names)).toEqual(["none", "he", "无关"]);
});

test("twenty groups have twenty colours, blue first", () => {
  const colours = range(0, 19).map(groupColour);
  expect([colours[0], new Set(colours).size]).toEqual(["rgb(20 130 200)", 20]);
});
