/** Edits to the tree of layers. Each gives a new tree and leaves the old one for undo. */

import type { Layer, Residual } from "../api/types";

/** Indexes from the top down: `[2, 0]` is the first layer inside the third. */
export type Place = number[];

/** From a place joined by dots. The empty key is the network itself. */
export const placeOf = (key: string): Place => key.split(".").filter(Boolean).map(Number);

export function listAt(layers: Layer[], block: Place): Layer[] {
  return block.reduce((list, index) => (list[index] as Residual).layers, layers);
}

export const layerAt = (layers: Layer[], place: Place) =>
  listAt(layers, place.slice(0, -1))[place.at(-1)!];

function splice(layers: Layer[], [index, ...rest]: Place, remove: number, add: Layer[]): Layer[] {
  if (rest.length === 0) return layers.toSpliced(index, remove, ...add);
  const block = layers[index] as Residual;
  return layers.with(index, { ...block, layers: splice(block.layers, rest, remove, add) });
}

export const insert = (layers: Layer[], at: Place, layer: Layer) => splice(layers, at, 0, [layer]);
export const replace = (layers: Layer[], at: Place, layer: Layer) => splice(layers, at, 1, [layer]);
export const remove = (layers: Layer[], at: Place) => splice(layers, at, 1, []);

export const isWithin = (place: Place, block: Place) =>
  block.every((index, depth) => place[depth] === index);

/** Moves a layer to the gap `to`, and tells where it now stands. */
export function move(layers: Layer[], from: Place, to: Place): { layers: Layer[]; place: Place } {
  const depth = from.length - 1;
  const shifts = isWithin(to, from.slice(0, -1)) && to[depth] > from[depth];
  const place = shifts ? to.with(depth, to[depth] - 1) : to;
  return { layers: insert(remove(layers, from), place, layerAt(layers, from)), place };
}

/** The next gap to the left (-1) or right (1), stepping into blocks and out of them. */
export function nextGap(layers: Layer[], from: Place, direction: -1 | 1): Place | null {
  const block = from.slice(0, -1);
  const index = from.at(-1)! + direction;
  const neighbour: Layer | undefined = listAt(layers, block)[index];
  const past = (place: Place) => place.with(-1, place.at(-1)! + (direction > 0 ? 1 : 0));
  if (!neighbour) return block.length ? past(block) : null;
  if (neighbour.type !== "residual") return past([...block, index]);
  return [...block, index, direction > 0 ? 0 : neighbour.layers.length];
}

/** The width that leaves these layers. The picture needs it even while a spec is refused. */
export function widthAfter(layers: Layer[], width: number): number {
  return layers.reduce((width, layer) => {
    if (!layer.enabled) return width;
    if (layer.type === "residual") return widthAfter(layer.layers, width);
    if (layer.type === "periodic")
      return width + Math.min(width, layer.columns ?? width) * layer.units;
    return layer.type === "linear" ? layer.units : width;
  }, width);
}

/** How many blocks deep these layers go. */
export function nesting(layers: Layer[]): number {
  const depths = layers.map((layer) => (layer.type === "residual" ? 1 + nesting(layer.layers) : 0));
  return Math.max(0, ...depths);
}

/** The layer that one of the server's paths leads into: `layers[2].layers[0].units` is "2.0". */
export function keyOfPath(path: (string | number)[]) {
  if (path[0] === "input" || path[0] === "output") return path[0];
  return path.filter((step, at) => typeof step === "number" && path[at - 1] === "layers").join(".");
}
