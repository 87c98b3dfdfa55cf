import { expect, test } from "vitest";
import * as ladders from "../../src/controls/ladders";

const { around, ...lists } = ladders;

// The − and + buttons take the first value on their side.
test.each(Object.entries(lists))("%s rises, in values that are short to write", (_, values) => {
  expect(values).toEqual([...new Set(values)].sort((a, b) => a - b));
  expect(values).toEqual(values.map((value) => +value.toPrecision(6)));
});

test("units go by ones, then by halves of each doubling", () => {
  expect(ladders.UNITS.slice(0, 13)).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 12, 16, 24, 32, 48]);
});

test("a seed steps by one, and not below its least", () => {
  expect([around(5), around(0), around(1, 1)]).toEqual([[4, 6], [1], [2]]);
});
