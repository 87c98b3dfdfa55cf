import { expect, test, vi } from "vitest";
import { oneAtATime } from "../../src/state/one-at-a-time";

/** Work whose every turn ends when the test says so. */
function slowWork() {
  const turns: { resolve(): void; reject(error: Error): void }[] = [];
  const call = oneAtATime(() => new Promise((resolve, reject) => turns.push({ resolve, reject })));
  return { turns, call, turn: (n: number) => vi.waitUntil(() => turns[n], { interval: 1 }) };
}

test("calls that come while it is busy make one more turn, which they wait for", async () => {
  const { turns, call, turn } = slowWork();
  const isDone = vi.fn();
  const calls = Promise.all([call(), call(), call().then(isDone)]);
  expect(turns).toHaveLength(1);
  turns[0].resolve();
  const second = await turn(1);
  expect(isDone).not.toHaveBeenCalled();
  second.resolve();
  await calls;
  expect(turns).toHaveLength(2);
});

test("a turn that fails does not lose the call that came during it", async () => {
  const { turns, call, turn } = slowWork();
  const calls = Promise.allSettled([call(), call()]);
  turns[0].reject(new Error("lost"));
  (await turn(1)).resolve();
  expect((await calls)[0]).toMatchObject({ status: "rejected", reason: { message: "lost" } });
});

test("it starts again after a failure", async () => {
  const { turns, call } = slowWork();
  const failing = call();
  turns[0].reject(new Error("lost"));
  await expect(failing).rejects.toThrow("lost");
  const next = call();
  turns[1].resolve();
  await expect(next).resolves.toBeUndefined();
});
