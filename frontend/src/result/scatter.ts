/** Data points on a canvas: on the plane by their two inputs, or by one input and the target. */

import type { Points, Task } from "../api/types";
import { classColour, css, signColour } from "./colours";

type Cloud = Points["train"];

export interface Frame {
  x: [number, number];
  y: [number, number];
}

const PLANE: Frame = { x: [-6, 6], y: [-6, 6] };

export const isPlane = (points: Points) => points.train.inputs[0].length === 2;

export function frameOf(points: Points): Frame {
  if (isPlane(points)) return PLANE;
  const padded = (values: number[], share: number): [number, number] => {
    const [low, high] = [Math.min(...values), Math.max(...values)];
    const margin = (high - low || 1) * share;
    return [low - margin, high + margin];
  };
  const { train, val } = points;
  return {
    x: padded([...train.inputs, ...val.inputs].flat(), 0.05),
    y: padded([...train.targets, ...val.targets], 0.15),
  };
}

/** From 0 at the low end of a range to 1 at the high end. */
export const along = (value: number, [low, high]: [number, number]) => (value - low) / (high - low);

interface Style {
  frame: Frame;
  task: Task;
  radius: number;
  /** Training points are solid with a pale rim, and validation points are rings. */
  look?: "solid" | "ring";
}

export function paintPoints(canvas: HTMLCanvasElement, cloud: Cloud, style: Style) {
  const { frame, task, radius, look } = style;
  const pen = canvas.getContext("2d")!;
  pen.lineWidth = radius * (look === "ring" ? 0.45 : 0.25);
  cloud.inputs.forEach(([x, x2], row) => {
    const target = cloud.targets[row];
    const colour =
      x2 === undefined
        ? css(classColour(1))
        : task === "regression"
          ? css(signColour(target), Math.min(1, 0.12 + Math.abs(target)))
          : css(classColour(target));
    pen.beginPath();
    const [across, up] = [along(x, frame.x), along(x2 ?? target, frame.y)];
    pen.arc(across * canvas.width, (1 - up) * canvas.height, radius, 0, 2 * Math.PI);
    [pen.fillStyle, pen.strokeStyle] = look === "ring" ? ["white", colour] : [colour, "white"];
    pen.fill();
    if (look) pen.stroke();
  });
}
