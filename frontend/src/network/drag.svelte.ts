/**
 * Dragging with pointer events, which serve mouse, pen and touch alike. Nothing moves until the
 * drop, so the gap under the pointer holds still, in nested blocks too.
 */

import type { Layer } from "../api/types";
import type { Landing } from "./drop-target";
import type { Place } from "./layers";

const PIXELS_BEFORE_A_DRAG = 5;

export interface Cargo {
  layer: Layer;
  /** Where it stands in the network. A layer from the palette has no place yet. */
  from?: Place;
}

export type Target = Landing | "bin" | null;

export class Drag {
  cargo = $state.raw<Cargo | null>(null);
  target = $state.raw<Target>(null);
  pointer = $state.raw({ x: 0, y: 0 });
  /** Set by the picture, which knows what stands where. */
  locate: (cargo: Cargo, pointer: { x: number; y: number }) => Landing | null = () => null;

  constructor(private readonly onDrop: (cargo: Cargo, target: Landing | "bin") => void) {}

  grab(down: PointerEvent, cargo: Cargo) {
    if (down.button !== 0 || !down.isPrimary) return;
    const gesture = new AbortController();
    const options = { signal: gesture.signal, capture: true };

    const end = () => {
      gesture.abort();
      this.cargo = this.target = null;
    };
    const follow = (event: PointerEvent) => {
      this.pointer = { x: event.clientX, y: event.clientY };
      const distance = Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY);
      if (!this.cargo && distance > PIXELS_BEFORE_A_DRAG) {
        this.cargo = cargo;
        // A width that is being typed is committed before the layers change places.
        (document.activeElement as HTMLElement | null)?.blur();
      }
      if (this.cargo) this.target = this.#findTarget();
    };
    const drop = () => {
      if (this.cargo) swallowNextClick();
      if (this.target) this.onDrop(cargo, this.target);
      end();
    };
    addEventListener("pointermove", follow, options);
    addEventListener("pointerup", drop, options);
    addEventListener("pointercancel", end, options);
    addEventListener("keydown", (event) => event.key === "Escape" && end(), options);
  }

  #findTarget(): Target {
    const under = document.elementFromPoint(this.pointer.x, this.pointer.y);
    if (this.cargo!.from && under?.closest("[data-bin]")) return "bin";
    return under?.closest("[data-stage]") ? this.locate(this.cargo!, this.pointer) : null;
  }
}

/** A drag that ends on the button where it began must not press it. */
function swallowNextClick() {
  const swallow = (event: Event) => (event.stopPropagation(), event.preventDefault());
  addEventListener("click", swallow, { capture: true });
  setTimeout(() => removeEventListener("click", swallow, { capture: true }));
}
