/** A network written as its widths, as tutorials do: 784,512,256,10. */

import type { Layer } from "../api/types";
import { isActivation, newLayer } from "./layer-types";

export function hiddenWidths(layers: Layer[]): number[] {
  return layers.flatMap((layer) => {
    if (!layer.enabled) return [];
    if (layer.type === "residual") return hiddenWidths(layer.layers);
    return layer.type === "linear" ? [layer.units] : [];
  });
}

/** Commas, dashes, arrows and spaces all part the numbers, in their Chinese forms too. */
export function readWidths(typed: string): number[] | null {
  const words = typed.normalize("NFKC").match(/[^\s,;、\-–—→>x×[\]()]+/g) ?? [];
  const isSound = words.length >= 2 && words.every((word) => /^[1-9]\d{0,8}$/.test(word));
  return isSound ? words.map(Number) : null;
}

/** With as many widths as before, only the units change. Otherwise: Linear and activation pairs. */
export function withWidths(layers: Layer[], widths: number[]): Layer[] {
  if (widths.length === hiddenWidths(layers).length) return resize(layers, [...widths]);
  const activation = layers.find((layer) => layer.enabled && isActivation(layer.type));
  return widths.flatMap((units) => [newLayer("linear", units), activation ?? newLayer("relu")]);
}

function resize(layers: Layer[], remaining: number[]): Layer[] {
  return layers.map((layer) => {
    if (!layer.enabled) return layer;
    if (layer.type === "residual") return { ...layer, layers: resize(layer.layers, remaining) };
    return layer.type === "linear" ? { ...layer, units: remaining.shift()! } : layer;
  });
}
