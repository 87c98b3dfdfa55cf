/** What changed from one spec to another, in the words of the page's own controls. */

import type { Data, Init, Layer, Spec, Training, UploadData } from "../api/types";
import { featureName } from "../data/features";
import { catalog } from "../state/catalog";
import { same } from "../state/same";
import { text } from "../text";
import type { Described } from "../text/described";
import { layerPairs, type Pair, type Placed } from "./layer-pairs";

const words = text.compare.changes;

/** Words the change of one value, which may take several phrases, and also the value by itself. */
interface Describe<Value> {
  (before: Value, after: Value): string | string[];
  label: string;
  write: (value: Value) => string;
}

type KeysOf<Each> = Each extends unknown ? keyof Each : never;
type ValueAt<Each, Key> = Each extends unknown ? Each[Key & keyof Each] : never;
/** For every key that any kind of `Whole` has, so that a new key fails the type check. */
type Describers<Whole, Except = never> = {
  [Key in Exclude<KeysOf<Whole>, Except>]: Describe<ValueAt<Whole, Key>>;
};

/** A key that only one of the two has comes with another change, such as of a layer's type. */
function described(describers: object, before: object, after: object): string[] {
  const [old, now] = [before, after] as Record<string, unknown>[];
  return Object.entries(describers).flatMap(([key, describe]) =>
    key in old && key in now && !same(old[key], now[key]) ? describe(old[key], now[key]) : [],
  );
}

/** Where `change` gives no words, it is "label before → after". */
function value<Value>(
  { label }: Pick<Described, "label">,
  write: (value: Value) => string = String,
  change?: (before: Value, after: Value) => string | string[] | undefined,
): Describe<Value> {
  const describe = (before: Value, after: Value) =>
    change?.(before, after) ?? words.from(label, write(before), write(after));
  return Object.assign(describe, { label, write });
}

const optional = (about: Described, blank = text.none) =>
  value<number | null>(about, (number) => String(number ?? blank));

const choice = <Name extends string>(about: Described, names: Record<Name, string>) =>
  value<Name>(about, (name) => names[name]);

const toggle = (about: Described) =>
  value(about, text.compare.isOn, (_, isOn) => words.switched(about.label, isOn));

const listed = (items: readonly string[]) => words.list([...items]) || text.none;

function addedAndRemoved<Item>(
  before: readonly Item[],
  after: readonly Item[],
  write: (item: Item) => string,
) {
  const only = (these: readonly Item[], those: readonly Item[]) =>
    these.filter((item) => !those.includes(item)).map(write);
  return [...only(after, before).map(words.added), ...only(before, after).map(words.removed)];
}

const { data, training, network, tables } = text;

export const TRAINING: Describers<Training> = {
  optimizer: value(training.optimizer, (name) => catalog.optimizers[name].label),
  lr: value(training.lr),
  lr_changes: value(
    { label: words.rateChanges },
    (changes) => words.list(changes.map(({ lr, epoch }) => words.rate(lr, epoch))) || text.none,
  ),
  batch_size: optional(training.batch_size, training.allRows),
  epochs: optional(training.epochs, words.endless),
  momentum: value(training.momentum),
  nesterov: toggle(training.nesterov),
  betas: value(training.betas, (betas) => words.list(betas.map(String))),
  weight_decay: value(training.weight_decay),
  l1: value(training.l1),
  loss: value(training.loss, (loss) => (loss ? network.losses[loss].label : words.automatic)),
  label_smoothing: value(training.label_smoothing),
  schedule: choice(training.schedule, training.schedules),
  step_size: optional(training.step_size, words.automatic),
  gamma: value(training.gamma),
  clip_norm: optional(training.clip_norm),
  patience: optional(training.patience),
  monitor: choice(training.monitor, training.monitors),
  seed: value(training.seed),
};

export const INIT: Describers<Init> = {
  scheme: choice(text.init.scheme, text.init.schemes),
  std: value(text.init.std),
  bound: value(text.init.bound),
};

const schemeOf = (init: Init | null) => (init ? text.init.schemes[init.scheme] : text.init.inherit);

export const LAYER: Describers<Layer, "type" | "enabled" | "layers"> = {
  units: value(network.units),
  bias: toggle(network.bias),
  init: value(text.init.scheme, schemeOf, (before, after) =>
    before && after ? described(INIT, before, after) : undefined,
  ),
  p: value(network.settings.p),
  slope: value(network.settings.slope),
  frequencies: value(network.periodic.frequencies),
  sigma: value(network.periodic.sigma),
  columns: optional(network.periodic.columns, network.periodic.all),
};
export const PERIODIC = { ...LAYER, units: value(network.periodic.units) };

