import { expect, test } from "vitest";
import { ticksOf } from "../../src/result/ticks";

test.each<[[number, number], string]>([
  [[-6, 6], "-4 -2 0 2 4"],
  [[-5000, 62000], "0 20K 40K 60K"],
  [[1.2e6, 1.21e6], "1.202M 1.204M 1.206M 1.208M"],
  [[1990, 2021], "2,000 2,010 2,020"],
  [[0, 3e-6], "5e-7 1e-6 1.5e-6 2e-6 2.5e-6"],
])("the axis %j reads %s", (range, labels) => {
  expect(
    ticksOf(range)
      .map(({ label }) => label)
      .join(" "),
  ).toBe(labels);
});

test("long labels on a short axis are fewer", () => {
  expect(ticksOf([1.2e6, 1.21e6], 150).map(({ label }) => label)).toEqual(["1.205M"]);
});
