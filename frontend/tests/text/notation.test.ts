import { expect, test } from "vitest";
import { notation, type Notation } from "../../src/text/notation";

const notes = (group: object): Notation[] =>
  "formula" in group ? [group as Notation] : Object.values(group).flatMap(notes);

/** What is left of the brackets once every pair is taken out. */
function unpaired(written: string): string {
  const brackets = written.replace(/[^()[\]⌊⌋|‖]/g, "");
  const fewer = brackets.replace(/\(\)|\[\]|⌊⌋|\|\||‖‖/g, "");
  return fewer === brackets ? brackets : unpaired(fewer);
}

test("a missing bracket is noticed", () => expect(unpaired("√(6 / (in + out)")).toBe("("));

test.each(notes(notation))("$torch has paired brackets", ({ formula, torch = "" }) => {
  expect([unpaired(formula), unpaired(torch)]).toEqual(["", ""]);
});
