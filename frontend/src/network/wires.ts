/** The wires between the columns on show. */

import { isDense, stepsOf } from "./columns";
import type { Drawing, DrawnUnit, Placed } from "./drawing.svelte";

/** Beyond this the faintest are left out, which would only be a haze and slow the page down. */
const MOST_WIRES = 800;
const MOST_WIRES_PER_PIXEL = 1.6;

export interface Wire {
  from: { x: number; y: number };
  to: { x: number; y: number };
  /** Of a Linear in a run. */
  weight?: { value: number; column: Placed; unit: number; source: number; sourceKey: string };
  /** From -1 to 1. */
  strength: number;
}

const plain = (from: Wire["from"], to: Wire["to"]): Wire => ({ from, to, strength: 0 });

function wiresInto(column: Placed, before: Placed, drawing: Drawing): Wire[] {
  const starts = drawing.unitsOf(before).map((each) => ({ ...each, x: before.outlet }));
  const ends = drawing.unitsOf(column).map((each) => ({ ...each, x: column.inlet }));
  if (before.shape === "picture") {
    const [{ y }] = before.spots;
    const along = (at: number) => y + 0.8 * before.size * ((at + 0.5) / ends.length - 0.5);
    return ends.map((end, at) => plain({ x: before.outlet, y: along(at) }, end));
  }
  if (!isDense(column))
    return ends.map((end, at) =>
      plain(starts[Math.floor((at * starts.length) / ends.length)], end),
    );

  const weights = drawing.sceneOf(before) && drawing.sceneOf(column, column.key)?.weights;
  if (weights?.[0].length !== starts.length)
    return ends.flatMap((end) => starts.map((start) => plain(start, end)));

  const [levels, flow] = [drawing.levelsOf(before), drawing.flowInto(column)];
  /** The weight or, for an example, what the wire has to do with the step on show. */
  function carried(value: number, from: DrawnUnit, to: DrawnUnit) {
    if (flow?.pass) {
      const [input, gradient] = [flow.pass.input[from.unit]!, flow.pass.gradient[to.unit]];
      return {
        terms: input * value,
        gradients: value * gradient,
        "own gradient": input * gradient,
      }[flow.carries];
    }
    return value * (levels ? Math.sqrt(Math.abs(levels[from.unit])) : 1);
  }
  const wires = ends.flatMap((to) =>
    starts.map((from) => {
      const value = weights[to.index][from.index];
      const weight = { value, column, unit: to.unit, source: from.unit, sourceKey: before.key };
      return { from, to, weight, amount: carried(value, from, to) };
    }),
  );
  // Against at least 1 / √inputs, the size that weights start at, so that growth can be seen.
  const large = flow?.pass
    ? Math.max(1e-30, ...wires.map(({ amount }) => Math.abs(amount)))
    : Math.max(2.5 / Math.sqrt(before.units), ...weights.flat().map(Math.abs)) * (flow ? 6 : 1);
  return wires.map(({ amount, ...wire }) => ({ ...wire, strength: amount / large }));
}

/** Units on both sides of a fold send their wires straight into it. */
function wiresAcrossFold(column: Placed, before: Placed, drawing: Drawing): Wire[] {
  const fold = drawing.lanes.find(({ isFold, first }) => isFold && first > before.first)!;
  return [
    ...before.spots.map(({ y }) => plain({ x: before.outlet, y }, { x: fold.left, y })),
    ...column.spots.map(({ y }) => plain({ x: fold.left + fold.width, y }, { x: column.inlet, y })),
  ];
}

/** A bundle for each column that has units. A wanted wire is in it, however faint. */
export function bundlesOf(drawing: Drawing, isWanted: (wire: Wire) => boolean): Wire[][] {
  const working = drawing.placed.filter((column) => stepsOf(column).length);
  return working.slice(1).map((column, at) => {
    const before = working[at];
    const isCut = drawing.lanes.some(
      ({ isFold, first }) => isFold && first > before.first && first < column.first,
    );
    const wires = (isCut ? wiresAcrossFold : wiresInto)(column, before, drawing);
    const room = MOST_WIRES_PER_PIXEL * (column.inlet - before.outlet);
    const most = Math.floor(
      Math.max(column.count, before.count, Math.min(room, MOST_WIRES / (working.length - 1))),
    );
    if (isCut || wires.length <= Math.max(most, 64)) return wires;
    const rank = (wire: Wire) => (isWanted(wire) ? 2 : Math.abs(wire.strength));
    if (wires[0].weight) return wires.sort((a, b) => rank(a) - rank(b)).slice(-most);
    // An odd step, so that no unit of an even layer is passed over every time.
    const step = Math.ceil(wires.length / most) | 1;
    return wires.filter((_, at) => at % step === 0);
  });
}

/** How far a point is above or below a wire. */
export function distanceTo({ from, to }: Wire, x: number, y: number) {
  // With its handles at the thirds, the curve's height is this polynomial of x.
  const along = (x - from.x) / (to.x - from.x);
  if (along < 0 || along > 1) return Infinity;
  return Math.abs(from.y + (to.y - from.y) * along * along * (3 - 2 * along) - y);
}

export function outlineOf({ from, to }: Pick<Wire, "from" | "to">, pen: CanvasPath) {
  const third = (to.x - from.x) / 3;
  pen.moveTo(from.x, from.y);
  pen.bezierCurveTo(from.x + third, from.y, to.x - third, to.y, to.x, to.y);
}
