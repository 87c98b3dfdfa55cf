/** Where a column's effect is drawn. All columns share one scale, so a weak one looks flat. */

import type { ColumnEffect } from "../api/types";

export type Range = [low: number, high: number];

export const rangeOf = (values: number[]): Range => [Math.min(...values), Math.max(...values)];

export const sharedRange = (effects: (ColumnEffect | null)[]) =>
  rangeOf(effects.flatMap((effect) => effect?.answers ?? []));

/** From 0 to 100, and in the middle of a range that is one point. */
export const placeIn = ([low, high]: Range, value: number) =>
  high > low ? (100 * (value - low)) / (high - low) : 50;

/** For a `polyline` in a square of side 100. */
export function curve(places: number[], answers: number[], range: Range) {
  const across = rangeOf(places);
  return places
    .map((place, at) => `${placeIn(across, place)},${100 - placeIn(range, answers[at])}`)
    .join(" ");
}
