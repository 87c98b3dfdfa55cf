/** How the page names a layer, given its key: a place joined by dots, or "output". */

import type { Layer, LayerType } from "../api/types";
import { text } from "../text";
import { layerAt, placeOf } from "./layers";

export const typeAt = (layers: Layer[], key: string): LayerType =>
  key === "output" ? "linear" : layerAt(layers, placeOf(key)).type;

/** Counted from 1, as a person reads the picture: "3.1 Linear" is the first inside the third. */
export function nameAt(layers: Layer[], key: string) {
  if (key === "output") return text.network.output.label;
  const number = placeOf(key)
    .map((index) => index + 1)
    .join(".");
  return `${number} ${text.network.layers[typeAt(layers, key)].label}`;
}
