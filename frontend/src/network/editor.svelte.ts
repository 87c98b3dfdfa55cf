import { createContext, tick } from "svelte";
import type { Layer, LayerShape, LayerType } from "../api/types";
import type { Playground } from "../state/playground.svelte";
import { same } from "../state/same";
import type { Member } from "./columns";
import { Drag } from "./drag.svelte";
import { newLayer } from "./layer-types";
import * as tree from "./layers";
import type { Place } from "./layers";

export const [useEditor, provideEditor] = createContext<Editor>();

const DIRECTIONS: Record<string, -1 | 1> = {
  ArrowLeft: -1,
  ArrowUp: -1,
  ArrowRight: 1,
  ArrowDown: 1,
};

/** What the parts of the network picture can ask and do. A `key` is a place joined by dots. */
export class Editor {
  readonly drag = new Drag(({ layer, from }, target) => {
    if (target === "bin") return this.remove(from!);
    const { place, swaps } = target;
    if (from) this.#put(tree.move(this.#layers, from, place));
    else
      this.#put({
        layers: (swaps ? tree.replace : tree.insert)(this.#layers, place, layer),
        place,
      });
  });
  /** The key of the layer that stays in view when a deep network is folded. */
  focus = $state("");
  /** The unit whose panel is open, by the key of its column, and its chosen weight. Null is its bias. */
  opened = $state.raw<{ column: string; unit: number; source?: number | null } | null>(null);
  /** The key of the column whose units are all on show. */
  gallery = $state<string | null>(null);

  constructor(readonly playground: Playground) {}

  get #layers() {
    return this.playground.spec.layers;
  }

  /** A new Linear is as wide as the last one, which is also what a residual block wants. */
  fresh(type: LayerType) {
    const { picture, numbers } = this.playground.inspection.problem;
    const layer = newLayer(type, tree.widthAfter(this.#layers, picture ? 128 : 8));
    return layer.type === "periodic" ? { ...layer, columns: numbers || null } : layer;
  }

  append(type: LayerType) {
    // An embedding is for the inputs, so it goes first.
    const place = [type === "periodic" ? 0 : this.#layers.length];
    this.#put({ layers: tree.insert(this.#layers, place, this.fresh(type)), place });
  }

  grab(event: PointerEvent, { layer, place }: Member) {
    const isOnControl = (event.target as Element).closest("[data-no-drag]");
    if (!isOnControl && this.playground.shows("layers"))
      this.drag.grab(event, { layer, from: place });
  }

  change(place: Place, changes: Partial<Layer>) {
    const before = tree.layerAt(this.#layers, place);
    // Another type does not take over the settings of this one.
    const type = changes.type ?? before.type;
    const layer = { ...(type === before.type ? before : newLayer(type)), ...changes } as Layer;
    this.#set(tree.replace(this.#layers, place, layer));
  }

  remove(place: Place) {
    this.#set(tree.remove(this.#layers, place));
  }

  /** The keyboard's way to drag. The focus stays with the layer, or passes to a neighbour. */
  async press(event: KeyboardEvent, place: Place) {
    if (!this.playground.shows("layers")) return;
    if (event.key === "Delete" || event.key === "Backspace") {
      event.preventDefault();
      this.remove(place);
      const neighbour = (await handleAt(place)) ?? (await handleAt(tree.shifted(place, -1)));
      (neighbour ?? document.querySelector<HTMLElement>("[data-bin] button"))?.focus();
    } else if (event.key in DIRECTIONS) {
      event.preventDefault();
      const moved = tree.nudge(this.#layers, place, DIRECTIONS[event.key]);
      this.#put(moved);
      (await handleAt(moved.place))?.focus();
    }
  }

  shapeOf(key: string): LayerShape | undefined {
    if (this.playground.refusal) return undefined;
    const all = (shapes: LayerShape[]): LayerShape[] =>
      shapes.flatMap((shape) => [shape, ...all(shape.layers)]);
    return all(this.playground.inspection.layers).find(({ path }) => tree.keyOfPath(path) === key);
  }

  /** Of the run on show. On small data the picture before an edit stays for the moment it takes. */
  scenes = $derived.by(() => {
    const { player, inspection, refusal, spec } = this.playground;
    const trained = player.live?.run.spec;
    const isStale = (inspection.large || refusal) && !same(trained?.layers, spec.layers);
    const layers = isStale ? [] : (player.viewer.scene?.layers ?? []);
    return new Map(layers.map((layer) => [tree.keyOfPath(layer.path), layer]));
  });

  warningsAt(key: string) {
    const { refusal, inspection } = this.playground;
    return refusal ? [] : inspection.warnings.filter(({ path }) => tree.keyOfPath(path) === key);
  }

  isRefused(key: string) {
    return this.playground.refusal?.complaints.some(({ path }) => tree.keyOfPath(path) === key);
  }

  /** Whether the example that is being followed has just reached it. */
  isReached(key: string) {
    const { step } = this.playground.walkthrough;
    return step?.phase !== "update" && step?.layer.place === key;
  }

  /** Whether the doctor points at it. */
  isSuspect(key: string) {
    const path = this.playground.doctor.finding?.path;
    return Boolean(path && tree.keyOfPath(path) === key);
  }

  #put({ layers, place }: { layers: Layer[]; place: Place }) {
    this.focus = place.join(".");
    this.#set(layers);
  }

  #set(layers: Layer[]) {
    this.playground.edit({ layers });
  }
}

async function handleAt(place: Place) {
  await tick();
  return document.querySelector<HTMLElement>(`[data-handle="${place.join(".")}"]`);
}
