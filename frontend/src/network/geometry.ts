/** Where a layer's units are drawn. Every lane uses the same heights, so wires need no measuring. */

// As in the server's `drawn_units`.
const MOST_DRAWN_WHOLE = 10;
const DRAWN_OF_MORE = 8;

/** The distance between two units. */
export const pitch = (width: number) =>
  Math.min(100 / (width > MOST_DRAWN_WHOLE ? DRAWN_OF_MORE + 1 : width), 21);

/** Heights from 0 to 100. A wide layer leaves a gap in the middle, for a count of the rest. */
export function heights(width: number): number[] {
  const isCut = width > MOST_DRAWN_WHOLE;
  const rows = isCut ? DRAWN_OF_MORE + 1 : width;
  const all = Array.from({ length: rows }, (_, row) => 50 + (row - (rows - 1) / 2) * pitch(width));
  return isCut ? all.toSpliced(DRAWN_OF_MORE / 2, 1) : all;
}

/** An SVG path across the square from 0 to 100, from each unit straight on. */
export const straightOn = (width: number) =>
  heights(width)
    .map((top) => `M0 ${top}H100`)
    .join("");
