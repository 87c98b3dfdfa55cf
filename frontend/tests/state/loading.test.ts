import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Loading } from "../../src/state/loading.svelte";

const after = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms, ms));

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

test("it is slow from when an answer is late until the last late one has come", async () => {
  const loading = new Loading();
  const answers = Promise.all([100, 1000, 2000].map((ms) => loading.during(after(ms))));
  const seen = [];
  for (const ms of [200, 400, 900, 600]) {
    await vi.advanceTimersByTimeAsync(ms);
    seen.push(loading.isSlow);
  }
  expect(seen).toEqual([false, true, true, false]);
  expect(await answers).toEqual([100, 1000, 2000]);
});
