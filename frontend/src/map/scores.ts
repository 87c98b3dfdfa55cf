/** What a map shows of its cells: their words, their shades, and stand-ins for those to come. */

import type { Cell } from "../api/types";
import { decades, tickLabel, valueRange } from "../curves/scales";
import { text } from "../text";
import { figure, percent } from "../text/format";

export type Measure = "loss" | "accuracy";
/** By the number of the group. One that has no run to show yet is missing. */
export type Cells = (Cell | undefined)[];

const LEAST_LOSS = 1e-12;
const SHARE_TOLD_APART = 0.9;

export const scoreText = (measure: Measure, score: number) =>
  measure === "loss" ? figure(score) : percent(score);

export function cellText(cell: Cell | undefined) {
  if (!cell) return text.map.noScore;
  const scores = (["loss", "accuracy"] as const).flatMap((measure) =>
    cell[measure] ? text.map.score[measure](scoreText(measure, cell[measure].mean)) : [],
  );
  const diverged = cell.diverged ? [text.map.diverged(cell.diverged, cell.finished)] : [];
  return text.map.join([...scores, ...diverged]);
}

/** Lower is better. Losses differ by their ratio. */
const badness = (measure: Measure, score: number) =>
  measure === "loss" ? Math.log(Math.max(score, LEAST_LOSS)) : -score;

/** The worst tenth share the palest shade, so that one huge loss does not make the rest alike. */
export function scaleOf(cells: Cells, measure: Measure) {
  const scores = cells
    .flatMap((cell) => cell?.[measure]?.mean ?? [])
    .sort((a, b) => badness(measure, a) - badness(measure, b));
  if (!scores.length) return null;
  const [best, worst] = [scores[0], scores[Math.ceil(SHARE_TOLD_APART * (scores.length - 1))]];
  const [least, most] = [badness(measure, best), badness(measure, worst)];
  /** From 1 for the best to 0. */
  const strength = (score: number) =>
    score === best ? 1 : Math.max(0, (most - badness(measure, score)) / (most - least || 1));
  return { best, worst, strength };
}

/** Until a cell is there, the nearest of a coarser grid gives an idea of it. */
export function standIn(cells: Cells, columns: number, index: number) {
  const [row, column] = [Math.floor(index / columns), index % columns];
  for (let stride = 2; stride <= 2 * Math.max(row, column); stride *= 2) {
    const cell = cells[(row - (row % stride)) * columns + column - (column % stride)];
    if (cell) return cell;
  }
}

/** Of a plot. It holds every mean, and an interval that reaches further is cut off at its edge. */
export function heightScale(cells: Cells, measure: Measure) {
  const means = cells.flatMap((cell) => cell?.[measure]?.mean ?? []);
  const [least, most] = means.length ? [Math.min(...means), Math.max(...means)] : [null, null];
  const [low, high] = valueRange({ measure, isLogarithmic: true }, least, most);
  const height = (score: number) => (measure === "loss" ? Math.log(Math.max(score, low)) : score);
  const values = measure === "loss" ? decades(low, high) : [low, (low + high) / 2, high];
  return {
    ticks: values.map((value) => ({ value, label: tickLabel(measure, value) })),
    /** From 0 at the bottom to 1. */
    share: (score: number) =>
      Math.min(1, Math.max(0, (height(score) - height(low)) / (height(high) - height(low)))),
  };
}
