/** Follows a sweep. One of many groups is fetched whole only when its status changes. */

import { api } from "../api/client";
import type { Axis, Sweep } from "../api/types";
import type { Cells } from "./scores";

/** More than this are too many curves to tell apart. */
const MOST_CURVES = 16;

export const isSmall = ({ groups }: Sweep) => groups.length <= MOST_CURVES;

export interface Followed {
  sweep: Sweep;
  axes: Axis[];
  cells: Cells;
  cursor: string;
}

export function following(id: string) {
  let known: Followed | undefined;

  // In this order, so that an ended sweep is never shown with unfinished cells.
  return async (): Promise<Followed> => {
    let sweep = known && !isSmall(known.sweep) ? known.sweep : await api.sweep(id);
    let map = await api.sweepMap(id, known?.cursor);
    if (map.status !== sweep.status) {
      sweep = await api.sweep(id);
      map = await api.sweepMap(id, known?.cursor);
    }
    const cells = [...(known?.cells ?? [])];
    for (const cell of map.cells) cells[cell.group] = cell;
    return (known = { ...map, sweep: { ...sweep, progress: map.progress }, cells });
  };
}
