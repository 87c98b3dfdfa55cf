import { expect, test } from "vitest";
import { gridFor, lanesFor, steadyOrder } from "../../src/network/layout";
import { range } from "../support";

test.each([2, 3, 10, 40, 258])("%i columns fill any width, with the focus in view", (count) => {
  const wishes = range(1, count).map((n) => ({ least: 60 + (n % 3) * 15, most: 120 }));
  for (const width of [440, 800, 1700]) {
    for (const focus of [0, Math.floor(count / 2), count - 1]) {
      const lanes = lanesFor(wishes, width, focus);
      expect(lanes.flatMap(({ first, last }) => range(first, last))).toEqual(range(0, count - 1));
      expect(lanes.at(-1)!.left + lanes.at(-1)!.width).toBeCloseTo(width);
      expect(lanes.find(({ last }) => last >= focus)!.isFold).toBe(false);
    }
  }
});

test("units stay in their room and never overlap", () => {
  for (const count of range(1, 32)) {
    for (const room of [
      { width: 44, height: 200 },
      { width: 160, height: 420 },
    ]) {
      const { size, width, spots } = gridFor(count, room, { good: 30, largest: 46, mostFiles: 4 });
      expect(width).toBeLessThanOrEqual(room.width);
      expect(spots[0].y - size / 2).toBeGreaterThanOrEqual(0);
      const apart = spots.flatMap((a, at) =>
        spots.slice(0, at).map((b) => Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y))),
      );
      expect(Math.min(...apart)).toBeGreaterThan(size);
    }
  }
});

test("a unit that stays among the most telling keeps its spot", () => {
  expect(steadyOrder([1, 5, 9], [5, 9, 40])).toEqual([40, 5, 9]);
  expect(steadyOrder([], [5, 9])).toEqual([5, 9]);
});
