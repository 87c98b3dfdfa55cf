/** The steps in which one example is followed: forward, to the loss, back, and the update. */

import type { Backprop, LayerPass } from "../api/types";

export interface Step {
  phase: "forward" | "loss" | "backward" | "update";
  /** The layer whose output, or whose output's gradient, this step finds. */
  layer: LayerPass;
  /** On the way back: the layer that the gradient has just come through. */
  through?: LayerPass;
}

/** Dropout is off, so it has nothing to show. A block's projection is part of its sum. */
export function stepsFor({ layers }: Pick<Backprop, "layers">): Step[] {
  const working = layers.filter(({ type, place }) => type !== "dropout" && !place.endsWith("skip"));
  const back = working
    .slice(1)
    .map((layer, at): Step => ({ phase: "backward", layer, through: working[at + 2] }));
  return [
    ...working.map((layer): Step => ({ phase: "forward", layer })),
    { phase: "loss", layer: working.at(-1)! },
    ...back.reverse(),
    { phase: "update", layer: working.at(-1)! },
  ];
}

/** The numbers on the units of a column with these layers: the last that have been found. */
export function numbersFor(keys: string[], done: Step[]) {
  const step = done.findLast(
    ({ phase, layer }) =>
      (phase === "forward" || phase === "backward") && keys.includes(layer.place),
  );
  if (!step) return undefined;
  const isGradient = step.phase === "backward";
  return { isGradient, values: isGradient ? step.layer.gradient : step.layer.output };
}
