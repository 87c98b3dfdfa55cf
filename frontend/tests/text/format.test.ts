import { expect, test } from "vitest";
import { amount, count, duration, figure, percent } from "../../src/text/format";

test.each([
  [0, "0"],
  [0.5, "0.500"],
  [0.0012345, "0.00123"],
  [-12.345, "-12.3"],
  [99.97, "100"],
  [12345.6, "12346"],
  [0.00012345, "1.2e-4"],
  [-3e-9, "-3.0e-9"],
  [2_560_000, "2.6e6"],
])("the figure %d is written %s", (value, written) => expect(figure(value)).toBe(written));

test.each([
  [0, "0:00"],
  [0.1, "0:01"],
  [59.5, "1:00"],
  [605, "10:05"],
])("%d seconds are written %s", (seconds, written) => expect(duration(seconds)).toBe(written));

test("counts and amounts have thousands separators", () => {
  expect([999, 1_700_000].map(count)).toEqual(["999", "1,700,000"]);
  expect([amount(1234.5678), amount(0.1 + 0.2), amount(1234.5, 2)]).toEqual([
    "1,234.57",
    "0.3",
    "1,200",
  ]);
});

test("a share has one decimal", () => {
  expect([0, 2 / 3, 1].map(percent)).toEqual(["0.0%", "66.7%", "100.0%"]);
});
