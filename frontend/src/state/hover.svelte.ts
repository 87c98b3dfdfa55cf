import type { Tiles } from "../api/types";

export interface Detail {
  title: string;
  lines: string[];
  picture?: { tiles: Tiles; index: number };
}

/** What the pointer rests on. It is a function, so that the card stays live as the network learns. */
class Hover {
  describe = $state.raw<(() => Detail | undefined) | null>(null);
  at = $state.raw({ x: 0, y: 0 });

  show(event: PointerEvent, describe: () => Detail | undefined) {
    this.at = { x: event.clientX, y: event.clientY };
    this.describe = describe;
  }

  hide = () => void (this.describe = null);

  /** A finger leaves as soon as it has touched, so its card stays until the next touch. */
  leave = (event: PointerEvent) => event.pointerType !== "touch" && this.hide();

  /** The handlers for an element that has one thing to tell. */
  on(describe: () => Detail | undefined) {
    const show = (event: PointerEvent) => this.show(event, describe);
    return { onpointermove: show, onpointerdown: show, onpointerleave: this.leave };
  }
}

export const hover = new Hover();
