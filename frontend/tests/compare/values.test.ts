import { expect, test } from "vitest";
import { groupColour, groupName, readValues, valueText } from "../../src/compare/values";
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

test("layers are written in short", () => {
  const on = (type: string, more = {}) => ({ type, enabled: true, ...more });
  const block = on("residual", { layers: [on("linear", { units: 8 }), on("tanh")] });
  const layers = [on("linear", { units: 8 }), { type: "relu", enabled: false }, block];
  expect(valueText(layers)).toBe("8 (relu off) [8 tanh]");
});

test.each([
  [null, "none"],
  [[], "none"],
  [0, "0"],
  [false, "false"],
  [["x1", "x2"], "x1 x2"],
  [{ name: "xor", noise: 0 }, "xor"],
  [{ epoch: 3, lr: 0.1 }, '{"epoch":3,"lr":0.1}'],
])("%j is written %s", (value, written) => expect(valueText(value)).toBe(written));

test("a group is named by its settings, and by their paths where they have no name", () => {
  expect(groupName({ "train.lr": 0.1, "data.noise": 0 })).toBe("Learning rate 0.1, data.noise 0");
  expect(groupName({ constructor: 1 })).toBe("constructor 1");
  expect(groupName({})).toBe("Your network");
});

test("twenty groups have twenty colours, blue first", () => {
  const colours = range(0, 19).map(groupColour);
  expect([colours[0], new Set(colours).size]).toEqual(["rgb(20 130 200)", 20]);
});
