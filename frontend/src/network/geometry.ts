/** Where a layer's units are drawn. Every lane uses the same heights, so wires need no measuring. */

const MOST_DRAWN_WHOLE = 10;
const DRAWN_OF_MORE = 8;

/** Heights from 0 to 100. A wide layer leaves a gap in the middle, for a count of the rest. */
export function heights(width: number): number[] {
  const isCut = width > MOST_DRAWN_WHOLE;
  const rows = isCut ? DRAWN_OF_MORE + 1 : width;
  const pitch = Math.min(100 / rows, 18);
  const all = Array.from({ length: rows }, (_, row) => 50 + (row - (rows - 1) / 2) * pitch);
  return isCut ? all.toSpliced(DRAWN_OF_MORE / 2, 1) : all;
}

/** An SVG path across the square from 0 to 100: from every unit to every unit, or straight on. */
export function wiring(inputs: number, outputs: number, isDense: boolean) {
  const ends = heights(outputs);
  return heights(inputs)
    .flatMap((from) =>
      (isDense ? ends : [from]).map((to) => `M0 ${from}C50 ${from} 50 ${to} 100 ${to}`),
    )
    .join("");
}
