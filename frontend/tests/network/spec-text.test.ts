import { expect, test } from "vitest";
import type { Spec } from "../../src/api/types";
import { specText } from "../../src/network/spec-text";

const block = (...layers: object[]) => ({ type: "residual", enabled: false, layers });
const written = (spec: object) => specText(spec as Spec);

test("each part and each layer has a line, and blocks are indented", () => {
  const layers = [{ type: "linear", units: 8 }, block({ type: "relu" }, block())];
  expect(written({ data: { name: "xor", features: ["x1", "x2"] }, layers })).toBe(`{
  "data": {"name": "xor", "features": ["x1", "x2"]},
  "layers": [
    {"type": "linear", "units": 8},
    {"type": "residual", "enabled": false, "layers": [
      {"type": "relu"},
      {"type": "residual", "enabled": false, "layers": []}
    ]}
  ]
}`);
});

test("it reads back as the same spec, whatever a column is called", () => {
  const spec = {
    data: { target: '[\n  "房价"\n}  ', ignore: [] },
    layers: [],
    train: { lr: 1e-7 },
  };
  expect(JSON.parse(written(spec))).toEqual(spec);
});
