/** A run's threshold is a probability of its second label, but people think of the rare one. */

import type { Run } from "../api/types";
import { amount } from "../text/format";

type Label = Run["rare_labels"][number];

/** The same threshold as a probability of `label`, and back again. */
export const seenFrom = (label: Label, labels: Label[], threshold: number) =>
  label === labels[1] ? threshold : 1 - threshold;

/** For the rare class if there is one. Null where the likeliest class is simply predicted. */
export function unusualThreshold({ threshold, rare_labels }: Run, labels: Label[] | null) {
  if (threshold === null || threshold === 0.5 || !labels) return null;
  const label = rare_labels[0] ?? labels[1];
  const chance = `${amount(100 * seenFrom(label, labels, threshold), 4)}%`;
  return { label: String(label), chance };
}
