import { expect, test, vi } from "vitest";
import type { Catalog, Layer } from "../../src/api/types";

async function namingIn(language: string) {
  localStorage.language = language;
  vi.resetModules();
  const catalog = { optimizers: { sgd: { label: "SGD" } } } as unknown as Catalog;
  (await import("../../src/state/catalog")).setCatalog(catalog);
  return import("../../src/compare/naming");
}
const english = await namingIn("en");
const chinese = await namingIn("zh");

const on = (type: string, more = {}) => ({ type, enabled: true, ...more }) as Layer;
const block = on("residual", { layers: [on("linear", { units: 8 }), on("relu")] });
const layers = [on("linear", { units: 8 }), on("relu"), block, on("dropout", { p: 0.5 })];

test.each([
  [{}, "Your network", "你的网络"],
  [{ "layers[1].enabled": false }, "ReLU 1 off", "ReLU 1 关闭"],
  [{ "layers[2].layers[1].enabled": true }, "ReLU 2 on", "ReLU 2 开启"],
  [{ "train.optimizer": "sgd", width: 4 }, "Optimizer SGD, Width 4", "优化器 SGD、宽度 4"],
  [{ activation: "none" }, "Activation none", "激活函数 无"],
  [{ "init.scheme": "zeros" }, "Initialisation Zeros", "初始化 全零"],
  [{ data: { name: "spiral", noise: 0 } }, "Data set Spiral", "数据集 螺旋"],
])("%j is named in both languages", (values, ...names) =>
  expect([english, chinese].map((each) => each.groupName(values, { layers }))).toEqual(names),
);

test.each([
  [{ "train.lr": 0.1, "data.noise": 0 }, "Learning rate 0.1, Noise 0"],
  [{ "layers.3.p": 0.2 }, "Dropout: Share dropped 0.2"],
  [{ "layers[1].type": "tanh", "layers[1].slope": null }, "Layer 2 Tanh, Layer 2: Slope none"],
  [{ "layers[0].init.std": 2 }, "Linear 1: Deviation 2"],
  [{ "output.bias": false }, "Output: Bias off"],
  [{ "train.batch_size": null }, "Batch size all"],
  [{ "data.drop": [] }, "Columns left out none"],
  [{ weights: null }, "First weights random"],
  [{ layers: [] }, "Network no hidden layers"],
  [{ constructor: 1 }, "constructor 1"],
])("%j is %s", (values, name) => expect(english.groupName(values, { layers })).toBe(name));

test("a network is written layer by layer", () =>
  expect(english.networkText([layers[0], { ...layers[1], enabled: false }, block])).toBe(
    "Linear 8 → (ReLU off) → Residual [Linear 8 → ReLU]",
  ));

test.each([
  [null, "none"],
  [[], "none"],
  [0, "0"],
  [["x1", "x2"], "x1 x2"],
  [{ epoch: 3, lr: 0.1 }, '{"epoch":3,"lr":0.1}'],
])("%j with no setting is written %s", (value, written) =>
  expect(english.valueText(value)).toBe(written),
);
