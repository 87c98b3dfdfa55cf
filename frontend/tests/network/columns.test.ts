import { expect, test } from "vitest";
import type { Catalog, Layer } from "../../src/api/types";
import { columnsOf, drawnOf, stepsOf } from "../../src/network/columns";
import { landingIn } from "../../src/network/drop-target";
import { setCatalog } from "../../src/state/catalog";

const linear = (units: number, enabled = true) => ({ type: "linear", units, enabled }) as Layer;
const [norm, relu, tanh, dropout] = ["batchnorm", "relu", "tanh", "dropout"].map(
  (type) => ({ type, enabled: true }) as Layer,
);
const block = (...layers: Layer[]): Layer => ({ type: "residual", layers, enabled: true });
const read = (...layers: Layer[]) => columnsOf(layers, { inputs: 11, things: 6, outputs: 3 });

setCatalog({
  layers: {
    batchnorm: { family: "norm" },
    relu: { family: "activation" },
    tanh: { family: "activation" },
    dropout: { family: "dropout" },
  },
} as unknown as Catalog);

test("each layer stands in one column, and a block ends in its sum", () => {
  const columns = read(dropout, linear(32), relu, block(norm, linear(33)), tanh, linear(5, false));
  expect(columns.map((column) => [column.kind, stepsOf(column).join(), drawnOf(column)])).toEqual([
    ["input", "input,0", 6],
    ["linear", "1,2", 32],
    ["bare", "3.0", 32],
    ["linear", "3.1", 16],
    ["sum", "3,4", 16],
    ["linear", "", 16],
    ["output", "output", 3],
  ]);
  expect(columns[4].skipsFrom).toBe(2);
});

test("a chip that is let go over the units takes its usual place, and over a chip that one", () => {
  const [, column] = read(linear(4), relu);
  const landing = (layer: Layer, down: number, isNew = true) =>
    landingIn(column, layer, { across: 0.5, down }, isNew);
  expect([landing(norm, -3).place, landing(dropout, -3).place]).toEqual([[1], [2]]);
  expect([landing(dropout, 0.2).place, landing(norm, 0.8).place]).toEqual([[1], [2]]);
  expect(landing(tanh, 0.8)).toMatchObject({ place: [1], swaps: true });
  expect(landing(tanh, 0.8, false).swaps).toBeUndefined();
});

test("the two sides of a sum are inside its block and past its chips", () => {
  const sum = read(block(linear(4)), relu)[2];
  const places = [0.2, 0.8].map(
    (across) => landingIn(sum, linear(2), { across, down: -1 }, true).place,
  );
  expect(places).toEqual([[0, 1], [2]]);
});
