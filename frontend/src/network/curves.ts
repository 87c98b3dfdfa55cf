/** The activations' shapes, for their icons only: all training is PyTorch's. */

import type { ActivationName } from "../api/types";

const sigmoid = (x: number) => 1 / (1 + Math.exp(-x));
const elu = (x: number) => (x > 0 ? x : Math.expm1(x));

export const CURVES: Record<ActivationName, (x: number) => number> = {
  relu: (x) => Math.max(0, x),
  tanh: Math.tanh,
  sigmoid: (x) => sigmoid(2 * x), // Steeper, and the leak below larger, to be seen at this size.
  leaky_relu: (x) => Math.max(0.2 * x, x),
  gelu: (x) => x * sigmoid(1.702 * x),
  silu: (x) => x * sigmoid(x),
  elu,
  selu: (x) => 1.0507 * (x > 0 ? x : 1.6733 * elu(x)),
  mish: (x) => x * Math.tanh(Math.log1p(Math.exp(x))),
};

/** An SVG path that fills the square from 0 to 1, and the height of zero in it. */
export function outline(name: ActivationName) {
  const values = Array.from({ length: 25 }, (_, index) => CURVES[name](index / 4.8 - 2.5));
  const [low, high] = [Math.min(0, ...values), Math.max(...values)];
  const height = (value: number) => (high - value) / (high - low);
  const points = values.map((value, index) => `${index / 24} ${height(value)}`);
  return { path: `M${points.join("L")}`, zero: height(0) };
}
