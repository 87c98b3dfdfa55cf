/** A single weight is named as in PyTorch: `0.weight[3,1]`. */

import type { Landscape } from "../api/types";

export function partsOf(name: string) {
  const [tensor, index] = name.slice(0, -1).split("[");
  return { tensor, index: index.split(",").map(Number) };
}

/** Of the weight that is nearest to that index. */
export function weightName(tensor: string, shape: number[], index: number[]) {
  const within = shape.map((length, at) => Math.max(0, Math.min(length - 1, index[at] || 0)));
  return `${tensor}[${within.map(Math.round)}]`;
}

export function isAmong(name: string, tensors: Landscape["tensors"]) {
  const { tensor, index } = partsOf(name);
  return tensors.some(
    (each) => each.name === tensor && weightName(tensor, each.shape, index) === name,
  );
}
