/** Weights that were set by hand, through an edit of the network that they belong to. */

import type { Layer, Spec } from "../api/types";
import { familyOf } from "../network/layer-types";
import { same } from "../state/same";

/** Each layer that has parameters, by the name that PyTorch gives it, with all that shapes them. */
function holders(layers: Layer[], prefix = ""): [name: string, shape: unknown][] {
  return layers
    .filter(({ enabled }) => enabled)
    .flatMap((layer, index): [string, unknown][] => {
      const name = `${prefix}${index}`;
      if (["activation", "dropout"].includes(familyOf(layer.type))) return [];
      if (layer.type !== "residual") return [[name, layer]];
      return [["", "("], ...holders(layer.layers, `${name}.body.`), [name, ")"]];
    });
}

const holdersOf = ({ layers, output }: Spec) =>
  holders([...layers, { type: "linear", units: 0, enabled: true, ...output } as Layer]);

/** What of the data decides the network's inputs and outputs. */
function endsOf({ data }: Spec) {
  const { noise, samples, seed, points, ...rest } = data as Record<string, unknown>;
  const labels = (points as number[][] | undefined)?.map(([, , label]) => label);
  return [rest, [...new Set(labels)].sort()];
}

/**
 * They follow their layers, whose names shift when an activation or a dropout comes or goes.
 * Undefined if they no longer fit, or if the user has asked for another initialisation.
 */
export function fitWeights(before: Spec, after: Spec): Spec["weights"] {
  const [old, fresh] = [before, after].map(holdersOf);
  const shapes = (spec: Spec, list: typeof old) => [
    endsOf(spec),
    spec.init,
    list.map(([, shape]) => shape),
  ];
  if (!before.weights || !same(shapes(before, old), shapes(after, fresh))) return undefined;
  const renamed = new Map(old.map(([name], at) => [name, fresh[at][0]]));
  return Object.fromEntries(
    Object.entries(before.weights).map(([tensor, values]) => [
      tensor.replace(/^.*?(?=(\.skip)?\.[a-z_]+$)/, (holder) => renamed.get(holder)!),
      values,
    ]),
  );
}
