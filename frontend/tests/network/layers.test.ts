import { expect, test } from "vitest";
import type { Catalog, Layer } from "../../src/api/types";
import { outline } from "../../src/network/curves";
import { newLayer } from "../../src/network/layer-types";
import { keyOfPath, move, nesting, nudge, remove, widthAfter } from "../../src/network/layers";
import { hiddenWidths, readWidths, withWidths } from "../../src/network/widths";
import { setCatalog } from "../../src/state/catalog";

const linear = (units: number, enabled = true): Layer => ({
  type: "linear",
  units,
  bias: true,
  init: null,
  enabled,
});
const relu: Layer = { type: "relu", enabled: true };
const leaky: Layer = { type: "leaky_relu", slope: 0.2, enabled: true };
const block = (...layers: Layer[]): Layer => ({ type: "residual", layers, enabled: true });

setCatalog({
  layers: {
    linear: { family: "linear", first: linear(16), settings: [] },
    relu: { family: "activation", first: relu, settings: [] },
    leaky_relu: { family: "activation", first: leaky, settings: [{ key: "slope" }] },
  },
} as unknown as Catalog);

test("a layer that is moved into a later block is found where it lands", () => {
  const moved = move([relu, linear(2), block(linear(3))], [0], [2, 1]);
  expect(moved).toEqual({ layers: [linear(2), block(linear(3), relu)], place: [1, 1] });
});

test("the arrow keys step into blocks and out of them, and stop at the ends", () => {
  const layers = [relu, block(linear(3))];
  expect(nudge(layers, [0], 1).layers).toEqual([block(relu, linear(3))]);
  expect(nudge(layers, [1, 0], 1).layers).toEqual([relu, block(), linear(3)]);
  expect(nudge(layers, [0], -1)).toEqual({ layers, place: [0] });
});

test("a Linear takes its chips along, and steps over whole columns", () => {
  const layers = [linear(1), relu, linear(2), leaky, relu];
  const swapped = { layers: [linear(2), leaky, relu, linear(1), relu], place: [3] };
  expect(nudge(layers, [0], 1)).toEqual(swapped);
  expect(move(layers, [0], [5])).toEqual(swapped);
  expect(remove(layers, [2])).toEqual([linear(1), relu]);
  expect(remove(layers, [3])).toEqual([linear(1), relu, linear(2), relu]);
});

test("a block is not moved into itself", () => {
  const layers = [block(linear(3)), relu];
  expect(move(layers, [0], [0, 1]).layers).toBe(layers);
});

test("widths pass through blocks, and skip what is switched off", () => {
  const layers = [linear(4), block(block(linear(6))), linear(9, false)];
  expect([widthAfter(layers, 2), hiddenWidths(layers), nesting(layers)]).toEqual([6, [4, 6], 2]);
});

test("a server's path leads to its layer", () => {
  expect(keyOfPath(["layers", 2, "layers", 0, "units"])).toBe("2.0");
  expect(keyOfPath(["train", "betas", 1])).toBe("");
});

test.each([
  ["784,512，10", [784, 512, 10]],
  ["2 -> 8 → 1", [2, 8, 1]],
  ["2, 0, 1", null],
  ["8", null],
])("%s is read as %j", (typed, widths) => expect(readWidths(typed)).toEqual(widths));

test("other widths keep the network's activation", () => {
  expect(withWidths([linear(4), leaky], [5])).toEqual([linear(5), leaky]);
  expect(withWidths([linear(4), leaky], [5, 6])).toEqual([linear(5), leaky, linear(6), leaky]);
  expect(withWidths([], [5])).toEqual([newLayer("linear", 5), relu]);
});

test("a curve fills its square", () => {
  expect(outline([-1, 0, 3])).toEqual({ path: "M0 1L0.5 0.75L1 0", zero: 0.75 });
});