function kindChanges(before: UploadData["kinds"], after: UploadData["kinds"]) {
  const [old, now] = [before, after].map((kinds) => new Map(Object.entries(kinds)));
  const write = (kind?: keyof typeof tables.kinds) => (kind ? tables.kinds[kind] : words.automatic);
  return [...new Set([...old.keys(), ...now.keys()])]
    .filter((name) => old.get(name) !== now.get(name))
    .flatMap((name) => value(tables.kind(name), write)(old.get(name), now.get(name)));
}

export const DATA: Describers<Data, "name"> = {
  target: value(tables.target),
  task: value(data.task, (task) => (task ? data.tasks[task] : words.automatic)),
  drop: value({ label: words.leftOut }, listed, (before, after) =>
    addedAndRemoved(after, before, words.column),
  ),
  kinds: value(
    { label: words.kinds },
    (kinds) =>
      listed(Object.entries(kinds).map(([name, kind]) => words.within(name, tables.kinds[kind]))),
    kindChanges,
  ),
  split: value(tables.split, (split) =>
    split === "random" ? tables.atRandom : split ? tables.byGroup(split) : words.automatic,
  ),
  points: value(
    data.points,
    (points) => String(points.length),
    (before, after) => (before.length === after.length ? words.repainted : undefined),
  ),
  features: value(
    data.features,
    (all) => words.list(all.map(featureName)),
    (before, after) => {
      const changes = addedAndRemoved(before, after, featureName);
      return changes.length ? changes : undefined;
    },
  ),
  samples: value(data.samples),
  noise: value(data.noise),
  classes: value(data.classes),
  inputs: value(data.inputs),
  standardize: toggle(data.standardize),
  rotate: value(data.rotate),
  shuffle_pixels: toggle(data.shuffle_pixels),
  val_fraction: value(data.val_fraction),
  test_fraction: value(data.test_fraction),
  seed: value(data.seed),
  version: value({ label: words.preparing }),
};

const typeName = ({ layer }: Placed) => network.layers[layer.type].label;

export const nameOf = (placed: Placed) => [typeName(placed), placed.number].join(" ").trim();

const withSize = (placed: Placed) =>
  placed.layer.type === "linear" ? words.sized(nameOf(placed), placed.layer.units) : nameOf(placed);

function changesOfLayer({ before, after, isMoved }: Pair) {
  if (!before) return [words.added(withSize(after!))];
  if (!after) return [words.removed(withSize(before))];
  const [old, now, name] = [before.layer, after.layer, nameOf(after)];
  const settings = described(now.type === "periodic" ? PERIODIC : LAYER, old, now);
  return [
    ...(old.type === now.type ? [] : [`${nameOf(before)} → ${typeName(after)}`]),
    ...(isMoved ? [words.moved(name)] : []),
    ...(old.enabled === now.enabled ? [] : [words.switched(name, now.enabled)]),
    ...settings.map((change) => words.within(name, change)),
  ];
}

function changesOfLayers(before: Layer[], after: Layer[]) {
  const pairs = layerPairs(before, after);
  const alone = (pair: Pair) =>
    pair.before && pair.after ? undefined : (pair.before ?? pair.after);
  const comeOrGone = new Set(pairs.flatMap((pair) => alone(pair) ?? []));
  // A block that comes or goes takes its layers with it.
  return pairs.filter((pair) => !comeOrGone.has(alone(pair)?.block!)).flatMap(changesOfLayer);
}

/**
 * A short phrase for each change, such as "Learning rate 0.01 → 0.03": those of the data, then of
 * the network, then of its training. `titleOf` names a data set or a table.
 */
export function changesBetween(before: Spec, after: Spec, titleOf: (name: string) => string) {
  // The data's name says more than all that came with it.
  if (before.data.name !== after.data.name)
    return [words.from(data.choice.label, titleOf(before.data.name), titleOf(after.data.name))];
  const ofOutput = described(LAYER, before.output, after.output);
  return [
    ...described(DATA, before.data, after.data),
    ...changesOfLayers(before.layers, after.layers),
    ...ofOutput.map((change) => words.within(network.output.label, change)),
    ...described(INIT, before.init, after.init),
    ...(same(before.weights, after.weights) ? [] : [words.byHand(Boolean(after.weights))]),
    ...described(TRAINING, before.train, after.train),
  ];
}
