/** Data points on a canvas: on the plane by their two inputs, or by one input and the target. */

import type { DrawnData, Points, Task } from "../api/types";
import { theme } from "../state/theme.svelte";
import { classColour, css, signColour } from "./colours";

type Cloud = Pick<Points["train"], "inputs" | "targets">;

export interface Frame {
  x: [number, number];
  y: [number, number];
}

const PLANE: Frame = { x: [-6, 6], y: [-6, 6] };

export const isPlane = (points: { train: Cloud }) => points.train.inputs[0]?.length !== 1;

export const cloudOf = (dots: DrawnData["points"]): Cloud => ({
  inputs: dots.map(([x1, x2]) => [x1, x2]),
  targets: dots.map(([, , label]) => label),
});

/** A painting that cannot be trained on yet, and so has no held-out points. */
export const unsplit = (dots: DrawnData["points"]): Points => {
  const none = { ...cloudOf([]), rows: [] };
  return { train: { ...none, ...cloudOf(dots) }, val: none, test: none, labels: null };
};

/** Those of the rows that are among the points on show. */
export function among({ inputs, targets, rows }: Points["train"], wanted: number[]): Cloud {
  const set = new Set(wanted);
  const isWanted = (_: unknown, at: number) => set.has(rows[at]);
  return { inputs: inputs.filter(isWanted), targets: targets.filter(isWanted) };
}

export function padded(values: number[], share: number): [number, number] {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const margin = (high - low || 1) * share;
  return [low - margin, high + margin];
}

export function frameOf(points: { train: Cloud; val: Cloud }): Frame {
  if (isPlane(points)) return PLANE;
  const { train, val } = points;
  return {
    x: padded([...train.inputs, ...val.inputs].flat(), 0.05),
    y: padded([...train.targets, ...val.targets], 0.15),
  };
}

/** From 0 at the low end of a range to 1 at the high end. */
export const along = (value: number, [low, high]: [number, number]) => (value - low) / (high - low);

/** The training or validation point that is nearest to a spot, given as shares of the frame. */
export function nearestPoint(points: Points, across: number, up: number) {
  const frame = frameOf(points);
  const all = (["train", "val"] as const).flatMap((split) => {
    const { inputs, targets, rows } = points[split];
    return inputs.map(([x, y], at) => {
      const distance = Math.hypot(
        along(x, frame.x) - across,
        along(y ?? targets[at], frame.y) - up,
      );
      return { split, index: rows[at], distance };
    });
  });
  const { split, index } = all.reduce((best, each) =>
    each.distance < best.distance ? each : best,
  );
  return { split, index };
}

interface Style {
  frame: Frame;
  task: Task;
  radius: number;
  /** Training points are solid with a pale rim, validation points rings, and test points diamonds. */
  look?: "solid" | "ring" | "diamond" | "marked";
}

export function paintPoints(canvas: HTMLCanvasElement, cloud: Cloud, style: Style) {
  const { frame, task, radius, look } = style;
  const pen = canvas.getContext("2d")!;
  const paper = theme.read("--paper");
  const isHollow = look === "ring" || look === "diamond";
  const rim = look === "marked" ? theme.read("--ink") : paper;
  pen.lineWidth = radius * (isHollow ? 0.45 : 0.25);
  cloud.inputs.forEach(([x, x2], row) => {
    const target = cloud.targets[row];
    const colour =
      x2 === undefined
        ? css(classColour(1))
        : task === "regression"
          ? `color-mix(in srgb, ${css(signColour(target))} ${Math.min(100, 15 + 100 * Math.abs(target))}%, ${paper})`
          : css(classColour(target));
    const left = along(x, frame.x) * canvas.width;
    const top = (1 - along(x2 ?? target, frame.y)) * canvas.height;
    const shape = (look === "diamond" ? diamond : circle)(left, top, radius);
    [pen.fillStyle, pen.strokeStyle] = isHollow ? [paper, colour] : [colour, rim];
    pen.fill(shape);
    if (look) pen.stroke(shape);
  });
}

function circle(x: number, y: number, radius: number) {
  const path = new Path2D();
  path.arc(x, y, radius, 0, 2 * Math.PI);
  return path;
}

const diamond = (x: number, y: number, radius: number) =>
  new Path2D(`M${x - radius} ${y}L${x} ${y - radius}L${x + radius} ${y}L${x} ${y + radius}z`);
