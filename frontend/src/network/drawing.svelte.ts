import { createContext } from "svelte";
import type { LayerScene } from "../api/types";
import { columnsOf, drawnOf, isDense, keysOf, stepsOf, type Column } from "./columns";
import type { Editor } from "./editor.svelte";
import { keyOfPath, nesting } from "./layers";
import { gridFor, lanesFor, steadyOrder, widthNeeded, zoomToFit } from "./layout";
import type { Grid, Lane } from "./layout";
import { appearanceOf, inputNames, unitNames, wishOf, type Appearance } from "./looks";

export const [useDrawing, provideDrawing] = createContext<Drawing>();

export const HEAD = 54;
export const CHIP = 25;
/** The height that each level of blocks takes above the columns, for its skip. */
export const STOREY = 15;
/** Under the units: for the button that opens the rest of a wide layer. */
const UNDER_UNITS = 22;
const LEAST_FOOT = 30;
const MOST_CHIPS_IN_VIEW = 5;
/** Between the units of two columns. Where the columns stand close, the units shrink to leave it. */
const ROOM_FOR_WIRES = 28;
/** Beyond this height, and this many times the width that it needs, the whole picture grows. */
const ROOMY_HEIGHT = 520;
const ROOMY_WIDTH = 2.15;

/** A column with the places of its units, which count from the top left of the picture. */
export interface Placed extends Column, Appearance, Lane, Pick<Grid, "size" | "spots"> {
  /** Where the wires end, and where they start again. */
  inlet: number;
  outlet: number;
}

export interface DrawnUnit {
  /** Its place in the scene's lists. */
  index: number;
  /** Its place in its layer. */
  unit: number;
  x: number;
  y: number;
}

/** The picture of the network: what stands where, and what each unit shows. */
export class Drawing {
  box = $state({ width: 0, height: 0 });
  /** The room on the right for the wires that run into the result. */
  tail = $state(0);
  isEnlarged = $state(false);
  #orders = new Map<string, number[]>();

  constructor(private readonly editor: Editor) {}

