import type { Tiles } from "../api/types";
import type { Described } from "../text/described";
import type { Notation } from "../text/notation";

export interface Detail {
  title: string;
  lines: string[];
  picture?: { tiles: Tiles; index: number };
  notation?: Notation;
  /** It explains a control, so it waits to see whether the pointer is only passing. */
  isPatient?: boolean;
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

  /** The handlers for an element that has one thing to tell, to the pointer or the keyboard. */
  on(describe: () => Detail | undefined) {
    const show = (event: PointerEvent) => this.show(event, describe);
    return {
      onpointermove: show,
      onpointerleave: this.leave,
      onkeyup: (event: KeyboardEvent) => this.#showOnArrival(event, describe),
      onblur: this.hide,
    };
  }

  /** The attributes for a control that has an explanation, for pointer, keyboard and reader. */
  explain({ label, hint }: Described, notation?: Notation) {
    const describe = () => ({ title: label, lines: hint.split("\n"), notation, isPatient: true });
    return {
      "aria-description": [hint, notation?.torch].filter(Boolean).join(". "),
      onpointerenter: (event: PointerEvent) => !event.buttons && this.show(event, describe),
      // On a button, a touch is a click, and the card would cover what that opens.
      onpointerup: (event: PointerEvent) =>
        event.pointerType === "touch" &&
        !(event.target as Element).closest("button") &&
        this.show(event, describe),
      onpointerleave: this.leave,
      onkeyup: (event: KeyboardEvent) =>
        event.key === "Tab" && this.#showOnArrival(event, describe),
    };
  }

  #showOnArrival({ key, currentTarget }: KeyboardEvent, describe: () => Detail | undefined) {
    if (key !== "Tab" && !key.startsWith("Arrow")) return;
    const { right, bottom } = (currentTarget as Element).getBoundingClientRect();
    [this.at, this.describe] = [{ x: right - 16, y: bottom }, describe];
  }
}

export const hover = new Hover();
