/** How the page names a layer, given its key: a place joined by dots, or "output". */

import type { Layer, LayerType } from "../api/types";
import { text } from "../text";
import { columnsOf, keysOf, type Column } from "./columns";
import { layerAt, placeOf } from "./layers";

export const typeAt = (layers: Layer[], key: string): LayerType =>
  key === "output" ? "linear" : layerAt(layers, placeOf(key)).type;

/** `columns` are all of the network's, for the number of a hidden one. */
export function columnTitle(column: Column, columns: Column[]) {
  if (column.kind === "input" || column.kind === "output") return text.network[column.kind].label;
  const hidden = columns.filter(({ kind }) => kind === "linear");
  const at = hidden.findIndex(({ key }) => key === column.key);
  if (at >= 0) return text.inside.layer(at + 1);
  return text.network.layers[(column.head ?? column.chips[0]).layer.type].label;
}

/** As the picture has it: "Layer 2" for a Linear, and "Layer 2 · ReLU" for one of its chips. */
export function nameAt(layers: Layer[], key: string) {
  const columns = columnsOf(layers, { inputs: 1, things: 1, outputs: 1 });
  const column = columns.find((each) => keysOf(each).includes(key))!;
  const title = columnTitle(column, columns);
  if (column.key === key) return title;
  const { label } = text.network.layers[typeAt(layers, key)];
  return column.kind === "bare" ? label : `${title} · ${label}`;
}
