/**
 * Dragging with pointer events, which serve mouse, pen and touch alike. Nothing moves until the
 * drop, so the gap under the pointer holds still, in nested blocks too.
 */

import type { Layer } from "../api/types";
import { isWithin, placeOf, type Place } from "./layers";

const PIXELS_BEFORE_A_DRAG = 5;
const SCROLL_EDGE = 48;
const SCROLL_STEP = 12;

export interface Cargo {
  layer: Layer;
  /** Where it stands in the network. A layer from the palette has no place yet. */
  from?: Place;
}

export type Target = Place | "bin" | null;

export class Drag {
  cargo = $state.raw<Cargo | null>(null);
  target = $state.raw<Target>(null);
  pointer = $state.raw({ x: 0, y: 0 });

  constructor(private readonly onDrop: (cargo: Cargo, target: Place | "bin") => void) {}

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
        this.#scrollNearEdges();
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
    const { x, y } = this.pointer;
    const from = this.cargo!.from;
    const under = document.elementFromPoint(x, y);
    if (from && under?.closest("[data-bin]")) return "bin";

    let zone = under?.closest<HTMLElement>("[data-zone]");
    // A block cannot go inside itself.
    while (zone && from && isWithin(placeOf(zone.dataset.zone!), from)) {
      zone = zone.parentElement!.closest<HTMLElement>("[data-zone]");
    }
    if (!zone) return null;
    const members = zone.querySelectorAll(`[data-member-of="${zone.dataset.zone}"]`);
    const passed = [...members].filter((member) => {
      const { left, right } = member.getBoundingClientRect();
      return (left + right) / 2 < x;
    });
    return [...placeOf(zone.dataset.zone!), passed.length];
  }

  #scrollNearEdges() {
    if (!this.cargo) return;
    const stage = document.querySelector('[data-zone=""]')!;
    const { left, right } = stage.getBoundingClientRect();
    const { x } = this.pointer;
    const direction = Number(x > right - SCROLL_EDGE) - Number(x < left + SCROLL_EDGE);
    if (direction && Array.isArray(this.target)) {
      stage.scrollLeft += direction * SCROLL_STEP;
      this.target = this.#findTarget();
    }
    requestAnimationFrame(() => this.#scrollNearEdges());
  }
}

/** A drag that ends on the button where it began must not press it. */
function swallowNextClick() {
  const swallow = (event: Event) => event.stopPropagation();
  addEventListener("click", swallow, { capture: true });
  setTimeout(() => removeEventListener("click", swallow, { capture: true }));
}
