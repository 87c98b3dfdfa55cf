/** Takes what a user has made of one data set's starter over to other data. */

import type { Data, DatasetInfo, Layer, Problem, Spec, Training } from "../api/types";
import { catalog } from "./catalog";
import { same } from "./same";

/** A spec that suits some data, and what that data asks of a network. */
export type Starter = Pick<DatasetInfo, "spec" | "task" | "problem">;

export interface Work {
  spec: Spec;
  problem: Problem;
  /** What `spec` would be if it were untouched. Null where that cannot be known. */
  starter: Spec | null;
}

const NETWORK = ["layers", "output", "init"] as const;
/** How long to train. These are counted in rows or epochs, so they depend on the data's size. */
const LENGTH: (keyof Training)[] = [
  "batch_size",
  "epochs",
  "schedule",
  "step_size",
  "gamma",
  "lr_changes",
  "patience",
  "monitor",
];
const MOST_TIMES_AS_MANY_ROWS = 10;

/** Keys that make sense only together: all of them if the user has changed any, and else none. */
function ifChanged<T>(keys: readonly (keyof T)[], own: T, starter?: T): Partial<T> {
  const isChanged = keys.some((key) => !same(own[key], starter?.[key]));
  return Object.fromEntries(isChanged ? keys.map((key) => [key, own[key]]) : []) as Partial<T>;
}

export const isSameNetwork = (a: Spec, b: Spec) => NETWORK.every((key) => same(a[key], b[key]));

/** What the user left untouched, and what cannot suit the new data, is the new starter's. */
export function carry(work: Work, to: Starter): Spec {
  const spec = { ...to.spec, ...ifChanged(NETWORK, work.spec, work.starter ?? undefined) };
  return {
    ...spec,
    data: withFeatures(work, to),
    layers: withColumns(spec.layers, to.problem.numbers || null),
    train: training(work, to),
  };
}

function withFeatures({ spec, starter, problem }: Work, to: Starter): Data {
  const [own, usual] = [spec, starter].map((each) =>
    each && "features" in each.data ? each.data.features : null,
  );
  const fits = own && "features" in to.spec.data && same(problem.columns, to.problem.columns);
  return fits && !same(own, usual) ? ({ ...to.spec.data, features: own } as Data) : to.spec.data;
}

/** A periodic layer's count of columns was that of the other data's amounts. */
function withColumns(layers: Layer[], columns: number | null): Layer[] {
  return layers.map((layer) => {
    if (layer.type === "residual") return { ...layer, layers: withColumns(layer.layers, columns) };
    return layer.type === "periodic" && layer.columns ? { ...layer, columns } : layer;
  });
}

function training({ spec, starter, problem }: Work, to: Starter): Training {
  const task = catalog.tasks[to.task];
  const own = {
    ...spec.train,
    loss: spec.train.loss && spec.train.loss in task.other_losses ? spec.train.loss : null,
    label_smoothing: task.has_classes ? spec.train.label_smoothing : 0,
  };
  const others = (Object.keys(own) as (keyof Training)[]).filter((key) => !LENGTH.includes(key));
  const rows = [problem.training_rows, to.problem.training_rows];
  const isOfLikeSize = Math.max(...rows) <= MOST_TIMES_AS_MANY_ROWS * Math.min(...rows);
  return {
    ...to.spec.train,
    ...ifChanged(others, own, starter?.train),
    ...(isOfLikeSize && ifChanged(LENGTH, own, starter?.train)),
  };
}
