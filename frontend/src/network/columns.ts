/** A network as the picture reads it: a column for each Linear, with what follows it as chips. */

import type { Layer } from "../api/types";
import { isChip, widthAfter, type Place } from "./layers";

// As in the server's `telling_units.py`.
const MOST_DRAWN_WHOLE = 32;
const DRAWN_OF_MORE = 16;

export interface Member {
  layer: Layer;
  place: Place;
  key: string;
  /** It is switched off, or a block around it is. */
  isOff: boolean;
}

export interface Column {
  /** A `sum` ends a residual block. A `bare` column holds chips that follow no other, or nothing. */
  kind: "input" | "linear" | "periodic" | "sum" | "bare" | "output";
  key: string;
  head?: Member;
  chips: Member[];
  /** The gap in the layers on its left. */
  before: Place;
  /** The gap in front of its chips. */
  firstChip: Place;
  units: number;
  /** How many there are to draw. A table's input has one for each of its columns. */
  things: number;
  /** Of a sum: the index of the first column of its block. */
  skipsFrom?: number;
}

export interface Ends {
  inputs: number;
  things: number;
  outputs: number;
}

export const drawnOf = ({ things }: Column) => (things > MOST_DRAWN_WHOLE ? DRAWN_OF_MORE : things);

export const keysOf = ({ key, chips }: Column) => [key, ...chips.map((chip) => chip.key)];

/** The keys of its layers that are on, in the order in which they work. */
export const stepsOf = ({ key, kind, head, chips }: Column) => [
  ...(kind === "input" || kind === "output" || head?.isOff === false ? [key] : []),
  ...chips.filter(({ isOff }) => !isOff).map((chip) => chip.key),
];

/** Whether each of its units is wired to each of the column before. */
export const isDense = ({ kind, head }: Column) =>
  kind === "output" || (kind === "linear" && !head!.isOff);

export function columnsOf(layers: Layer[], ends: Ends): Column[] {
  const blank = (kind: Column["kind"], key: string, gap: Place) =>
    ({ kind, key, chips: [], before: gap, firstChip: gap }) satisfies Partial<Column>;
  const columns: Column[] = [
    { ...blank("input", "input", [0]), units: ends.inputs, things: ends.things },
  ];

  function add(column: Omit<Column, "units" | "things">, newUnits?: number) {
    const { units, things } = columns.at(-1)!;
    columns.push({ ...column, units: newUnits ?? units, things: newUnits ?? things });
  }

  function read(list: Layer[], block: Place, isSkipped: boolean) {
    if (!list.length || (block.length && isChip(list[0])))
      add(blank("bare", `in ${block.join(".")}`, [...block, 0]));
    list.forEach((layer, index) => {
      const place = [...block, index];
      const head = { layer, place, key: place.join("."), isOff: isSkipped || !layer.enabled };
      const own = { key: head.key, head, chips: [], firstChip: [...block, index + 1] };
      if (isChip(layer)) {
        columns.at(-1)!.chips.push(head);
      } else if (layer.type === "residual") {
        const skipsFrom = columns.length;
        read(layer.layers, place, head.isOff);
        add({ ...own, kind: "sum", before: [...place, layer.layers.length], skipsFrom });
      } else {
        const units = head.isOff ? undefined : widthAfter([layer], columns.at(-1)!.units);
        add({ ...own, kind: layer.type as "linear" | "periodic", before: place }, units);
      }
    });
  }

  read(layers, [], false);
  add(blank("output", "output", [layers.length]), ends.outputs);
  return columns;
}
