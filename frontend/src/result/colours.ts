/** A class has the same colour everywhere. The first seven follow Okabe and Ito's colour-blind safe set. */

import type { Problem } from "../api/types";

export type Rgb = [number, number, number];

const CLASSES: Rgb[] = [
  [230, 140, 0],
  [20, 130, 200],
  [0, 158, 115],
  [204, 121, 167],
  [86, 180, 233],
  [213, 94, 0],
  [205, 190, 40],
  [110, 90, 210],
  [170, 50, 105],
  [125, 125, 125],
];

/** Past ten classes, the same hues come again in a paler shade. */
const PALER = CLASSES.map((colour) => colour.map((part) => Math.round((part + 200) / 2)) as Rgb);
const ALL = [...CLASSES, ...PALER];

export const classColour = (index: number) => ALL[index % ALL.length];

/** Of the class at that place in `labels`. Painted ones may skip numbers, and keep their brush's. */
export function outputColour(
  { labels, sources }: Pick<Problem, "labels"> & Partial<Problem>,
  index: number,
) {
  const label = labels?.[index];
  const isOfATable = Boolean(sources?.length);
  return classColour(typeof label === "number" && !isOfATable ? label : index);
}

/** Negative values share the colour of class 0, and positive ones that of class 1. */
export const signColour = (value: number) => classColour(value < 0 ? 0 : 1);

export const css = ([red, green, blue]: Rgb) => `rgb(${red} ${green} ${blue})`;
