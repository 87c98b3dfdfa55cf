/** Works out which layer of one network became which of another, since layers have no ids. */

import type { Layer } from "../api/types";
import { isActivation } from "../network/layer-types";

export interface Placed {
  layer: Layer;
  /** The residual block that it is in. */
  block?: Placed;
  /** Its number among the network's layers of its type, from 1. Null if it is the only one. */
  number: number | null;
  /** All its own settings as text, without the layers that it holds. */
  settings: string;
}

/** A layer that was added has no `before`, and one that was removed no `after`. */
export interface Pair {
  before?: Placed;
  after?: Placed;
  isMoved?: boolean;
}

const COST = { altered: 2, otherActivation: 3, addedOrRemoved: 2 };

/** In reading order, a block before its layers. */
function flattened(layers: Layer[], block?: Placed): Placed[] {
  return layers.flatMap((layer) => {
    const settings = JSON.stringify({ ...layer, layers: undefined });
    const placed = { layer, block, number: null, settings };
    return [placed, ...(layer.type === "residual" ? flattened(layer.layers, placed) : [])];
  });
}

export function numbered(layers: Layer[]) {
  const all = flattened(layers);
  for (const placed of all) {
    const alike = all.filter(({ layer }) => layer.type === placed.layer.type);
    if (alike.length > 1) placed.number = alike.indexOf(placed) + 1;
  }
  return all;
}

function costOfBecoming(before: Placed, after: Placed) {
  const types = [before.layer.type, after.layer.type];
  if (types[0] === types[1]) return before.settings === after.settings ? 0 : COST.altered;
  return types.every(isActivation) ? COST.otherActivation : Infinity;
}

/** The pairing that keeps the order and takes the least editing. Of equals, it pairs early layers. */
function aligned(before: Placed[], after: Placed[]) {
  // What it takes to turn the layers from `b` on into those from `a` on.
  const least = Array.from({ length: before.length + 1 }, () => Array<number>(after.length + 1));
  const ways = (b: number, a: number) => [
    before[b] && after[a] ? costOfBecoming(before[b], after[a]) + least[b + 1][a + 1] : Infinity,
    before[b] ? COST.addedOrRemoved + least[b + 1][a] : Infinity,
    after[a] ? COST.addedOrRemoved + least[b][a + 1] : Infinity,
  ];
  for (let b = before.length; b >= 0; b--) {
    for (let a = after.length; a >= 0; a--)
      least[b][a] = before[b] || after[a] ? Math.min(...ways(b, a)) : 0;
  }

  const pairs: Pair[] = [];
  for (let [b, a] = [0, 0]; before[b] || after[a];) {
    const [becoming, removing] = ways(b, a);
    if (becoming === least[b][a]) pairs.push({ before: before[b++], after: after[a++] });
    else if (removing === least[b][a]) pairs.push({ before: before[b++] });
    else pairs.push({ after: after[a++] });
  }
  return pairs;
}

export function layerPairs(before: Layer[], after: Layer[]): Pair[] {
  const pairs = aligned(numbered(before), numbered(after));
  // What was removed here and added there has been moved.
  for (const gone of pairs.filter((pair) => !pair.after)) {
    const come = pairs.find(
      (pair) => !pair.before && pair.after!.settings === gone.before!.settings,
    );
    if (!come) continue;
    [come.before, come.isMoved] = [gone.before, true];
    pairs.splice(pairs.indexOf(gone), 1);
  }
  // So has what kept its place in the order, but entered or left a block.
  const became = new Map(pairs.map((pair) => [pair.before, pair.after]));
  for (const pair of pairs) {
    if (!pair.before || !pair.after) continue;
    pair.isMoved ||= (pair.before.block && became.get(pair.before.block)) !== pair.after.block;
  }
  return pairs;
}
