/** How the groups of a map are pointed at and opened, by mouse, finger or keyboard. */

import type { Sweep } from "../api/types";
import { groupName } from "../compare/naming";
import { cellText, type Cells, type Measure } from "./scores";

export interface Picking {
  sweep: Sweep;
  cells: Cells;
  measure: Measure;
  chosen: number;
  onpoint: (group: number) => void;
  onopen: (group: number) => void;
}

let isFirstTouch = false;

/**
 * The attributes of a group's button, which stands among the others in rows of `columns`.
 * They are one stop for the Tab key. A finger cannot hover, so its first touch only points.
 */
export function pickable(picking: Picking, group: number, columns: number) {
  const { sweep, cells, chosen, onpoint, onopen } = picking;
  const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns };
  return {
    "aria-label": `${groupName(sweep.groups[group].values)}: ${cellText(cells[group])}`,
    "aria-current": group === chosen,
    tabindex: group === chosen ? 0 : -1,
    onfocus: () => onpoint(group),
    onpointermove: ({ pointerType }: PointerEvent) => pointerType !== "touch" && onpoint(group),
    onpointerdown: ({ pointerType }: PointerEvent) =>
      (isFirstTouch = pointerType === "touch" && group !== chosen),
    onclick: ({ detail }: MouseEvent) => (isFirstTouch && detail ? onpoint : onopen)(group),
    onkeydown(event: KeyboardEvent & { currentTarget: HTMLElement }) {
      if (!(event.key in steps)) return;
      event.preventDefault();
      const buttons = event.currentTarget.parentElement!.querySelectorAll("button");
      buttons[group + steps[event.key as keyof typeof steps]]?.focus();
    },
  };
}

/** Of an axis, so that those that are shown have `room` pixels each. */
export const labelStride = (pixelsEach: number, room: number) => Math.ceil(room / pixelsEach);
