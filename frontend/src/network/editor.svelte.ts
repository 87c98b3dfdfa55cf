import { createContext, tick } from "svelte";
import type { Layer, LayerShape, LayerType } from "../api/types";
import type { Playground } from "../state/playground.svelte";
import { same } from "../state/same";
import { Drag } from "./drag.svelte";
import { newLayer } from "./layer-types";
import * as tree from "./layers";
import type { Place } from "./layers";

export const [useEditor, provideEditor] = createContext<Editor>();

/** What the parts of the network picture can ask and do. A `key` is a place joined by dots. */
export class Editor {
  readonly drag = new Drag(({ layer, from }, target) => {
    if (target === "bin") this.remove(from!);
    else if (from) this.#set(tree.move(this.#layers, from, target).layers);
    else this.#set(tree.insert(this.#layers, target, layer));
  });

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

  async append(type: LayerType) {
    // An embedding is for the inputs, so it goes first.
    const place = [type === "periodic" ? 0 : this.#layers.length];
    this.#set(tree.insert(this.#layers, place, this.fresh(type)));
    (await handleAt(place))?.scrollIntoView({ block: "nearest", inline: "center" });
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
      const neighbour =
        (await handleAt(place)) ?? (await handleAt(place.with(-1, place.at(-1)! - 1)));
      (neighbour ?? document.querySelector<HTMLElement>("[data-bin] button"))?.focus();
    } else if (event.key === "ArrowLeft" || event.key === "ArrowRight") {
      event.preventDefault();
      const gap = tree.nextGap(this.#layers, place, event.key === "ArrowLeft" ? -1 : 1);
      if (!gap) return;
      const moved = tree.move(this.#layers, place, gap);
      this.#set(moved.layers);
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
  sceneOf(key: string, unitsDrawn: number) {
    const scene = this.#scenes.get(key);
    return scene?.units.length === unitsDrawn ? scene : undefined;
  }

  #scenes = $derived.by(() => {
    const { player, inspection, refusal, spec } = this.playground;
    const trained = player.live?.run.spec;
    const isStale = (inspection.large || refusal) && !same(trained?.layers, spec.layers);
    const layers = isStale ? [] : (player.viewer.scene?.layers ?? []);
    return new Map(layers.map((layer) => [tree.keyOfPath(layer.path), layer]));
  });

  levelsOf(key: string) {
    const { trace } = this.playground.player.viewer;
    return trace?.layers.find(({ path }) => tree.keyOfPath(path) === key)?.levels;
  }

  warningsAt(key: string) {
    const { refusal, inspection } = this.playground;
    return refusal ? [] : inspection.warnings.filter(({ path }) => tree.keyOfPath(path) === key);
  }

  isRefused(key: string) {
    return this.playground.refusal?.complaints.some(({ path }) => tree.keyOfPath(path) === key);
  }

  /** Whether the doctor points at it. */
  isSuspect(key: string) {
    const path = this.playground.doctor.finding?.path;
    return Boolean(path && tree.keyOfPath(path) === key);
  }

  isGap(place: Place) {
    return Array.isArray(this.drag.target) && this.drag.target.join() === place.join();
  }

  #set(layers: Layer[]) {
    this.playground.edit({ layers });
  }
}

async function handleAt(place: Place) {
  await tick();
  return document.querySelector<HTMLElement>(`[data-handle="${place.join(".")}"]`);
}
