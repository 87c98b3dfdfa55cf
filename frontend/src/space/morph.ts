/** Where the points and the grid are drawn at each layer, and on the way from one to the next. */

import { extent } from "d3-array";
import type { LayerSpace } from "../api/types";
import type { Frame } from "../result/scatter";
import { toPixels, type Size, type Spot } from "../ui/frame";
import { unpack } from "../ui/tiles";

const MARGIN = 0.1;
const WIDEST = 1.5;
/** A spread far smaller than the other is shown as thin, and not blown up. */
const THINNEST = 0.02;

/** A layer's points and then its grid's steps, in pixels, as x, y, x, y… */
export type Pose = Float32Array;

/** The points get the middle of the canvas. The plane itself keeps its proportions. */
export function frameOf({ points, units, layer, grid }: LayerSpace, size: Size): Frame {
  const bounds = [0, 1].map((axis) => extent(points, (point) => point[axis]) as [number, number]);
  const spans = bounds.map(([low, high]) => high - low);
  const isPlane = layer === "input" && grid !== null && units === 2;
  const least = Math.max(...spans) * (isPlane ? 1 : units === 1 ? 0 : THINNEST);
  const side = Math.min(size.width, size.height);
  const [x, y] = [size.width, size.height].map((length, axis): [number, number] => {
    const room = Math.min(length, side * (isPlane ? 1 : WIDEST)) * (1 - 2 * MARGIN);
    const reach = ((Math.max(spans[axis], least) || 1) * length) / room / 2;
    const middle = (bounds[axis][0] + bounds[axis][1]) / 2;
    return [middle - reach, middle + reach];
  });
  return { x, y };
}

export function poseOf(layer: LayerSpace, size: Size): Pose {
  const grid = layer.grid ? new Float32Array(unpack(layer.grid).buffer) : [];
  const pose = new Float32Array([...layer.points.flat(), ...grid]);
  const place = toPixels(frameOf(layer, size), size);
  for (let at = 0; at < pose.length; at += 2) pose.set(place([pose[at], pose[at + 1]]), at);
  return pose;
}

export const spotOf = (pose: Pose, index: number): Spot => [pose[2 * index], pose[2 * index + 1]];

export const between = (from: Pose, to: Pose, share: number): Pose =>
  from.length === to.length ? to.map((end, at) => from[at] + (end - from[at]) * share) : to;

/** At 1.5 it is halfway from the second layer to the third. It slows down near each layer. */
export function poseAt(poses: Pose[], position: number) {
  const [layer, share] = [Math.floor(position), position % 1];
  if (layer >= poses.length - 1) return poses.at(-1)!;
  return between(poses[layer], poses[layer + 1], share * share * (3 - 2 * share));
}

/** For each class, the corners of the part of the frame where its score is the largest. */
export function regionsOf(scores: number[][], { x, y }: Frame): Spot[][] {
  const whole: Spot[] = [
    [x[0], y[0]],
    [x[1], y[0]],
    [x[1], y[1]],
    [x[0], y[1]],
  ];
  const score = ([a, b, c]: number[], [x, y]: Spot) => a * x + b * y + c;
  return scores.map((own) =>
    scores.reduce(
      (corners, other) => clip(corners, (spot) => score(own, spot) - score(other, spot)),
      whole,
    ),
  );
}

/** The part of a convex shape where a straight function is not negative. */
function clip(corners: Spot[], height: (spot: Spot) => number) {
  return corners.flatMap((from, at): Spot[] => {
    const to = corners[(at + 1) % corners.length];
    const [here, there] = [height(from), height(to)];
    const kept = here >= 0 ? [from] : [];
    if (here >= 0 === there >= 0) return kept;
    const share = here / (here - there);
    return [...kept, [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share]];
  });
}
