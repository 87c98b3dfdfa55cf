import { expect, test, vi } from "vitest";
import type { Catalog, Spec } from "../../src/api/types";

const CATALOG = {
  optimizers: { adam: { label: "Adam" }, sgd: { label: "SGD" } },
  layers: Object.fromEntries([
    ...["relu", "tanh", "leaky_relu"].map((type) => [type, { family: "activation" }]),
    ...["linear", "dropout", "batchnorm", "residual"].map((type) => [type, { family: type }]),
  ]),
} as unknown as Catalog;

async function describerIn(language: string) {
  localStorage.language = language;
  vi.resetModules();
  (await import("../../src/state/catalog")).setCatalog(CATALOG);
  const { changesBetween } = await import("../../src/compare/changes");
  const usual = { data: { name: "xor" }, layers: [], output: {}, init: {}, train: {} };
  const spec = (parts: object) => ({ ...usual, ...parts }) as unknown as Spec;
  return (before: object, after: object) =>
    changesBetween(spec(before), spec(after), (name) => name.toUpperCase()).join("; ");
}
const english = await describerIn("en");
const chinese = await describerIn("zh");

/** From such as `8 relu [8 -tanh] dropout:0.2`, where a minus is switched off. */
function network(written: string) {
  const lists: object[][] = [[]];
  for (const word of written.match(/[[\]]|[^\s[\]]+/g) ?? []) {
    const [type, p = 0.5] = word.replace("-", "").split(":");
    const add = (layer: object) => lists.at(-1)!.push({ ...layer, enabled: word[0] !== "-" });
    if (word === "[") lists.push([]);
    else if (word === "]") add({ type: "residual", layers: lists.pop() });
    else if (+type) add({ type: "linear", units: +type });
    else
      add({
        type,
        ...(type === "dropout" && { p: +p }),
        ...(type === "leaky_relu" && { slope: 0.01 }),
      });
  }
  return { layers: lists[0] };
}

test.each([
  ["8 relu", "8 relu", ""],
  ["8 relu 8 relu", "8 relu 8 -relu", "ReLU 2 off"],
  ["8 -relu", "8 relu", "ReLU on"],
  ["8 relu", "8 relu dropout", "added Dropout"],
  ["8 relu 4 relu", "8 batchnorm relu 4 relu", "added BatchNorm"],
  ["8 relu", "8 relu 8 relu", "added Linear 2 (8 units); added ReLU 2"],
  ["8 relu 4 relu", "4 relu", "removed Linear 1 (8 units); removed ReLU 1"],
  ["8 relu 8 relu", "8 relu 16 relu", "Linear 2: Units 8 → 16"],
  ["8 relu 4 relu", "16 relu 8 relu", "Linear 1: Units 8 → 16; Linear 2: Units 4 → 8"],
  ["8 relu 8 relu", "8 tanh 8 relu", "ReLU 1 → Tanh"],
  ["8 relu", "8 leaky_relu", "ReLU → Leaky ReLU"],
  ["8 dropout", "8 dropout:0.2", "Dropout: Share dropped 0.5 → 0.2"],
  ["8 relu dropout 4 relu", "8 relu 4 relu dropout", "moved Dropout"],
  ["8 [8 relu] tanh", "8 [8 relu tanh]", "moved Tanh"],
  ["8 [8 relu]", "8 [8 -relu]", "ReLU off"],
  ["8 relu", "8 relu [8 [8 tanh]]", "added Residual 1"],
  ["8 relu [8 tanh]", "8 relu", "removed Residual"],
  ["", "8", "added Linear (8 units)"],
])("from %j to %j", (before, after, words) =>
  expect(english(network(before), network(after))).toBe(words),
);

const train = (settings: object) => ({ train: settings });
const data = (settings: object) => ({ data: { name: "xor", ...settings } });

test.each([
  [train({ lr: 0.01 }), train({ lr: 0.03 }), "Learning rate 0.01 → 0.03", "学习率 0.01 → 0.03"],
  [network("8 relu 8 relu"), network("8 relu 8 -relu"), "ReLU 2 off", "关闭 ReLU 2"],
  [network("8"), network("8 dropout"), "added Dropout", "添加 Dropout"],
  [
    train({ optimizer: "adam" }),
    train({ optimizer: "sgd" }),
    "Optimizer Adam → SGD",
    "优化器 Adam → SGD",
  ],
  [
    data({ noise: 0 }),
    data({ name: "moons", noise: 1 }),
    "Data set XOR → MOONS",
    "数据集 XOR → MOONS",
  ],
  [data({ drop: [] }), data({ drop: ["a.b"] }), "removed column “a.b”", "移除 “a.b”列"],
])("%j to %j in both languages", (before, after, ...words) =>
  expect([english(before, after), chinese(before, after)]).toEqual(words),
);

test.each([
  [train({ batch_size: 32 }), train({ batch_size: null }), "Batch size 32 → all"],
  [train({ epochs: 5 }), train({ epochs: null }), "Epochs 5 → until stopped"],
  [train({ nesterov: false }), train({ nesterov: true }), "Nesterov on"],
  [train({ loss: null }), train({ loss: "huber" }), "Loss function automatic → Huber loss"],
  [
    train({ lr_changes: [] }),
    train({ lr_changes: [{ epoch: 9, lr: 0.1 }] }),
    "Rate changes none → 0.1 from epoch 9",
  ],
  [
    { init: { scheme: "he" } },
    { init: { scheme: "zeros" } },
    "Initialisation He (Kaiming) → Zeros",
  ],
  [
    { output: { bias: true, init: null } },
    { output: { bias: false, init: { scheme: "zeros" } } },
    "Output: Bias off; Output: Initialisation As the network → Zeros",
  ],
  [data({ features: ["x1", "x2"] }), data({ features: ["x1", "x1^2"] }), "added x₁²; removed x₂"],
  [data({ features: ["x1", "x2"] }), data({ features: ["x2", "x1"] }), "Features x₁, x₂ → x₂, x₁"],
  [data({ points: [[0, 0, 0]] }), data({ points: [[0, 0, 1]] }), "repainted the points"],
  [data({ points: [] }), data({ points: [[0, 0, 1]] }), "Painted points 0 → 1"],
  [
    data({ kinds: {} }),
    data({ kinds: { constructor: "category" } }),
    "Kind of constructor automatic → Category",
  ],
  [data({ split: "random" }), data({ split: "town" }), "Rows held out At random → By town"],
  [
    { ...train({ seed: 0 }), ...data({ seed: 0 }) },
    { ...train({ seed: 1 }), ...data({ seed: 2 }), ...network("relu") },
    "Data seed 0 → 2; added ReLU; Seed 0 → 1",
  ],
])("from %j to %j", (before, after, words) => expect(english(before, after)).toBe(words));
