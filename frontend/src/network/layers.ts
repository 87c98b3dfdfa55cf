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

export const isWithin = (place: Place, block: Place) =>
  block.every((index, depth) => place[depth] === index);

/** A layer that works on each unit alone, such as an activation. It joins the column before it. */
export const isChip = (layer?: Layer) =>
  layer !== undefined && !["linear", "periodic", "residual"].includes(layer.type);

export const shifted = (place: Place, by: number) => place.with(-1, place.at(-1)! + by);

/** A chip alone, or any other layer with its chips. */
export function pieceAt(layers: Layer[], at: Place): Layer[] {
  const [first, ...after] = listAt(layers, at.slice(0, -1)).slice(at.at(-1));
  const chips = isChip(first) ? 0 : after.findIndex((layer) => !isChip(layer));
  return [first, ...(chips < 0 ? after : after.slice(0, chips))];
}

export const remove = (layers: Layer[], at: Place) =>
  splice(layers, at, pieceAt(layers, at).length, []);

/** Moves a piece to the gap `to`, and tells where it now stands. */
export function move(layers: Layer[], from: Place, to: Place): { layers: Layer[]; place: Place } {
  const [piece, depth] = [pieceAt(layers, from), from.length - 1];
  const isLater = isWithin(to, from.slice(0, -1)) && to[depth] >= from[depth];
  // A block cannot go inside itself.
  if (isLater && to[depth] < from[depth] + piece.length) return { layers, place: from };
  const place = isLater ? to.with(depth, to[depth] - piece.length) : to;
  return { layers: splice(remove(layers, from), place, 0, piece), place };
}

/** Every gap in reading order, with the layer that follows it in its list. */
function gapsIn(layers: Layer[], block: Place = []): { place: Place; next?: Layer }[] {
  const before = layers.flatMap((next, index) => [
    { place: [...block, index], next },
    ...(next.type === "residual" ? gapsIn(next.layers, [...block, index]) : []),
  ]);
  return [...before, { place: [...block, layers.length] }];
}

/** Moves a piece one gap back (-1) or on (1), into blocks and out of them. No column is split. */
export function nudge(layers: Layer[], from: Place, direction: -1 | 1) {
  const [piece, rest] = [pieceAt(layers, from), remove(layers, from)];
  const gaps = gapsIn(rest).filter(({ next }) => isChip(piece[0]) || !isChip(next));
  const at = gaps.findIndex(({ place }) => place.join() === from.join());
  const place = gaps[at + direction]?.place ?? from;
  return { layers: splice(rest, place, 0, piece), place };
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
