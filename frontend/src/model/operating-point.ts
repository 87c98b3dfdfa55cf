/** What one threshold makes of some rows of two classes. */

import type { Curves } from "../api/types";

const share = (part: number, whole: number) => (whole ? part / whole : null);

export function operatingPoint({ positives, negatives, ...curves }: Curves, step: number) {
  const [found, falseAlarms] = [curves.found[step], curves.false_alarms[step]];
  return {
    found,
    missed: positives - found,
    falseAlarms,
    passed: negatives - falseAlarms,
    precision: share(found, found + falseAlarms),
    recall: share(found, positives),
    falseAlarmRate: share(falseAlarms, negatives),
    accuracy: share(found + negatives - falseAlarms, positives + negatives),
  };
}

export type OperatingPoint = ReturnType<typeof operatingPoint>;

/** The place of the item that is least far. Of equals, the middle one. */
export function nearest<Item>(items: Item[], distance: (item: Item) => number) {
  const distances = items.map(distance);
  const least = Math.min(...distances);
  const places = distances.flatMap((each, place) => (each === least ? [place] : []));
  return places[Math.floor(places.length / 2)];
}
