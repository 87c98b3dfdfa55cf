import type { Point } from "../src/api/types";

/** Both ends included. */
export const range = (from: number, to: number, step = 1) =>
  Array.from({ length: Math.floor((to - from) / step) + 1 }, (_, n) => from + n * step);

export const point = (epoch: number, scores: Partial<Point> = {}): Point => ({
  epoch,
  train_loss: 1 / epoch,
  val_loss: 2 / epoch,
  train_accuracy: null,
  val_accuracy: null,
  ...scores,
});

export const packed = (bytes: number[]) => btoa(String.fromCharCode(...bytes.map((n) => n & 255)));
