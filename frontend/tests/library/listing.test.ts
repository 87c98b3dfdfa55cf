import { expect, test } from "vitest";
import type { Damaged, Run } from "../../src/api/types";
import { runBefore, withRunOnShow, type Listed } from "../../src/library/listing";

const run = (minute: number, owner = "") =>
  ({ id: String(minute), owner, created: new Date(60_000 * minute).toISOString() }) as Run;
const damaged = { id: "damaged", status: "damaged" } as Damaged;
const ids = (runs: Listed[]) => runs.map(({ id }) => id).join(" ");

test.each([
  [run(9), "9 6 damaged 2"],
  [run(4), "6 damaged 4 2"],
  [run(1), "6 damaged 2 1"],
  [run(6), "6 damaged 2"],
  [undefined, "6 damaged 2"],
])("the run on show is listed once, by its date", (shown, listed) =>
  expect(ids(withRunOnShow([run(6), damaged, run(2)], shown))).toBe(listed),
);

test.each([
  ["an edit follows the edit before", 5, "4"],
  ["or the kept run that it was made from", 7, "6"],
  ["a kept run follows the kept run before", 6, "2"],
  ["or else the edit before", 2, "1"],
  ["another person's run is passed over", 4, "2"],
  ["the first follows none", 1, undefined],
])("%s", (_, minute, before) => {
  const kept = [run(6), damaged, run(2)];
  const leftovers = [run(7), run(5), run(4), run(3, "member"), run(1)];
  expect(runBefore(run(minute), kept, leftovers)?.id).toBe(before);
});
