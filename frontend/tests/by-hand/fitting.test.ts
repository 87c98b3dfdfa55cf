import { expect, test } from "vitest";
import type { Catalog, Layer, Spec } from "../../src/api/types";
import { fitWeights } from "../../src/by-hand/fitting";
import { setCatalog } from "../../src/state/catalog";

const families = { linear: "linear", relu: "activation", dropout: "dropout", residual: "residual" };
setCatalog({
  layers: Object.fromEntries(Object.entries(families).map(([type, family]) => [type, { family }])),
} as unknown as Catalog);

const layer = (type: string, rest = {}) => ({ type, enabled: true, ...rest }) as Layer;
const block = (...layers: Layer[]) => layer("residual", { layers });
const [linear, relu] = [layer("linear", { units: 3 }), layer("relu")];
const spec = {
  data: { name: "xor", noise: 0, features: ["x1", "x2"] },
  layers: [relu, block(relu, linear)],
  output: { bias: true },
  init: { scheme: "default" },
  weights: { "1.body.1.bias": [1], "1.skip.weight": [[2]], "2.weight": [[3]] },
} as unknown as Spec;

test("weights follow their layers to their new names", () => {
  expect(fitWeights(spec, { ...spec, layers: [block(linear), relu, layer("dropout")] })).toEqual({
    "0.body.0.bias": [1],
    "0.skip.weight": [[2]],
    "3.weight": [[3]],
  });
});

test.each([
  [{ data: { ...spec.data, noise: 0.3 } }, true],
  [{ data: { ...spec.data, features: ["x1"] } }, false],
  [{ layers: [relu, block(relu, layer("linear", { units: 4 }))] }, false],
  [{ layers: [relu, block(), linear] }, false],
  [{ init: { scheme: "zeros" } }, false],
])("after the edit %j, that they still fit is %s", (edit, fits) => {
  expect(fitWeights(spec, { ...spec, ...edit } as Spec)).toEqual(fits ? spec.weights : undefined);
});
