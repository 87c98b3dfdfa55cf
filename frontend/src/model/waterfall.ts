/** A prediction's reasons as steps from the baseline, the largest first. */

import { placeIn, rangeOf } from "../result/effects";

export interface Step {
  /** Several, where the smallest shares are taken together. */
  columns: string[];
  share: number;
  /** Of its bar, from 0 to 100. */
  left: number;
  width: number;
}

export function waterfall(shares: Record<string, number>, most: number): Step[] {
  const names = Object.keys(shares).sort((a, b) => Math.abs(shares[b]) - Math.abs(shares[a]));
  const groups = names
    .slice(0, most)
    .map((name, at) => (at === most - 1 ? names.slice(at) : [name]));
  const sums = groups.map((group) => group.reduce((sum, name) => sum + shares[name], 0));
  const levels = [0];
  for (const sum of sums) levels.push(levels.at(-1)! + sum);
  const places = levels.map((level) => placeIn(rangeOf(levels), level));
  return groups.map((columns, at) => ({
    columns,
    share: sums[at],
    left: Math.min(places[at], places[at + 1]),
    width: Math.abs(places[at + 1] - places[at]),
  }));
}
