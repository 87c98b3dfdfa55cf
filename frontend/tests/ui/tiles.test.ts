import { expect, test } from "vitest";
import type { Tiles } from "../../src/api/types";
import { cellsOf, rangeOf } from "../../src/ui/tiles";
import { packed } from "../support";

const TILES = { rows: 1, columns: 2, cells: packed([0, 127, -127, 0]), scales: [2, 5] } as Tiles;

test("each tile has its own signed cells and its own scale", () => {
  expect([...cellsOf(TILES, 1)]).toEqual([-127, 0]);
  expect([rangeOf(TILES, 0), rangeOf(TILES, 1)]).toEqual([
    [0, 2],
    [-5, 0],
  ]);
});
