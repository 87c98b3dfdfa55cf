/** What the catalog says of a layer's type. */

import type { Layer, LayerType } from "../api/types";
import { catalog } from "../state/catalog";

export const layerTypes = () => Object.keys(catalog.layers) as LayerType[];

export const familyOf = (type: LayerType) => catalog.layers[type].family;

export const isActivation = (type: LayerType) => familyOf(type) === "activation";

/** The control that an exercise hides to keep such layers as they are. */
export const controlOf = (type: LayerType) => (isActivation(type) ? "activation" : "layers");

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
