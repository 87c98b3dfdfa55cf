/** The ranges and labels of a chart's axes. */

import { figure } from "../text/format";
import type { Measure } from "./series";

export type Range = [from: number, to: number];

export interface Look {
  measure: Measure;
  isLogarithmic: boolean;
}

/** `length` is the last epoch drawn. `planned` is null for a run without an end. */
export function epochRange(length: number, planned: number | null): Range {
  // The axis grows with a very long run, which would otherwise be a speck at the left.
  const end =
    planned === null ? Math.max(100, 1.25 * length) : Math.min(planned, Math.max(2000, 2 * length));
  return [0, Math.max(length, end, 1)];
}

/** `low` and `high` are of all that is drawn, and `ownHigh` of the run on show without its ghost. */
export function valueRange(
  look: Look,
  low: number | null,
  high: number | null,
  ownHigh = 0,
): Range {
  if (look.measure === "accuracy") return [Math.min(0.95, Math.floor((low ?? 0) * 20) / 20), 1];
  if (look.isLogarithmic) {
    const bottom = Math.floor(Math.log10(low || 0.1));
    return [10 ** bottom, 10 ** Math.max(bottom + 1, Math.ceil(Math.log10(high || 1)))];
  }
  // A ghost that exploded must not flatten the run on show.
  return [0, Math.min(high || 1, 3 * ownHigh || Infinity)];
}

/** At most four powers of ten, from the top down. */
export function decades(low: number, high: number) {
  const [bottom, top] = [low, high].map((value) => Math.round(Math.log10(value)));
  const step = Math.ceil((top - bottom) / 3);
  return Array.from(
    { length: Math.floor((top - bottom) / step) + 1 },
    (_, n) => 10 ** (top - n * step),
  );
}

export function tickLabel(measure: Measure, value: number | null) {
  if (value === null) return "";
  if (measure === "accuracy") return `${+(100 * value).toFixed(1)}%`;
  return figure(value).replace(/(\.\d*[1-9])0+$|\.0+(?=e|$)/, "$1");
}
