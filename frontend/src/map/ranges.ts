/** The settings that a map can vary, and the values between two ends. */

import type { Spec } from "../api/types";

export interface Range {
  from: number;
  to: number;
  /** Each value is the same factor above the last, not the same amount. */
  isLogarithmic?: boolean;
  whole?: boolean;
}

const rounded = (value: number, digits: number) => +value.toPrecision(digits);

/** Wide enough to reach what fails, on both sides of what the spec has now. */
export function usualRanges({ train, data }: Spec, isLarge: boolean): Record<string, Range> {
  const counted = { isLogarithmic: true, whole: true };
  const [from, to] = [train.lr / 30, train.lr * 100].map((rate) => rounded(rate, 1));
  return {
    "train.lr": { from: from || 0.0001, to: to || 1, isLogarithmic: true },
    width: { ...(isLarge ? { from: 16, to: 256 } : { from: 1, to: 64 }), ...counted },
    depth: { from: 1, to: isLarge ? 4 : 8, whole: true },
    "train.batch_size": { ...(isLarge ? { from: 32, to: 512 } : { from: 4, to: 256 }), ...counted },
    "train.weight_decay": { from: 0.00001, to: 1, isLogarithmic: true },
    ...("noise" in data && { "data.noise": { from: 0, to: 0.5 } }),
  };
}

/** Rising, and all different. So there may be fewer than `count`, such as of depths. */
export function valuesIn({ from, to, isLogarithmic, whole }: Range, count: number) {
  const [low, high] = [Math.min(from, to), Math.max(from, to)];
  const values = [low];
  for (let left = count - 1, exact = low; left > 0; left--) {
    exact = isLogarithmic ? exact * (high / exact) ** (1 / left) : exact + (high - exact) / left;
    // Small whole numbers would repeat. Each takes the next, and the rest are spread anew.
    if (whole) exact = Math.min(high, Math.max(exact, values.at(-1)! + 1));
    values.push(left === 1 ? high : whole ? Math.round(exact) : rounded(exact, 3));
  }
  return [...new Set(values)];
}