  get #inspection() {
    return this.editor.playground.inspection;
  }

  columns = $derived.by(() => {
    const { problem, layers } = this.#inspection;
    const things = new Set(inputNames(this.#inspection)).size || problem.inputs;
    const ends = { inputs: problem.inputs, things, outputs: layers.at(-1)!.outputs };
    return columnsOf(this.editor.playground.spec.layers, ends);
  });

  #appearances = $derived.by(() => {
    const first = this.columns.findIndex(isDense);
    const before = this.columns.slice(0, first).flatMap(({ head, chips }) => [head, ...chips]);
    const isDirect = before.every((each) => !each || each.isOff || each.layer.type === "dropout");
    return this.columns.map((column, at) =>
      appearanceOf(column, this.#inspection, at === first && isDirect),
    );
  });

  #wishesAt(height: number) {
    return this.columns.map((column, at) => wishOf(column, this.#appearances[at], height));
  }

  /** The width at which nothing has to shrink. */
  needed = $derived.by(() => widthNeeded(this.#wishesAt(ROOMY_HEIGHT)) + this.tail);

  zoom = $derived.by(() => {
    const tall = this.box.height / (this.isEnlarged ? 0.72 * ROOMY_HEIGHT : ROOMY_HEIGHT);
    const wide = Math.max(this.isEnlarged ? 1.25 : 1, this.box.width / (ROOMY_WIDTH * this.needed));
    return zoomToFit(this.needed, this.box.width, Math.max(1, Math.min(tall, wide)));
  });
  width = $derived(this.box.width / this.zoom);
  height = $derived(this.box.height / this.zoom);

  /** Where the columns start, below the skips. */
  top = $derived.by(() => STOREY * nesting(this.editor.playground.spec.layers));
  foot = $derived(
    Math.max(
      LEAST_FOOT,
      ...this.columns.map(
        (column) =>
          CHIP * Math.min(column.chips.length + this.flagsOf(column).length, MOST_CHIPS_IN_VIEW) +
          4,
      ),
    ),
  );
  /** The band in which the units stand. */
  band = $derived({
    top: this.top + HEAD,
    height: Math.max(40, this.height - this.top - HEAD - UNDER_UNITS - this.foot),
  });

  lanes = $derived.by(() => {
    const { focus } = this.editor;
    const at = this.columns.findIndex((column) => keysOf(column).includes(focus));
    return lanesFor(this.#wishesAt(this.band.height), this.width - this.tail, at);
  });

  placed = $derived(this.lanes.filter(({ isFold }) => !isFold).map((lane) => this.#place(lane)));

  #place(lane: Lane): Placed {
    const [column, appearance] = [this.columns[lane.first], this.#appearances[lane.first]];
    const { count, look, labelWidth, shape } = appearance;
    const gap = this.lanes[1].left - this.lanes[0].width;
    const isEnd = column.kind === "input" || column.kind === "output";
    const margins = isEnd ? 6 : Math.max(4, ROOM_FOR_WIRES - gap);
    const across = shape === "name" ? Infinity : lane.width - labelWidth - margins;
    const grid = gridFor(count, { width: across, height: this.band.height }, look);
    const width = shape === "name" ? lane.width - 6 : grid.width;
    const spare = shape === "name" ? 6 : lane.width - width - labelWidth;
    const inlet =
      lane.left + spare / 2 + (column.kind === "input" && shape === "tile" ? labelWidth : 0);
    const spots = grid.spots.map(({ x, y }) => ({
      x: inlet + (shape === "name" ? width / 2 : x),
      y: this.band.top + y,
    }));
    return {
      ...column,
      ...appearance,
      ...lane,
      size: grid.size,
      spots,
      inlet,
      outlet: inlet + width,
    };
  }

  /** A missing activation is flagged where it would go, which is before the Linear that lacks it. */
  flagsOf({ key }: Column) {
    const working = this.columns.filter((column) => stepsOf(column).length);
    const at = working.findIndex((column) => column.key === key);
    const next = at < 0 ? undefined : working[at + 1];
    return [
      ...this.editor.warningsAt(key).filter(({ code }) => code !== "no_activation"),
      ...(next ? this.editor.warningsAt(next.key) : []).filter(
        ({ code }) => code === "no_activation",
      ),
    ];
  }

  /** Of one layer of a column, or else of its last, which gives the column's output. */
  sceneOf(column: Column, key = stepsOf(column).at(-1)): LayerScene | undefined {
    const scene = this.editor.scenes.get(key!);
    return scene?.units.length === drawnOf(column) ? scene : undefined;
  }

  /** From the top down. A column in which nothing is on has none. */
  unitsOf(column: Placed): DrawnUnit[] {
    if (!stepsOf(column).length || column.shape === "picture") return [];
    const units = this.sceneOf(column)?.units ?? this.#firstUnits(column);
    const isCut = column.things > column.count;
    const order = isCut ? steadyOrder(this.#orders.get(column.key) ?? [], units) : units;
    this.#orders.set(column.key, order);
    return order.map((unit, at) => ({ index: units.indexOf(unit), unit, ...column.spots[at] }));
  }

  /** For as long as no run says which are the most telling. */
  #firstUnits({ key, count }: Placed) {
    const names = unitNames(key, this.#inspection);
    const distinct = key === "input" ? [...new Set(names)] : [];
    return Array.from({ length: count }, (_, at) =>
      distinct.length ? names.indexOf(distinct[at]) : at,
    );
  }

  /** While an example is followed: the step that the wires into this column take part in now. */
  flowInto({ key }: Column) {
    const { step } = this.editor.playground.walkthrough;
    if (!step || step.phase === "update") return undefined;
    const { phase, layer, through } = step;
    if (through?.place === key) return { pass: through, carries: "gradients" as const };
    if (layer.place !== key || phase === "loss") return { pass: null };
    return {
      pass: layer,
      carries: phase === "forward" ? ("terms" as const) : ("own gradient" as const),
    };
  }

  /** How strongly the picture on show stirs each unit, from -1 to 1. */
  levelsOf(column: Column) {
    const { trace } = this.editor.playground.player.viewer;
    if (!trace || !this.sceneOf(column)) return undefined;
    if (column.kind === "output") return trace.probabilities;
    const key = stepsOf(column).at(-1);
    return trace.layers.find(({ path }) => keyOfPath(path) === key)?.levels;
  }
}
