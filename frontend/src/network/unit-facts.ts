/** What the page says of one unit. */

import type { Inspection, Tiles } from "../api/types";
import { outputColour, signColour } from "../result/colours";
import { text } from "../text";
import { cellsOf } from "../ui/tiles";
import { unitNames } from "./looks";

export const unitName = (key: string, unit: number, inspection: Inspection) =>
  unitNames(key, inspection)[unit] ?? text.inside.unit(unit);

/** The names and colours of the bars of a profile: the classes, or the ranges of the target. */
export function barsOf({ problem }: Inspection, count: number) {
  return Array.from({ length: count }, (_, at) =>
    problem.labels
      ? { name: String(problem.labels[at]), colour: outputColour(problem, at) }
      : { name: text.inside.targetRange(at, count), colour: signColour(at - (count - 1) / 2) },
  );
}

/** The bar of a profile that stands highest, and by how far, from 0 to 1. */
export function favouriteOf(tiles: Tiles, index: number) {
  const cells = cellsOf(tiles, index);
  const top = Math.max(...cells);
  const others = (cells.reduce((sum, cell) => sum + cell, 0) - top) / (cells.length - 1);
  return { at: cells.indexOf(top), lead: Math.min(1, (top - others) / 127) };
}
