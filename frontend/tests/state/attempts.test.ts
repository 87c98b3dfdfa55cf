import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Refused } from "../../src/api/client";
import { Action, asAnswer, Attempts } from "../../src/state/attempts.svelte";
import { text, verbatim } from "../../src/text";

const cut = new TypeError("Failed to fetch");
const refusal = (status: number, detail = "No.") =>
  new Refused({ detail, detail_coded: verbatim(detail), complaints: [] }, status);

function failingWith(error: unknown) {
  const request = vi.fn<() => Promise<string>>().mockRejectedValue(error);
  const attempts: Attempts = new Attempts(() => attempts.make(request()));
  attempts.again();
  return { request, attempts };
}

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

test("a server that is away is asked each second until it answers", async () => {
  const { request, attempts } = failingWith(cut);
  await vi.advanceTimersByTimeAsync(5500);
  expect([request.mock.calls.length, attempts.problem]).toEqual([6, text.unreachable]);
  request.mockResolvedValue("here");
  await vi.advanceTimersByTimeAsync(60_000);
  expect([request.mock.calls.length, attempts.problem]).toEqual([7, null]);
});

test.each([
  [429, 8], // After 0, 1, 3, 7, 15, 31, 61 and 91 seconds.
  [409, 1],
])("a refusal with status %d is met with %d requests in 100 seconds", async (status, requests) => {
  const { request, attempts } = failingWith(refusal(status));
  await vi.advanceTimersByTimeAsync(100_000);
  expect([request.mock.calls.length, attempts.problem]).toEqual([requests, "No."]);
});

test("a proxy's refusal with no words is still a problem", async () => {
  const { attempts } = failingWith(refusal(502, ""));
  await vi.advanceTimersByTimeAsync(0);
  expect(attempts.problem).toBe(text.unreachable);
});

test("a view that went away with a request under way asks no more", async () => {
  const { request, attempts } = failingWith(cut);
  attempts.close();
  await vi.advanceTimersByTimeAsync(10_000);
  expect(request).toHaveBeenCalledOnce();
});

test("only a lasting refusal is an answer", () => {
  expect(asAnswer(refusal(422))).toBe("No.");
  for (const error of [cut, refusal(503)]) expect(() => asAnswer(error)).toThrow(error);
});

test("an action is repeated only when asked, and only where that can help", async () => {
  const action = new Action();
  const act = vi.fn().mockRejectedValueOnce(cut).mockRejectedValueOnce(refusal(404));
  await action.run(act);
  await vi.advanceTimersByTimeAsync(10_000);
  expect([act.mock.calls.length, action.problem]).toEqual([1, text.unreachable]);
  await action.again!();
  expect([action.problem, action.again]).toEqual(["No.", null]);
  await action.run(act);
  expect(action.problem).toBeNull();
});
