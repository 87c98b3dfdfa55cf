/** Follows a sweep. One of many groups is fetched whole only when its status changes. */

import { api } from "../api/client";
import type { Axis, Band, Sweep } from "../api/types";
import type { Cells } from "./scores";

/** More than this are too many curves to tell apart. */
const MOST_BANDS = 16;

export interface Followed {
  sweep: Sweep;
  bands: Band[] | null;
  axes: Axis[];
  cells: Cells;
  cursor: string;
}

export function following(id: string) {
  let known: Followed | undefined;

  // In this order, so that an ended sweep is never shown with unfinished cells or curves.
  return async (): Promise<Followed> => {
    let sweep = known && !known.bands ? known.sweep : await api.sweep(id);
    let map = await api.sweepMap(id, known?.cursor);
    if (map.status !== sweep.status) {
      sweep = await api.sweep(id);
      map = await api.sweepMap(id, known?.cursor);
    }
    const bands = sweep.groups.length <= MOST_BANDS ? await api.sweepCurves(id) : null;
    const cells = [...(known?.cells ?? [])];
    for (const cell of map.cells) cells[cell.group] = cell;
    return (known = { ...map, sweep: { ...sweep, progress: map.progress }, bands, cells });
  };
}
