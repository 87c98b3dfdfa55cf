/** What the page says of one unit. */

import type { Inspection, Tiles } from "../api/types";
import { outputColour, signColour } from "../result/colours";
import { text } from "../text";
import { cellsOf } from "../ui/tiles";
import { unitNames } from "./looks";

/** One of several inputs that a table's column becomes has its number among them. */
export function unitName(key: string, unit: number, inspection: Inspection) {
  const { picture, inputs } = inspection.problem;
  // A periodic layer in front passes the inputs on, ahead of its waves.
  const isInput =
    key === "input" ||
    (key === "0" && inspection.spec.layers[0]?.type === "periodic" && unit < inputs);
  if (isInput && picture)
    return text.example.pixel(Math.floor(unit / picture.side), unit % picture.side);
  const names = unitNames(isInput ? "input" : key, inspection);
  const alike = names.flatMap((name, at) => (name === names[unit] ? [at] : []));
  return alike.length > 1
    ? `${names[unit]} #${alike.indexOf(unit) + 1}`
    : (names[unit] ?? text.inside.unit(unit));
}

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
