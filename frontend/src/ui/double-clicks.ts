/** When a click opens or closes a dialog, the rest of a double click is not meant for what appears. */

/** A pointer event carries no count of clicks, so these say what a second press is. */
const SOON_MS = 500;
const NEAR_PX = 16;

export function guardDoubleClicks() {
  let last: PointerEvent | undefined;
  let meantFor: Element | null = null;
  let isElsewhere = false;
  let isRepeat = false;

  function onpress(event: PointerEvent) {
    const dialog = (event.target as Element).closest("dialog");
    isElsewhere = dialog !== meantFor;
    isRepeat =
      last !== undefined &&
      event.timeStamp - last.timeStamp < SOON_MS &&
      Math.hypot(event.x - last.x, event.y - last.y) < NEAR_PX;
    last = event;
    if (!isRepeat) meantFor = dialog;
    else if (isElsewhere) event.stopPropagation();
  }

  /** The count is 0 for a key, and follows the system's own pace of a double click. */
  function onclick(event: MouseEvent) {
    if (!isElsewhere || event.detail < (isRepeat ? 1 : 2)) return;
    event.stopPropagation();
    event.preventDefault();
  }

  addEventListener("pointerdown", onpress, true);
  for (const type of ["mousedown", "click", "dblclick"] as const) {
    addEventListener(type, onclick, true);
  }
}
