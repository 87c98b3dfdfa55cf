import { expect, test } from "vitest";
import type { LayerSpace } from "../../src/api/types";
import { poseAt, poseOf, regionsOf } from "../../src/space/morph";

const SIZE = { width: 800, height: 400 };
const layer = (points: number[][], more: Partial<LayerSpace> = {}): LayerSpace => ({
  ...{ layer: "0", units: 5, points, scores: null, grid: null },
  ...more,
});
const pose = (...given: Parameters<typeof layer>) =>
  [...poseOf(layer(...given), SIZE)].map(Math.round);

test("a layer fills the middle, but the plane keeps its proportions", () => {
  const points = [
    [0, 0],
    [10, 5],
  ];
  expect(pose(points)).toEqual([160, 360, 640, 40]);
  expect(pose(points, { layer: "input", units: 2, grid: "" })).toEqual([240, 280, 560, 120]);
});

test("rounding errors are not blown up, and points that coincide lie in the middle", () => {
  expect(
    pose([
      [0, 0],
      [10, 1e-7],
    ]),
  ).toEqual([160, 200, 640, 200]);
  expect(
    pose([
      [3, 3],
      [3, 3],
    ]),
  ).toEqual([400, 200, 400, 200]);
});

test("a position between two layers mixes them", () => {
  const poses = [
    [0, 0],
    [10, 20],
    [30, 0],
  ].map((each) => new Float32Array(each));
  expect([1, 1.5, 2, 7].map((at) => [...poseAt(poses, at)])).toEqual([
    [10, 20],
    [20, 10],
    [30, 0],
    [30, 0],
  ]);
});

test("each class gets the part of the frame where its score is the largest", () => {
  const scores = [
    [0, 0, 0],
    [1, 0, -1],
    [0, 0, -5],
  ];
  expect(regionsOf(scores, { x: [0, 4], y: [0, 2] })).toEqual([
    [
      [0, 0],
      [1, 0],
      [1, 2],
      [0, 2],
    ],
    [
      [1, 0],
      [4, 0],
      [4, 2],
      [1, 2],
    ],
    [],
  ]);
});
