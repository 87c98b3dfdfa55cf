import { expect, test } from "vitest";
import { History } from "../../src/state/history.svelte";
import { range } from "../support";

function undone<T>(history: History<T>) {
  const seen = [history.current];
  while (history.canUndo) seen.push((history.undo(), history.current));
  return seen;
}

test("undo and redo walk the steps, and stop at the ends", () => {
  const history = new History("a");
  for (const step of "bc") history.push(step);
  expect(undone(history)).toEqual(["c", "b", "a"]);
  history.undo();
  const redone = range(1, 3).map(() => (history.redo(), history.current));
  expect([redone, history.canRedo]).toEqual([["b", "c", "c"], false]);
});

test("a change after an undo drops what was undone", () => {
  const history = new History("a");
  history.push("b");
  history.undo();
  history.push("c");
  expect(history.canRedo).toBe(false);
  expect(undone(history)).toEqual(["c", "a"]);
});

test("the changes of one gesture undo as one", () => {
  const [history, pull, otherPull] = [new History(0), {}, {}];
  for (const value of [1, 2, 3]) history.push(value, pull);
  for (const value of [4, 5]) history.push(value, otherPull);
  expect(undone(history)).toEqual([5, 3, 0]);
});

test("a gesture that goes on after an undo is a new step", () => {
  const [history, pull] = [new History(0), {}];
  history.push(1, pull);
  history.undo();
  history.push(2, pull);
  expect(undone(history)).toEqual([2, 0]);
});

test("the last 200 steps can be undone", () => {
  const history = new History(0);
  for (const value of range(1, 500)) history.push(value);
  expect(undone(history)).toEqual(range(300, 500).reverse());
});
