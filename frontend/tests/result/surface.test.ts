import { expect, test } from "vitest";
import type { Surface } from "../../src/api/types";
import { classColour } from "../../src/result/colours";
import { surfacePixels } from "../../src/result/surface";
import { packed, range } from "../support";

/** The RGBA of each pixel, for the cells of a surface's four corners. */
function painted(corners: number[][], size: number) {
  const surface = { side: 2, channels: corners[0].length, cells: packed(corners.flat()) };
  const pixels = surfacePixels(surface as Surface, size);
  return range(0, size * size - 1).map((at) => [...pixels.slice(4 * at, 4 * at + 4)]);
}

const shade = (label: number, lead: number) => [...classColour(label), Math.round(127.5 * lead)];

test("two classes: the colour changes at one half, and deepens away from it", () => {
  // From left to right the pixels' middles have the probabilities 1/8, 3/8, 5/8 and 7/8.
  const row = [shade(0, 0.75), shade(0, 0.25), shade(1, 0.25), shade(1, 0.75)];
  expect(painted([[0], [255], [0], [255]], 4)).toEqual([...row, ...row, ...row, ...row]);
});

test("the first row of cells is the top of the picture", () => {
  const [top, bottom] = [shade(1, 0.5), shade(0, 0.5)];
  expect(painted([[255], [255], [0], [0]], 2)).toEqual([top, top, bottom, bottom]);
});

test.each([
  [[153, 51, 51], 0, 0.4],
  [[51, 51, 153], 2, 0.4],
  [[0, 204, 51], 1, 0.6],
  [[102, 51, 102], 0, 0],
])("of %j class %i shows, as deep as its lead of %d", (cell, label, lead) => {
  const [pixel] = painted([cell, cell, cell, cell], 1);
  expect(pixel.slice(0, 3)).toEqual(classColour(label));
  expect(Math.abs(pixel[3] - 127.5 * lead)).toBeLessThanOrEqual(0.5);
});
