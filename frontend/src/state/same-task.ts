/** Whether two runs' pictures and curves can stand in for, or beside, one another. */

import type { Data, Spec } from "../api/types";
import { same } from "./same";

/** What is predicted. More rows, more noise or other columns leave that as it is. */
function taskOf(data: Data) {
  if ("target" in data) return [data.target, data.task, data.kinds[data.target], data.version];
  if ("points" in data)
    return [[...new Set(data.points.map(([, , label]) => label))].sort(), data.version];
  if ("inputs" in data) return [data.inputs, data.task, data.classes];
  return "classes" in data && data.classes;
}

export const isSameTask = (a: Spec, b: Spec) =>
  a.data.name === b.data.name && same(taskOf(a.data), taskOf(b.data));

export const isSameLoss = (a: Spec, b: Spec) => a.train.loss === b.train.loss;
