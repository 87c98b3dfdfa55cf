/** What the catalog says of a layer's type. */

import type { Layer, LayerType } from "../api/types";
import { catalog } from "../state/catalog";

export const layerTypes = () => Object.keys(catalog.layers) as LayerType[];

export const familyOf = (type: LayerType) => catalog.layers[type].family;

export const isActivation = (type: LayerType) => familyOf(type) === "activation";

/** The CSS colour of a layer's family. */
export const hueOf = (type: LayerType) => `var(--${familyOf(type)})`;

export function notationOf(type: LayerType) {
  const { formula, torch, curve } = catalog.layers[type];
  return { formula, torch, curve: curve ? type : undefined };
}

export function newLayer(type: LayerType, units = 8): Layer {
  const layer = catalog.layers[type].first;
  return layer.type === "linear" ? { ...layer, units } : layer;
}

/** The most settings that any of these activations shows. */
export function mostSettings(layers: Layer[]): number {
  const counts = layers.map((layer) => {
    if (layer.type === "residual") return mostSettings(layer.layers);
    return isActivation(layer.type) ? catalog.layers[layer.type].settings.length : 0;
  });
  return Math.max(0, ...counts);
}
