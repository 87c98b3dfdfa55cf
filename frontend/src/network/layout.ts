/** Where the columns and their units stand. All is in the picture's own pixels, before its zoom. */

const LEAST_ZOOM = 0.8;
const LEAST_GAP = 10;
const FOLD_WIDTH = 30;
/** Of the room that is to spare, the wires keep at least this share. */
const WIRES_SHARE = 0.5;

export interface Wish {
  least: number;
  most: number;
}

/** One column, or several that are folded away, from `first` to `last`. */
export interface Lane {
  first: number;
  last: number;
  isFold: boolean;
  left: number;
  width: number;
}

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

export const widthNeeded = (wishes: Wish[]) =>
  sum(wishes.map(({ least }) => least + LEAST_GAP)) - LEAST_GAP;

export const zoomToFit = (needed: number, width: number, wanted: number) =>
  Math.max(LEAST_ZOOM, Math.min(wanted, width / needed));

/** The two ends always show. Between them, as many columns around `focus` as fit. */
function fold(wishes: Wish[], width: number, focus: number) {
  const end = wishes.length - 1;
  const own = (index: number) => ({ first: index, last: index, isFold: false, ...wishes[index] });
  const folded = (first: number, last: number) =>
    first > last ? [] : [{ first, last, isFold: true, least: FOLD_WIDTH, most: FOLD_WIDTH }];
  const showing = (from: number, to: number) => [
    own(0),
    ...folded(1, from - 1),
    ...Array.from({ length: to - from + 1 }, (_, n) => own(from + n)),
    ...folded(to + 1, end - 1),
    own(end),
  ];
  const fits = (from: number, to: number) => widthNeeded(showing(from, to)) <= width + 0.5;
  if (end < 2 || fits(1, end - 1)) return showing(1, end - 1);

  let from = Math.max(1, Math.min(focus, end - 1));
  let to = from;
  for (let shown = 0; shown < to - from + 1;) {
    shown = to - from + 1;
    if (to < end - 1 && fits(from, to + 1)) to++;
    if (from > 1 && fits(from - 1, to)) from--;
  }
  return showing(from, to);
}

export function lanesFor(wishes: Wish[], width: number, focus: number): Lane[] {
  const shown = fold(wishes, width, focus);
  const spare = Math.max(0, width - widthNeeded(shown));
  const wanted = sum(shown.map(({ least, most }) => most - least));
  const granted = Math.min(1, ((1 - WIRES_SHARE) * spare) / (wanted || 1));
  const gap = LEAST_GAP + (spare - granted * wanted) / (shown.length - 1);
  let next = 0;
  return shown.map(({ first, last, isFold, least, most }) => {
    const lane = { first, last, isFold, left: next, width: least + granted * (most - least) };
    next += lane.width + gap;
    return lane;
  });
}

export interface Look {
  /** A unit smaller than this is worth another file of units. */
  good: number;
  largest: number;
  mostFiles: number;
}

export interface Grid {
  size: number;
  width: number;
  /** The middle of each unit, from the top left of the grid's room. */
  spots: { x: number; y: number }[];
}

/** Units in files that are staggered like bricks, so that each has a height of its own for wires. */
export function gridFor(count: number, room: { width: number; height: number }, look: Look): Grid {
  const choices = Array.from({ length: Math.min(look.mostFiles, count) }, (_, n) => {
    const files = n + 1;
    const pitch = room.height / (count + files - 1);
    const space = Math.min(4, 0.14 * files * pitch);
    const size = Math.min(look.largest, files * pitch - space, room.width / files - 2);
    return { files, size, pitch: Math.min(pitch, (1.45 * size) / files) };
  });
  const { files, size, pitch } =
    choices.find(({ size }) => size >= look.good) ??
    choices.reduce((best, each) => (each.size > best.size ? each : best));
  const spots = Array.from({ length: count }, (_, at) => ({
    x: (at % files) * (size + 2) + size / 2,
    y: room.height / 2 + (at - (count - 1) / 2) * pitch,
  }));
  return { size, width: files * (size + 2) - 2, spots };
}

/** The units in the order of their spots. One that was drawn before keeps its spot. */
export function steadyOrder(before: number[], units: number[]) {
  if (before.length !== units.length) return units;
  const newcomers = units.filter((unit) => !before.includes(unit));
  return before.map((unit) => (units.includes(unit) ? unit : newcomers.shift()!));
}
