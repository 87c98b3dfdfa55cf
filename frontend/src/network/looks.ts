/** How a column's units look on this data, what they are called, and the room that takes. */

import type { Inspection } from "../api/types";
import { featureName } from "../data/features";
import { theme } from "../state/theme.svelte";
import { text } from "../text";
import { drawnOf, isDense, type Column } from "./columns";
import { gridFor, type Look, type Wish } from "./layout";

/** A `tile` is a small picture of what a unit does, and a `name` stands for a table's column. */
export type Shape = "tile" | "dot" | "name" | "picture";

const LOOKS: Record<Shape, Look> = {
  tile: { good: 30, largest: 46, mostFiles: 4 },
  dot: { good: 12, largest: 24, mostFiles: 3 },
  name: { good: 0, largest: 22, mostFiles: 1 },
  picture: { good: 0, largest: 112, mostFiles: 1 },
};
const LONGEST_NAME = 92;
const PERCENT_WIDTH = 34;
const SWITCH_WIDTH = 24;
const STEPPER_WIDTH = 68;

export interface Appearance {
  shape: Shape;
  count: number;
  look: Look;
  /** Beside each unit, for its name. */
  labelWidth: number;
}

let pen: CanvasRenderingContext2D | undefined;

function widest(words: string[], weight = 400) {
  pen ??= document.createElement("canvas").getContext("2d")!;
  pen.font = `${weight} 11px ${theme.read("font-family")}`;
  return Math.ceil(Math.max(0, ...words.map((each) => pen!.measureText(each).width)));
}

export const isTable = ({ spec, problem }: Inspection) =>
  !("features" in spec.data || problem.picture);

/** The name of each input. A table's column gives its name to all of its inputs. */
export function inputNames({ spec, problem }: Inspection) {
  if ("features" in spec.data) return spec.data.features.map(featureName);
  if (problem.picture) return [];
  return problem.layout.length ? problem.layout.map(({ column }) => column) : problem.columns;
}

/** Of the units of the column with this key, where they have names. */
export function unitNames(key: string, inspection: Inspection) {
  const { labels } = inspection.problem;
  if (key === "input") return inputNames(inspection);
  return key === "output" && labels && labels.length > 2 ? labels.map(String) : [];
}

/** `seesPixels` is for the first Linear, whose weights on pictures are pictures too. */
export function appearanceOf(column: Column, inspection: Inspection, seesPixels: boolean) {
  const { spec, problem } = inspection;
  const isInput = column.kind === "input";
  let shape: Shape = seesPixels && problem.picture ? "tile" : "dot";
  if ("features" in spec.data) shape = "tile";
  else if (isInput) shape = problem.picture ? "picture" : "name";

  const names = unitNames(column.key, inspection);
  const chance = problem.picture && column.kind === "output" ? PERCENT_WIDTH : 0;
  return {
    shape,
    count: shape === "picture" ? 1 : drawnOf(column),
    look: names.length ? { ...LOOKS[shape], mostFiles: 1 } : LOOKS[shape],
    labelWidth: names.length && Math.min(widest(names.slice(0, 200)), LONGEST_NAME) + 10 + chance,
  } satisfies Appearance;
}

/** It needs room for its words, and would like enough for units of a good size. */
export function wishOf(column: Column, appearance: Appearance, height: number): Wish {
  const { shape, count, look, labelWidth } = appearance;
  const { layers } = text.network;
  const chips = column.chips.map(({ layer }) => layers[layer.type].label);
  const least = Math.max(
    isDense(column) ? STEPPER_WIDTH : 58,
    widest([column.head ? layers[column.head.layer.type].label : ""], 600) + 8,
    widest(chips, 500) + SWITCH_WIDTH + 8,
    labelWidth + (shape === "name" ? 6 : 30),
  );
  const units = shape === "name" ? 0 : gridFor(count, { width: Infinity, height }, look).width;
  return { least, most: Math.max(least + 18, units + labelWidth + 12) };
}
